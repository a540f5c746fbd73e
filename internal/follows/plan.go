package follows

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/gate"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// A plan is a change that makes the copies here match their origins.
type plan struct {
	*commit.Change
	w         *verbs.Writer
	own       identities
	overwrite bool // edits that were made here give way

	changed   bool
	withdrawn []string
	kept      []string // the edited files that should have changed, and did not
	notes     []string
}

func (p *plan) note(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

// copies returns the paths of HEAD's copies from the pool of that name.
func (p *plan) copies(name string) []string {
	var paths []string
	for _, it := range p.w.Branch.Items {
		if follow := p.w.Branch.Follow(it); follow != nil && follow.Name == name {
			paths = append(paths, it.Path)
		}
	}
	return paths
}

// wanted returns the copies that an origin gives, by their paths here.
func (p *plan) wanted(o *origin) map[string][]byte {
	copies := map[string][]byte{}
	taken := map[string]bool{} // in folded form, since some systems do not tell letter cases apart
	itself := identities{identity(o.URL)}
	for _, from := range o.originals {
		if !o.Takes(o.spellings(from.Path)...) {
			continue
		}
		to := o.destination(p.w.Policy, from.Path)
		err := checkDestination(p.w.Policy, from.Path, to)
		var data []byte
		switch {
		case err != nil:
		case cameThrough(from, p.own) || cameThrough(from, itself):
			err = errors.New("it has come round through pools that follow each other")
		case taken[plain.Fold(to)]:
			err = errors.New("the copy of another item has its name")
		default:
			data, err = o.render(p.w.Policy, from, to)
		}
		if err != nil {
			p.note("%s of %s is left out: %v", from.Path, o.Name, err)
			continue
		}
		taken[plain.Fold(to)] = true
		copies[to] = data
	}
	p.noteUnsound(o)
	return copies
}

func (p *plan) noteUnsound(o *origin) {
	const named = 5
	var unsound []string
	for _, name := range slices.Sorted(maps.Keys(o.state.Items)) {
		if reason := o.state.Items[name].Reason; reason != "" && o.Takes(o.spellings(name)...) {
			unsound = append(unsound, name+" ("+reason+")")
		}
	}
	if len(unsound) > named {
		unsound = append(unsound[:named], fmt.Sprintf("and %d more", len(unsound)-named))
	}
	if unsound != nil {
		p.note("left out, as not to be relied on in %s: %s", o.Name, strings.Join(unsound, ", "))
	}
}

// match plans what makes the copies from one pool the wanted ones.
func (p *plan) match(name string, wanted map[string][]byte) {
	for _, to := range slices.Sorted(maps.Keys(wanted)) {
		if p.Taken(to) {
			p.replace(to, wanted[to])
		} else {
			p.add(to, wanted[to])
		}
	}
	for _, old := range p.copies(name) {
		if wanted[old] == nil && p.mayLose(old) {
			p.withdrawn = append(p.withdrawn, old)
			p.changed = true
		}
	}
}

func (p *plan) add(to string, data []byte) {
	fresh := item.Parse(to, data).Followed
	retracted := path.Join(p.w.Policy.Folder(tiers.Provisional), p.w.Policy.Below(to))
	if len(p.w.Pool.Versions(retracted)) > 0 && !p.overwrite {
		if mark := p.Doc(retracted).Followed; mark != nil && mark.Path == fresh.Path {
			p.note("%s was retracted here, and stays away as long as %s exists", to, retracted)
			return
		}
	}
	ledger, err := p.w.Branch.Ledger()
	p.Fail(err)
	removes := func(e gate.Event) bool { return e.Kind == gate.Removed && e.Path == to }
	if err == nil && slices.ContainsFunc(ledger.Events, removes) {
		p.note("%s had been removed, and is back; to keep it out, add %q to the paths of %s in the policy",
			to, "!"+tiers.Literal(fresh.Path), fresh.Pool)
	}
	p.Write(to, data)
	p.changed = true
}

func (p *plan) replace(to string, data []byte) {
	have := p.Doc(to)
	if current(have.Followed, item.Parse(to, data).Followed) {
		if !edited(have) {
			return
		}
		if !p.overwrite {
			p.note("%s was edited here, and stays so; --overwrite puts the origin's words back", to)
			return
		}
	}
	if !p.mayLose(to) {
		return
	}
	p.Write(to, data)
	p.Show(to)
	p.changed = true
	if it := p.w.Branch.Settled(to); it != nil && it.Facts.Refusal != nil {
		p.Ratify(to) // Nothing is left of the edit that had no warrant.
	}
}

// mayLose reports whether a file's present words may go. Uncommitted edits are committed first.
func (p *plan) mayLose(name string) bool {
	switch {
	case !edited(p.Doc(name)):
		return true
	case !p.overwrite:
		p.kept = append(p.kept, name)
		return false
	}
	p.Name(name)
	p.Revise(name)
	p.note("the edits to %s give way, and remain in Git's history", name)
	return true
}

// commit makes the change, if there is any.
func (p *plan) commit() (*Result, error) {
	result := &Result{Notes: p.notes}
	if p.kept != nil {
		result.Failures = append(result.Failures, p.editsInTheWay())
	}
	if !p.changed {
		return result, nil
	}
	for _, retracted := range p.w.Withdraw(p.Change, p.withdrawn) {
		// Without its mark it is not taken for a copy that somebody here has retracted.
		p.Edit(retracted, func(e *item.Editor) { e.SetFollowed(nil) })
	}
	var err error
	result.Outcome, err = p.Commit()
	return result, err
}

func (p *plan) editsInTheWay() error {
	return commit.Refuse("edits that were made here stand in the way, so these stay as they are: %s\n"+
		"move what you need of them to items of your own, and run the command again with --overwrite",
		plain.Line(strings.Join(p.kept, ", ")))
}
