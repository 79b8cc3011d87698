package compat

import (
	"bytes"
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
)

// record writes a file for each of jiyi's packages that other programs can import.
func record(t *testing.T, m module, dir string) {
	t.Helper()
	check(t, os.MkdirAll(dir, 0o755))
	for path, pkg := range m {
		exports := slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool { return pkg.Scope().Lookup(name).Exported() })
		if !strings.HasPrefix(path, "jiyi/") || strings.Contains(path, "/internal/") || !exports {
			continue
		}
		source := declarations(t, pkg)
		recorded, err := m.parse(path, source)
		check(t, err)
		if lost := apidiff.Changes(recorded, pkg); len(lost.Changes) > 0 {
			t.Fatalf("%s cannot be recorded exactly:\n%s", path, lost)
		}
		check(t, os.WriteFile(filepath.Join(dir, strings.ReplaceAll(path, "/", ".")+apiSuffix), source, 0o644))
	}
}

// compilerNames matches the names that the compiler gives to unnamed results.
var compilerNames = regexp.MustCompile(`#rv\d+ `)

// declarations returns a package's exported declarations as Go source without bodies.
func declarations(t *testing.T, pkg *types.Package) []byte {
	t.Helper()
	p := &printer{pkg: pkg, imports: map[string]bool{}}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			p.printObject(object)
		}
	}
	var file bytes.Buffer
	fmt.Fprintln(&file, "package", pkg.Name())
	for _, path := range slices.Sorted(maps.Keys(p.imports)) {
		fmt.Fprintf(&file, "import %q\n", path)
	}
	file.Write(compilerNames.ReplaceAll(p.Bytes(), nil))
	source, err := format.Source(file.Bytes())
	check(t, err)
	return source
}

// A printer writes declarations, and notes the imports that they need.
type printer struct {
	bytes.Buffer
	pkg     *types.Package
	imports map[string]bool
}

func (p *printer) qualify(other *types.Package) string {
	if other == p.pkg {
		return ""
	}
	p.imports[other.Path()] = true
	return other.Name()
}

func (p *printer) typeString(t types.Type) string { return types.TypeString(t, p.qualify) }

func (p *printer) printObject(object types.Object) {
	if constant, ok := object.(*types.Const); ok {
		typeName := p.typeString(constant.Type())
		if strings.HasPrefix(typeName, "untyped ") {
			typeName = ""
		}
		fmt.Fprintf(p, "const %s %s = %s\n", constant.Name(), typeName, constant.Val().ExactString())
		return
	}
	if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
		p.printType(named)
		return
	}
	fmt.Fprintln(p, types.ObjectString(object, p.qualify))
}

func (p *printer) printType(named *types.Named) {
	fmt.Fprintf(p, "type %s ", p.typeString(named))
	if fields, ok := named.Underlying().(*types.Struct); ok {
		p.printStruct(fields)
	} else {
		fmt.Fprintln(p, p.typeString(named.Underlying()))
	}
	for method := range named.Methods() {
		if method.Exported() {
			signature := strings.TrimPrefix(p.typeString(method.Type()), "func")
			fmt.Fprintf(p, "func (%s) %s%s\n", p.typeString(method.Signature().Recv().Type()), method.Name(), signature)
		}
	}
}

func (p *printer) printStruct(fields *types.Struct) {
	fmt.Fprintln(p, "struct {")
	hiddenAreComparable := true
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if !field.Exported() {
			hiddenAreComparable = hiddenAreComparable && types.Comparable(field.Type())
			continue
		}
		if !field.Embedded() {
			fmt.Fprint(p, field.Name(), " ")
		}
		fmt.Fprint(p, p.typeString(field.Type()))
		if tag := fields.Tag(i); tag != "" {
			fmt.Fprintf(p, " `%s`", tag)
		}
		fmt.Fprintln(p)
	}
	if !hiddenAreComparable {
		fmt.Fprintln(p, "_ func() // stands for unexported fields that == cannot compare")
	}
	fmt.Fprintln(p, "}")
}
