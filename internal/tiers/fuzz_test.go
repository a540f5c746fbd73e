package tiers_test

import (
	"io/fs"
	"path"
	"testing"

	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

func FuzzPolicy(f *testing.F) {
	f.Add([]byte(`version: 1
root: context
landing: squash
tiers:
  canonical: [docs/adr/**, '!a.md']
surfaces: b.md
approvers: a, b
actors:
  reviewer: {goal: Find, sees: [raw], exclude: ['{a,b}'], require: [context/raw/a.md], budget: 10}
`))
	f.Add([]byte("\ufeffVersion: 1\r\nRoot: .\\docs\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		policy, problems := tiers.Parse(data)
		for _, p := range problems {
			if p.Line < 1 || plain.Line(p.Message) != p.Message {
				t.Fatalf("the problem %q has no line, or a control character", p)
			}
		}
		if policy == nil {
			return
		}
		gated := []string{
			tiers.PolicyFile, policy.Folder(tiers.Canonical) + "/a.md", policy.Folder(tiers.Push) + "/a.md",
		}
		for _, name := range gated {
			if !policy.Place(name).Gated() {
				t.Fatalf("%q is not gated", name)
			}
		}
		if edited, ok := tiers.RepointRequired(data, "context/raw/a.md", "context/raw/b.md"); ok {
			if after, _ := tiers.Parse(edited); !after.SameGate(policy) {
				t.Fatalf("repointing changed the gate: %q", edited)
			}
		}
	})
}

func FuzzGlob(f *testing.F) {
	f.Add("docs/{a,b}/**/*.md", "docs/a/x/y.md")
	f.Add(`src\auth`, "src/auth/[id]{a,b}.go")
	f.Fuzz(func(t *testing.T, glob, name string) {
		if !fs.ValidPath(name) || name == "." {
			t.Skip()
		}
		if literal := tiers.Literal(name); tiers.CheckGlob(literal) == nil && !(tiers.Globs{literal}).Match(name) {
			t.Fatalf("%q does not match %q", literal, name)
		}
		// A walk that skips the folders which cannot hold a match misses nothing.
		globs := tiers.Globs{glob}
		dir := path.Dir(name)
		if tiers.CheckGlob(glob) == nil && globs.Match(name) && !globs.MayHold(dir) {
			t.Fatalf("%q matches %q, but not inside %q", glob, name, dir)
		}
	})
}
