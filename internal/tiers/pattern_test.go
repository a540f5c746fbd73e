package tiers_test

import (
	"testing"

	"poolgit/internal/tiers"
)

func TestBracketsAlsoMatchThemselves(t *testing.T) {
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"app/[slug]/page.tsx", "app/[slug]/page.tsx", true},
		{"app/[slug]", "app/[Slug]/page.tsx", true},
		{"app/[slug]/**", "app/[id]/page.tsx", false},
		{"app/[[...rest]]/*.{js,ts}", "app/[[...rest]]/a.ts", true},
		{"**/[post-id].tsx", "pages/[post-id].tsx", true},
		{"app/[slug]/*.[jt]s", "app/[slug]/a.ts", true},
		{"src/*.[ch]", "src/a.c", true},
		{`app/\[a\]/[b]/*`, "app/[a]/[b]/c", true},
		{tiers.Literal("x/[a]") + "/[b]/*", "x/[a]/[b]/c", true},
	} {
		globs := tiers.Globs{c.glob}
		if err := tiers.CheckGlob(c.glob); err != nil {
			t.Error(err)
		}
		if globs.Match(c.path) != c.want || tiers.NewIndex([]string{c.path}).Any(globs) != c.want {
			t.Errorf("%s on %s: want %v", c.glob, c.path, c.want)
		}
		if (tiers.Globs{"**", "!" + c.glob}).Match(c.path) == c.want {
			t.Errorf("!%s on %s: want %v", c.glob, c.path, !c.want)
		}
	}
}
