package definition_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"poolgit/internal/claims/definition"
	"poolgit/internal/proptest"
)

// A sample is a file of testdata/samples.txtar. After its code and a line "====", each line is one of
//
//	NAME at FIRST-LAST
//	NAME same OLD => NEW     replacing the text leaves the definition as it is
//	NAME differs OLD => NEW
func samples(t testing.TB) []txtar.File {
	data, err := os.ReadFile(filepath.Join("testdata", "samples.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	return txtar.Parse([]byte(strings.ReplaceAll(string(data), "\r\n", "\n"))).Files
}

func find(t *testing.T, file, code, name string) []definition.Definition {
	t.Helper()
	all, parsed := definition.List(file, []byte(code))
	found := definition.Find(all, name)
	if !parsed || found == nil {
		t.Fatalf("%s: parsed %t, but no %s among %v", file, parsed, name, all)
	}
	return found
}

func TestSamples(t *testing.T) {
	for _, sample := range samples(t) {
		code, checks, _ := strings.Cut(string(sample.Data), "====\n")
		for line := range strings.Lines(checks) {
			t.Run(sample.Name, func(t *testing.T) {
				parts := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
				name, verb, rest := parts[0], parts[1], parts[2]
				found := find(t, sample.Name, code, name)
				saved := find(t, sample.Name, "\ufeff"+strings.ReplaceAll(code, "\n", "\r\n"), name)
				if definition.Sum(saved) != definition.Sum(found) {
					t.Errorf("%s differs with a byte order mark and CRLF", name)
				}
				if verb == "at" {
					if got := fmt.Sprintf("%d-%d", found[0].Line, found[len(found)-1].End); got != rest {
						t.Errorf("%s is at %s, not %s", name, got, rest)
					}
					return
				}
				old, now, _ := strings.Cut(strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(rest), " => ")
				edited := find(t, sample.Name, strings.Replace(code, old, now, 1), name)
				same := definition.Sum(edited) == definition.Sum(found)
				if !strings.Contains(code, old) || same != (verb == "same") {
					t.Errorf("not so: %s", line)
				}
			})
		}
	}
}

func TestWhatCannotBeTold(t *testing.T) {
	for file, code := range map[string]string{
		"a.go": "func F() {", "a.py": "x = (", "a.json": "{", "a.yaml": "a: [", "a.toml": "a =", "a.rb": "def f",
		"a.sh": "f() {\n\"\n}", "a.hs": "f = 1", "a.c": "\x00", "a.js": strings.Repeat("`${", 5000),
	} {
		if _, parsed := definition.List(file, []byte(code)); parsed {
			t.Errorf("%s parsed", file)
		}
	}
}

// Damaged code must never crash a reader, nor give lines that the file lacks.
func TestDamagedCode(t *testing.T) {
	all := samples(t)
	proptest.Check(t, 150, func(t *rapid.T) {
		for _, sample := range all {
			code, _, _ := strings.Cut(string(sample.Data), "====\n")
			for range rapid.IntRange(1, 4).Draw(t, "edits") {
				at := rapid.IntRange(0, len(code)).Draw(t, "at")
				end := min(len(code), at+rapid.SampledFrom([]int{0, 1, 5, 40, 9999}).Draw(t, "cut"))
				inserted := rapid.StringMatching("[-<>{}()\"'`#@$%/\\\\\n;:=?~*a]{0,3}").Draw(t, "new")
				code = code[:at] + inserted + code[end:]
			}
			found, _ := definition.List(sample.Name, []byte(code))
			for _, d := range found {
				if d.Line < 1 || d.End < d.Line || d.End > 2+strings.Count(code, "\n") {
					t.Fatalf("%+v in %q", d, code)
				}
			}
		}
	})
}
