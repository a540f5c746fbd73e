package verbs

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/disk"
	"poolgit/internal/gate"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

const defaultWarrant = "the pool starts from the agent files as they stand"

// An Init starts a pool.
type Init struct {
	Dir     string // the folder that holds the four; empty for the repository root
	Warrant string
	Files   map[string][]byte // further files for the same commit

	Landing      tiers.Landing // If it is set, the policy gets it.
	UsualLanding tiers.Landing // If it is set, a policy that names no landing gets it.

	AgentsMayWarrant bool
}

// Init writes the policy and the four folders, and commits them. A policy file that
// is there but not yet committed is taken as it is. Where there is a pool already, it
// commits only the further files and the settings that were asked for.
func (w *Writer) Init(in Init) (*commit.Outcome, error) {
	c := w.change("Start the context pool", cmp.Or(in.Warrant, defaultWarrant))
	if w.OlderThanPool() {
		return nil, commit.Refuse("%s has a pool already, and this branch is older; merge or rebase first",
			plain.Line(w.Pool.TrunkName()))
	}
	if w.Head().File(tiers.PolicyFile).Exists() {
		return w.initAgain(in)
	}
	if err := in.addFiles(c); err != nil {
		return nil, err
	}
	c.Name(tiers.PolicyFile)
	root := "."
	if in.Dir != "" {
		root = w.Pool.Spellings(in.Dir)[0]
	}
	own := c.Read(tiers.PolicyFile)
	if !own.Exists {
		own.Data = policyText(root, nil)
	}
	policy, problems := tiers.Parse(own.Data)
	if problems != nil || !filepath.IsLocal(root) {
		return nil, fmt.Errorf("%s is not a folder inside the repository", plain.Line(in.Dir))
	}
	c.Write(tiers.PolicyFile, own.Data)
	for _, shelf := range tiers.Shelves {
		folder := policy.Folder(shelf)
		if in.Dir == "" && !own.Exists && (disk.Exists(w.Repo.File(folder)) || w.Head().File(folder).Exists()) {
			return nil, commit.Refuse("%s/ exists already; "+
				"give the pool a folder of its own with `poolgit init context`, "+
				"or take it in with `poolgit init .`", folder)
		}
		if keep := path.Join(folder, ".gitkeep"); !c.Taken(keep) {
			c.Write(keep, nil)
		}
	}
	// A file that a surface imports or links to reaches agents too, so the new policy gates it.
	for imported := []string(nil); !own.Exists; {
		findings, err := c.Findings()
		if err != nil {
			return nil, err
		}
		before := len(imported)
		for _, f := range findings {
			if f.Rule == gate.Contamination && f.Target != "" && f.Target != "." &&
				policy.Place(f.Target).Shelf == tiers.Outside {
				imported = plain.Union(imported, []string{f.Target})
			}
		}
		if len(imported) == before {
			break
		}
		c.Write(tiers.PolicyFile, policyText(root, imported))
	}
	if _, err := in.applySettings(c); err != nil {
		return nil, err
	}
	return c.Commit()
}

// initAgain adds files and settings to a pool that exists.
func (w *Writer) initAgain(in Init) (*commit.Outcome, error) {
	c := w.change("Change the pool's settings", cmp.Or(in.Warrant, "this is how the team works"))
	if err := in.addFiles(c); err != nil {
		return nil, err
	}
	changed, err := in.applySettings(c)
	if err != nil {
		return nil, err
	}
	if in.Dir != "" || !changed && len(in.Files) == 0 {
		return nil, commit.Refuse("this repository has a pool already; `poolgit hooks install` sets up a clone")
	}
	return c.Commit()
}

func (in Init) addFiles(c change) error {
	for name, data := range in.Files {
		if c.Taken(name) {
			return commit.Refuse("%s exists already; edit it, or remove it first", name)
		}
		c.Write(name, data)
	}
	return nil
}

// applySettings puts what was asked for in the policy, and reports whether that changed it.
func (in Init) applySettings(c change) (changed bool, err error) {
	before := c.Read(tiers.PolicyFile).Data
	settings := map[string]string{}
	if in.Landing != "" || in.UsualLanding != "" && !tiers.HasSetting(before, "landing") {
		settings["landing"] = string(cmp.Or(in.Landing, in.UsualLanding))
	}
	if in.AgentsMayWarrant {
		settings["agents_may_warrant"] = "true"
	}
	after := before
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		edited, ok := tiers.WithSetting(after, key, settings[key])
		if !ok {
			return false, commit.Refuse("%s cannot be edited safely; put `%s: %s` in it yourself",
				tiers.PolicyFile, key, settings[key])
		}
		after = edited
	}
	changed = !bytes.Equal(before, after)
	if changed {
		c.Write(tiers.PolicyFile, after)
	}
	return changed, nil
}

func policyText(root string, surfaces []string) []byte {
	var b strings.Builder
	b.WriteString("# What poolgit gates in this repository. Changing this file needs a warrant.\n")
	fmt.Fprintf(&b, "version: %d\n", tiers.LatestVersion)
	if root != "." {
		quoted := strconv.Quote(root)
		if plain.Slug(root) == root && root != "null" {
			quoted = root
		}
		fmt.Fprintf(&b, "root: %s\n", quoted)
	}
	if surfaces != nil {
		b.WriteString("surfaces: # imported by files that agents load\n")
		for _, name := range surfaces {
			fmt.Fprintf(&b, "  - %q\n", tiers.Literal(name))
		}
	}
	b.WriteString(`
# How work reaches the trunk: push (the default), or by pull request: merge or squash.
# landing: squash

# An agent's warrant awaits a person's approval, unless agents are given leave.
# agents_may_warrant: true

# Files that join the pool where they are.
# tiers:
#   canonical: ["docs/adr/**"]
`)
	return []byte(b.String())
}
