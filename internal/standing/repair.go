package standing

import (
	"slices"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/plain"
)

// NewDateArg is the flag with which a suggested command gives an item a new date.
const NewDateArg = " --valid-until 90d"

const sourceArg = " --source '<where it came from>'"

// RatifyCommand returns the command that ratifies a path, with a placeholder for
// the grounds that only a person can give.
func RatifyCommand(path string) string {
	return "poolgit ratify " + PathArg(path) + " --warrant '<why it holds>'"
}

// Repair returns the shell command that makes an unwarranted, unverified or lapsed
// item sound again, beginning with the sources that it lapsed with. It is empty for any other.
func (p *Pool) Repair(it *Item) string {
	var commands []string
	seen, given := map[*Item]bool{}, map[string]bool{}
	var visit func(*Item)
	visit = func(it *Item) {
		if it == nil || it.Facts == nil || it.Sound() || seen[it] {
			return
		}
		seen[it] = true
		for _, source := range it.Facts.GatedSources {
			if settled := p.Settled(source); settled != nil {
				visit(settled)
			} else if i, found := slices.BinarySearchFunc(p.record.Files, source, func(f Facts, path string) int { return strings.Compare(f.Path, path) }); found {
				visit(p.judged(&p.record.Files[i]))
			}
		}
		if command := p.ownRepair(it); command != "" && !given[command] {
			commands, given[command] = append(commands, command), true
		}
	}
	visit(it)
	if len(commands) == 0 && it.Reason == SourceLapsed { // its source is a record that was not accepted
		return "poolgit retract " + PathArg(it.Path) + " --warrant '<why it no longer holds>'"
	}
	return strings.Join(commands, " && ")
}

func (p *Pool) ownRepair(it *Item) string {
	switch reason, _ := p.ownReason(it); {
	case reason == Warranted || reason == NotAccepted:
		return ""
	case p.NoTrunk && p.Trunk.Remote != "":
		remote, fetch := plain.Arg(p.Trunk.Remote), "git fetch "
		if p.keeper.shallow {
			fetch += "--unshallow "
		}
		return fetch + remote + " " + plain.Arg("+refs/heads/*:refs/remotes/"+p.Trunk.Remote+"/*") +
			" && git remote set-branches " + remote + " '*' && git remote set-head " + remote + " --auto"
	case p.NoTrunk:
		return "git branch main"
	case reason == Unverified:
		return "git fetch --unshallow"
	}
	command := RatifyCommand(it.Path)
	if until := it.Meta.ValidUntil; until != "" && until < p.Today {
		command += NewDateArg
	}
	for _, fault := range it.Facts.Faults {
		switch fault.Rule {
		case gate.ProvenanceMissing:
			command += sourceArg
		case gate.InvalidationMissing:
			command += NewDateArg
		case gate.SourceMissing:
			if len(it.Meta.Sources) == len(it.Facts.Faults) && it.Meta.Replaces == nil && !strings.Contains(command, sourceArg) && it.Facts.Cut == "" {
				command += sourceArg // none of its sources was ever there
			}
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
