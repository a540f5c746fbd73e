package tiers

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
)

// PolicyFile is the policy's path from the repository root.
const PolicyFile = ".poolgit.yaml"

// DefaultActor is the actor of a request that names none.
const DefaultActor = "default"

// Landing is how work reaches the trunk.
type Landing string

// The ways of landing.
const (
	LandByPush   Landing = "push"
	LandByMerge  Landing = "merge"
	LandBySquash Landing = "squash"
)

// LatestVersion is the format that new pools get. It gates more surfaces than version 1 does.
const LatestVersion = 2

// A Policy is a parsed policy file. It is not changed once it is made.
type Policy struct {
	Version  int
	Root     string
	Tiers    [Push + 1]Globs // files that join the pool where they are, by shelf
	Surfaces Globs
	Actors   map[string]Actor
	Follows  []Follow
	Vouching

	folders [Push + 1]string // folded
}

// An Actor is a situation in which slices are cut.
type Actor struct {
	Goal                           string
	May, MayNot, Returns, StopWhen []string
	Sees                           []Tier // nil means all
	Exclude                        Globs
	Require                        []string
	Budget                         int // 0 means the default
}

// Default returns the policy of a repository that has none.
func Default() *Policy {
	p := &Policy{Version: 1, Root: ".", Vouching: Vouching{Landing: LandByPush}}
	return p.finish()
}

// Upgraded returns the policy as it would be in the latest version.
func (p *Policy) Upgraded() *Policy {
	upgraded := *p
	upgraded.Version = LatestVersion
	return &upgraded
}

func (p *Policy) finish() *Policy {
	for _, s := range Shelves {
		p.folders[s] = plain.Fold(p.Folder(s))
	}
	return p
}

// Actor returns the named situation; for no name, the one called "default".
// Once the policy declares actors, any other name is an error.
func (p *Policy) Actor(name string) (Actor, error) {
	if name == "" {
		return p.Actors[DefaultActor], nil
	}
	actor, declared := p.Actors[name]
	if !declared && len(p.Actors) > 0 {
		names := slices.Sorted(maps.Keys(p.Actors))
		return Actor{}, fmt.Errorf("unknown actor %q (%s declares %s)%s",
			name, PolicyFile, plain.Line(strings.Join(names, ", ")), plain.Suggest(name, names, 1))
	}
	return actor, nil
}

var policyKeys = []string{
	"version", "root", "landing", "tiers", "surfaces", "approvers", "owners", "keys", "agents_may_warrant", "actors",
	"follows",
}

// Parse reads a policy file. The policy is nil if there is any problem.
func Parse(data []byte) (*Policy, []fields.Problem) {
	var r fields.Reader
	p := Default()
	all := r.Only(r.Parse(plain.Decode(data)), policyKeys...)
	for _, f := range all {
		switch f.Name {
		case "version":
			p.Version = readVersion(&r, f)
		case "root":
			p.Root = readRoot(&r, f)
		case "tiers":
			for _, shelf := range r.Only(r.Mapping(f), shelfNames[Raw:]...) {
				p.Tiers[ShelfNamed(shelf.Name)] = ReadGlobs(&r, shelf)
			}
		case "surfaces":
			p.Surfaces = ReadGlobs(&r, f)
		case "follows":
			p.Follows = readFollows(&r, f)
		case "actors":
			p.Actors = map[string]Actor{}
			for _, actor := range r.Fields(r.Mapping(f), nil) {
				p.Actors[actor.Key.Value] = readActor(&r, actor)
			}
		}
	}
	readVouching(&r, all, &p.Vouching)
	if len(r.Problems) > 0 {
		slices.SortStableFunc(r.Problems, func(a, b fields.Problem) int { return a.Line - b.Line })
		return nil, r.Problems
	}
	return p.finish(), nil
}

func readVersion(r *fields.Reader, f fields.Field) int {
	text := r.Text(f)
	version, err := strconv.Atoi(text)
	if err != nil || version < 1 || version > LatestVersion {
		r.Fail(f, "this poolgit reads versions 1 and 2, not %q; write `version: 2`, or upgrade poolgit", text)
	}
	return version
}

func readRoot(r *fields.Reader, f fields.Field) string {
	root := plain.NFC(path.Clean(strings.ReplaceAll(r.Text(f), `\`, "/")))
	if path.IsAbs(root) || Within(root, "..") || Within(plain.Fold(root), ".git") || plain.Line(root) != root {
		r.Fail(f, "%q is not a folder inside the repository; "+
			"write it from the repository root, as in `root: context`", root)
	}
	return root
}

func readActor(r *fields.Reader, entry fields.Field) Actor {
	var a Actor
	lists := map[string]*[]string{
		"may": &a.May, "may_not": &a.MayNot, "returns": &a.Returns, "stop_when": &a.StopWhen, "require": &a.Require,
	}
	known := []string{"goal", "may", "may_not", "returns", "stop_when", "sees", "exclude", "require", "budget"}
	for _, f := range r.Only(r.Mapping(entry), known...) {
		switch f.Name {
		case "goal":
			a.Goal = r.Text(f)
		case "sees":
			a.Sees = []Tier{}
			for _, name := range readNames(r, f) {
				a.Sees = append(a.Sees, oneOf(r, f, name, TierRaw, TierProvisional, TierCanonical))
			}
		case "exclude":
			a.Exclude = ReadGlobs(r, f)
		case "budget":
			budget, err := strconv.Atoi(r.Text(f))
			if err != nil || budget <= 0 {
				r.Fail(f, "expected a whole number of tokens, as in `budget: 6000`")
			}
			a.Budget = budget
		default:
			*lists[f.Name] = r.List(f)
		}
	}
	return a
}

func oneOf[T ~string](r *fields.Reader, f fields.Field, value string, choices ...T) T {
	choice := T(strings.ToLower(value))
	if !slices.Contains(choices, choice) {
		r.Fail(f, "%q is not known; write one of %v", value, choices)
	}
	return choice
}

// SameGate reports whether two policies put every path in the same place.
func (p *Policy) SameGate(other *Policy) bool {
	if p == other || p == nil || other == nil {
		return p == other
	}
	return p.Version == other.Version && p.Root == other.Root && slices.Equal(p.Surfaces, other.Surfaces) &&
		slices.EqualFunc(p.Tiers[:], other.Tiers[:], slices.Equal)
}

// GateKey returns a text that is equal for policies that have the same gate.
func (p *Policy) GateKey() string {
	return fmt.Sprintf("%d %q %q %q", p.Version, p.Root, p.Surfaces, p.Tiers)
}
