// Package compat checks that programs written against the latest release still compile.
//
// testdata/api holds that release's exported declarations, as Go source without
// bodies. The tests of internal/cli and web check its commands and routes, which are
// in testdata too. .ci/record-release writes all of it.
package compat

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"

	"jiyi/internal/testkit"
)

const apiSuffix = ".txt"

func TestReleasedGoAPI(t *testing.T) {
	dir := filepath.Join(testkit.ReleasedDir(), "api")
	current := load(t, testkit.Repo())
	if testkit.Recording() {
		record(t, current, dir)
	}
	for _, file := range testkit.Glob(t, filepath.Join(dir, "*"+apiSuffix)) {
		path := strings.ReplaceAll(strings.TrimSuffix(filepath.Base(file), apiSuffix), ".", "/")
		source, err := os.ReadFile(file)
		check(t, err)
		for _, problem := range breakingChanges(path, source, current) {
			t.Errorf("%s: %s", path, problem)
		}
	}
}

// A module holds the types of a module's packages and of all that they import, by path.
type module map[string]*types.Package

func load(t *testing.T, dir string) module {
	t.Helper()
	config := &packages.Config{Dir: dir, Mode: packages.NeedName | packages.NeedTypes, BuildFlags: []string{"-tags=ORT"}}
	loaded, err := packages.Load(config, "./...")
	check(t, err)
	if packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not compile")
	}
	m := module{}
	for _, pkg := range loaded {
		m[pkg.PkgPath] = pkg.Types
		for _, imported := range pkg.Types.Imports() {
			m[imported.Path()] = imported
		}
	}
	return m
}

// Import implements types.Importer. A package that is known only through other
// packages has just the names that those use, which go/types calls incomplete.
func (m module) Import(path string) (*types.Package, error) {
	pkg := m[path]
	if pkg == nil {
		return nil, fmt.Errorf("package %s is gone", path)
	}
	pkg.MarkComplete()
	return pkg, nil
}

// parse type-checks a package's released declarations against today's versions of
// its imports. A type that was renamed in another package is thus reached through
// its alias, where apidiff alone would compare the two names and report a break.
func (m module) parse(path string, source []byte) (*types.Package, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "released", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: m, IgnoreFuncBodies: true}
	return config.Check(path, positions, []*ast.File{file}, nil)
}

// breakingChanges compares a package's released declarations with today's.
func breakingChanges(path string, source []byte, current module) []string {
	now, err := current.Import(path)
	if err != nil {
		return []string{err.Error()}
	}
	released, err := current.parse(path, source)
	if err != nil {
		return []string{err.Error()}
	}
	problems := renamedJSONFields(released, now)
	for _, change := range apidiff.Changes(released, now).Changes {
		if !change.Compatible {
			problems = append(problems, change.Message)
		}
	}
	return problems
}

// renamedJSONFields lists the struct fields whose name in JSON has changed, which
// apidiff does not look at.
func renamedJSONFields(released, now *types.Package) (problems []string) {
	for _, name := range released.Scope().Names() {
		current := jsonNames(now.Scope().Lookup(name))
		for field, was := range jsonNames(released.Scope().Lookup(name)) {
			if is, ok := current[field]; ok && is != was && was != "-" {
				problems = append(problems, fmt.Sprintf("%s.%s: JSON name changed from %q to %q", name, field, was, is))
			}
		}
	}
	return problems
}

// jsonNames maps the fields of a struct type to the names in their json tags.
func jsonNames(object types.Object) map[string]string {
	if object == nil {
		return nil
	}
	fields, ok := object.Type().Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	names := map[string]string{}
	for i := range fields.NumFields() {
		name, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		names[fields.Field(i).Name()] = name
	}
	return names
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
