package tiers_test

import (
	"bytes"
	"strings"
	"testing"

	"poolgit/internal/tiers"
)

func TestMappingKeepsThePolicy(t *testing.T) {
	for _, before := range []string{
		"# why\n",
		"version: 1 # why",
		"\ufeff# why\r\nversion: 1\r\n",
		"---\n# why\nversion: 1\n",
		"{version: 1} # why\n",
		"tiers: # why\n",
		"# why\nTiers: {raw: [logs/**]}\n",
		"tiers:\n    canonical: [logs/**] # why\nversion: 1\n",
		"tiers:\n  canonical: logs/** # why\n",
	} {
		globs := []string{tiers.Literal("docs/[a], b") + "/**"}
		text, err := tiers.WithTiers([]byte(before), tiers.Canonical, globs)
		old, _ := tiers.Parse([]byte(before))
		policy, problems := tiers.Parse(text)
		if err != nil || problems != nil || !bytes.Contains(text, []byte("# why")) ||
			strings.Contains(before, "\r") != bytes.Contains(text, []byte("\r")) ||
			policy.Place("docs/[a], b/1.md").Shelf != tiers.Canonical || policy.Place("logs/a") != old.Place("logs/a") {
			t.Errorf("%q became %q (%v, %v)", before, text, err, problems)
		}
	}
}
