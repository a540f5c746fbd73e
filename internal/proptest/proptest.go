// Package proptest runs property tests from a fixed seed, so that they give the same result every time.
package proptest

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Check tries a property on that many cases. The flags -rapid.checks and
// -rapid.seed ask for more cases, or for others.
func Check(t *testing.T, cases int, property func(*rapid.T)) {
	t.Helper()
	defaults := map[string]string{"rapid.checks": strconv.Itoa(cases), "rapid.seed": "1", "rapid.nofailfile": "true"}
	for name, value := range defaults {
		setsIt := func(arg string) bool { return strings.HasPrefix(strings.TrimLeft(arg, "-"), name) }
		if !slices.ContainsFunc(os.Args, setsIt) {
			if err := flag.Set(name, value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}
