package follows

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// Options apply to starting, updating and stopping.
type Options struct {
	Warrant   string
	Overwrite bool // edits that were made to copies give way
	Progress  io.Writer
}

// A Result is what a command did.
type Result struct {
	Outcome  *commit.Outcome // nil if there was nothing to commit
	Notes    []string
	Failures []error // what it had to leave undone
}

func newPlan(w *verbs.Writer, subject, warrant string, options Options) (*plan, error) {
	if !w.Head().File(tiers.PolicyFile).Exists() {
		return nil, commit.Refuse("this branch has no pool; run `poolgit init` first")
	}
	if warrant == "" {
		return nil, commit.Refuse("this changes what agents rely on, so it needs grounds; add --warrant '<why>'")
	}
	own, err := ownIdentities(w.Pool)
	return &plan{Change: w.Change(subject, warrant), w: w, own: own, overwrite: options.Overwrite}, err
}

func (o *origin) checkPool() error {
	if o.policy == nil {
		return fmt.Errorf("%s has no pool: %s has neither %s nor a gated item; run `poolgit init` there, "+
			"or name another branch with --ref", o.URL, cmp.Or(o.Ref, "its default branch"), tiers.PolicyFile)
	}
	return nil
}

func (p *plan) editPolicy(text []byte, err error) {
	p.Fail(err)
	p.Write(tiers.PolicyFile, text)
	p.changed = true
}

// Update brings the changes and retractions of the named pools, or of all, in one commit.
// A pool that cannot be reached holds up no other.
func Update(w *verbs.Writer, names []string, options Options) (*Result, error) {
	follows, err := chosen(w.Policy, names)
	if err != nil {
		return nil, err
	}
	names = namesOf(follows)
	list := strings.Join(names, ", ")
	grounds := cmp.Or(options.Warrant, "the policy follows "+list+", where these stand as they are copied")
	p, err := newPlan(w, "Update what is followed from "+list, grounds, options)
	if err != nil {
		return nil, err
	}
	var failures []error
	for _, f := range follows {
		o, err := fetcherFor(w.Pool, options.Progress).open(f)
		if err == nil {
			err = o.checkPool()
		}
		if err != nil {
			failures = append(failures, err)
			continue
		}
		if err := o.checkCircle(p.own); err != nil {
			p.note("%v", err)
		}
		p.match(f.Name, p.wanted(o))
	}
	result, err := p.commit()
	result.Failures = append(result.Failures, failures...)
	return result, err
}

// Stop takes pools out of the policy, and removes their copies. It contacts nobody.
func Stop(w *verbs.Writer, names []string, options Options) (*Result, error) {
	follows, err := chosen(w.Policy, names)
	if err != nil {
		return nil, err
	}
	p, err := newPlan(w, "Stop following "+strings.Join(namesOf(follows), ", "), options.Warrant, options)
	if err != nil {
		return nil, err
	}
	for _, f := range follows {
		p.editPolicy(tiers.WithoutFollow(p.Read(tiers.PolicyFile).Data, f.Name))
		p.match(f.Name, nil)
	}
	if p.kept != nil {
		return nil, p.editsInTheWay()
	}
	return p.commit()
}

// chosen returns the followed pools of those names, or with no names all of them.
func chosen(policy *tiers.Policy, names []string) ([]tiers.Follow, error) {
	if len(policy.Follows) == 0 {
		return nil, commit.Refuse("this pool follows no other; start with `poolgit follow URL --as NAME`")
	}
	for _, name := range names {
		if policy.Follow(name) == nil {
			return nil, commit.Refuse("no pool is followed as %s; the policy lists %s",
				plain.Line(name), strings.Join(namesOf(policy.Follows), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(policy.Follows), func(f tiers.Follow) bool {
		return len(names) > 0 && !tiers.Listed(names, f.Name)
	}), nil
}

func namesOf(follows []tiers.Follow) []string {
	names := make([]string, len(follows))
	for i, f := range follows {
		names[i] = f.Name
	}
	return names
}
