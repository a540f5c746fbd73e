package lint

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var repository = os.DirFS("../..")

// packageRow matches a row of the table of packages, and captures the package's name.
var packageRow = regexp.MustCompile("(?m)^\\|[^|]*\\| `([a-z/]+)` \\|")

// readTable returns the place of each package in the table of CONTRIBUTING.md, by its folder.
func readTable(t *testing.T) map[string]int {
	text, err := fs.ReadFile(repository, "CONTRIBUTING.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(text), "## Packages")
	section, _, _ = strings.Cut(section, "\n## ")
	places := map[string]int{}
	for place, row := range packageRow.FindAllStringSubmatch(section, -1) {
		folder := row[1]
		if !strings.HasPrefix(folder, "cmd/") && !strings.HasPrefix(folder, "tools/") {
			folder = "internal/" + folder
		}
		if _, listed := places[folder]; listed {
			t.Errorf("CONTRIBUTING.md lists %s twice", folder)
		}
		places[folder] = place
	}
	return places
}

// readImports returns the project's own imports of each package, on any platform. Tests are left out.
func readImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	visit := func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata" || entry.Name() == "node_modules":
			return fs.SkipDir
		case path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			folder := path.Dir(name)
			imports[folder] = append(imports[folder], ownImports(t, name)...)
		}
		return nil
	}
	for _, top := range []string{"internal", "cmd", "tools"} {
		if err := fs.WalkDir(repository, top, visit); err != nil {
			t.Fatal(err)
		}
	}
	return imports
}

// ownImports returns the folders of the project's packages that a file imports.
func ownImports(t *testing.T, name string) []string {
	source, err := fs.ReadFile(repository, name)
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var folders []string
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // The parser has checked the quotes.
		if folder, isOwn := strings.CutPrefix(imported, "poolgit/"); isOwn {
			folders = append(folders, folder)
		}
	}
	return folders
}

func TestEachPackageImportsOnlyThoseListedBeforeIt(t *testing.T) {
	places := readTable(t)
	imports := readImports(t)
	for folder := range places {
		if _, exists := imports[folder]; !exists {
			t.Errorf("CONTRIBUTING.md lists %s, which does not exist", folder)
		}
	}
	for folder, imported := range imports {
		place, listed := places[folder]
		if !listed {
			t.Errorf("%s needs a row in the table of packages in CONTRIBUTING.md", folder)
			continue
		}
		for _, other := range imported {
			if places[other] > place {
				t.Errorf("%s imports %s, which CONTRIBUTING.md lists after it", folder, other)
			}
		}
	}
}
