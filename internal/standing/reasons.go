package standing

import (
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/plain"
)

// giveReasons judges the trunk's files, which are all that the pool holds so far.
func (p *Pool) giveReasons() {
	var unsound []*Item
	dependants := map[string][]*Item{}
	for _, it := range slices.Concat(p.Items, p.Surfaces) {
		if it.Reason, it.Detail = p.ownReason(it); !it.Sound() {
			unsound = append(unsound, it)
		}
		for _, source := range it.Facts.GatedSources {
			dependants[source] = append(dependants[source], it)
		}
	}
	// A source that is no text has no standing to show, but it can be unwarranted all the same.
	for i := range p.record.Files {
		if f := &p.record.Files[i]; f.Skip != "" && dependants[f.Path] != nil {
			it := &Item{Path: f.Path, Place: f.Place, Meta: &f.Meta, Facts: f}
			if it.Reason, _ = p.ownReason(it); !it.Sound() {
				unsound = append(unsound, it)
			}
		}
	}
	for ; len(unsound) > 0; unsound = unsound[1:] {
		for _, it := range dependants[unsound[0].Path] {
			if it.Sound() && it.Place.Item() {
				it.Reason, it.Detail = SourceLapsed, fmt.Sprintf("its source %s is %s", unsound[0].Path, unsound[0].Reason)
				unsound = append(unsound, it)
			}
		}
	}
	for _, it := range p.Items {
		for _, path := range p.Named(it, it.Meta.Contradicts) {
			if other := p.Settled(path); other != nil && other != it && other.Sound() && it.Sound() {
				it.Reason, it.Detail = Conflict, "it contradicts "+other.Path
				other.Reason, other.Detail = Conflict, it.Path+" contradicts it"
			}
		}
	}
}

// ownReason returns the first reason that applies to a file whatever its sources' standing.
func (p *Pool) ownReason(it *Item) (Reason, string) {
	switch f := it.Facts; {
	case p.NoTrunk:
		return Unverified, "there is no trunk to check it against"
	case f.Refusal != "":
		return Unwarranted, f.Refusal
	case len(f.Faults) > 0:
		return Unwarranted, fmt.Sprintf("%s: %s", f.Faults[0].Rule, f.Faults[0].Message)
	case f.Unverified:
		return Unverified, "its warrant lies beyond this shallow clone's history"
	case !it.Place.Item():
	case f.Status != "":
		return NotAccepted, fmt.Sprintf("its status is \"%s\"", f.Status)
	case f.Meta.ValidUntil != "" && f.Meta.ValidUntil < p.Today:
		return Expired, "it held until " + string(f.Meta.ValidUntil)
	case f.Stale != "":
		return Stale, fmt.Sprintf("%s has changed since it was checked in commit %s", f.Stale, f.Warrant.Commit.Short())
	case f.Cut != "":
		return SourceLapsed, f.Cut
	}
	return Warranted, ""
}

// GroundsArg stands in a suggested command for the grounds that only a person can give.
const GroundsArg = "'<why it holds>'"

// Repair returns the shell command that makes an unwarranted, unverified or lapsed
// item sound again, beginning with the sources that it lapsed with. It is empty for any other.
func (p *Pool) Repair(it *Item) string {
	var commands []string
	seen := map[*Item]bool{}
	var visit func(*Item)
	visit = func(it *Item) {
		if it == nil || it.Facts == nil || it.Sound() || seen[it] {
			return
		}
		seen[it] = true
		for _, source := range it.Facts.GatedSources {
			visit(p.Settled(source))
		}
		if command := p.ownRepair(it); command != "" && !slices.Contains(commands, command) {
			commands = append(commands, command)
		}
	}
	visit(it)
	if len(commands) == 0 && it.Reason == SourceLapsed { // its source is a record that was not accepted, or no text
		return "poolgit retract " + PathArg(it.Path) + " --warrant '<why it no longer holds>'"
	}
	return strings.Join(commands, " && ")
}

func (p *Pool) ownRepair(it *Item) string {
	switch reason, _ := p.ownReason(it); {
	case reason == Warranted || reason == NotAccepted:
		return ""
	case p.NoTrunk && p.Trunk.Remote != "":
		remote := plain.Arg(p.Trunk.Remote)
		return "git remote set-branches " + remote + " '*' && git fetch " + remote + " && git remote set-head " + remote + " --auto"
	case p.NoTrunk:
		return "git branch main"
	case reason == Unverified:
		return "git fetch --unshallow"
	}
	command := "poolgit ratify " + PathArg(it.Path) + " --warrant " + GroundsArg
	if until := it.Meta.ValidUntil; until != "" && until < p.Today {
		command += " --valid-until 90d"
	}
	for _, fault := range it.Facts.Faults {
		switch fault.Rule {
		case gate.ProvenanceMissing:
			command += " --source '<where it came from>'"
		case gate.InvalidationMissing:
			command += " --valid-until 90d"
		case gate.SourceMissing: // ratify records it as replaced
		default:
			return "${EDITOR:-vi} " + PathArg(it.Path) + " && " + command
		}
	}
	return command
}

// PathArg quotes a path as an argument of a poolgit command.
func PathArg(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return plain.Arg(path)
}
