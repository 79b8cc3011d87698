package i18n

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestCatalogsMatchTheSource(t *testing.T) {
	used, files := formatsInSource(t), map[string]string{}
	names, _ := fs.Glob(catalogs, "zh/*.toml")
	for _, name := range names {
		data, _ := catalogs.ReadFile(name)
		var messages map[string]string
		if err := toml.Unmarshal(data, &messages); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, format := range slices.Sorted(maps.Keys(messages)) {
			switch translation := messages[format]; {
			case files[format] != "":
				t.Errorf("%s: also in %s: %q", name, files[format], format)
			case used[format] == "":
				t.Errorf("%s: not used: %q", name, format)
			case translation == "":
				t.Errorf("%s: empty translation: %q", name, format)
			case !slices.Equal(verbs(format), verbs(translation)):
				t.Errorf("%s: verbs differ: %q = %q", name, format, translation)
			}
			files[format] = name
		}
	}
	for _, format := range slices.Sorted(maps.Keys(used)) {
		if files[format] == "" {
			t.Errorf("%s: no Chinese: %q", used[format], format)
		}
	}
}

func TestVerbs(t *testing.T) {
	for format, want := range map[string][]string{
		"%d%% of %s":      {"1d", "2s"},
		"%[2]s 的 %[1]d%%": {"1d", "2s"},
		"%[2]q %.1f":      {"2q", "3f"},
	} {
		if got := verbs(format); !slices.Equal(got, want) {
			t.Errorf("verbs(%q) = %v, want %v", format, got, want)
		}
	}
}

var verbPattern = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)])?[0-9.]*(.)`)

// verbs lists which argument each verb takes, so that a translation may reorder them.
func verbs(format string) []string {
	var found []string
	arg := 0
	for _, match := range verbPattern.FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		if arg++; match[1] != "" {
			arg, _ = strconv.Atoi(match[1])
		}
		found = append(found, fmt.Sprint(arg, match[2]))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// formatsInSource maps each format in the program to a place where it is used.
func formatsInSource(t *testing.T) map[string]string {
	t.Helper()
	const root = "../.."
	used := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (entry.Name()[0] == '.' || entry.Name() == "testdata"):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
			maps.Copy(used, formatsInFile(t, path))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return used
}

func formatsInFile(t *testing.T, path string) map[string]string {
	t.Helper()
	positions, used := token.NewFileSet(), map[string]string{}
	file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	// These two define the translating functions, which hand a format on.
	forwards := file.Name.Name == "i18n" || file.Name.Name == "memory"
	for node := range ast.Preorder(file) {
		arg := formatArg(node, file.Name.Name)
		if arg == nil {
			continue
		}
		if format, ok := literal(arg); ok {
			used[format] = positions.Position(arg.Pos()).String()
		} else if !forwards {
			t.Errorf("%s: the format is not a string literal", positions.Position(arg.Pos()))
		}
	}
	return used
}

// formatArg returns the argument that is looked up, if node is a translating call.
func formatArg(node ast.Node, pkg string) ast.Expr {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	name := ""
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		name = fun.Name
	case *ast.SelectorExpr:
		name, pkg = fun.Sel.Name, fmt.Sprint(fun.X)
	}
	switch {
	case (name == "T" || name == "Messagef") && len(call.Args) > 0:
		return call.Args[0]
	case name == "Errorf" && pkg == "memory":
		return call.Args[1]
	case name == "N" && len(call.Args) == 3:
		return call.Args[2]
	}
	return nil
}

func literal(expr ast.Expr) (string, bool) {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(expr.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(expr.X)
		right, rightOK := literal(expr.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}
