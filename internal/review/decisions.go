package review

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"poolgit/internal/advice"
	"poolgit/internal/inbox"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A decision is what one key does: it runs a command of poolgit, or it opens a file in the editor.
type decision struct {
	key, label string
	args       []string
	questions  []question // what the person is asked for first
	warning    string     // what they must confirm, where nothing is asked for
	edit       string     // the file on disk
}

// A question asks for one of a command's arguments.
type question struct {
	arg          int
	prompt, text string // text is the answer that it starts with
}

// command returns the decision that runs one of the commands that `inbox` prints. The person is asked
// for each placeholder in it, and may reword a text.
func command(key, label, line string) decision {
	words, _ := shell.Fields(line, func(string) string { return "" }) // The line is our own, and quoted.
	d := decision{key: key, label: label, args: words[1:]}
	for i := 1; i < len(d.args); i++ {
		switch arg := d.args[i]; {
		case d.args[i-1] == "--text":
			d.questions = append(d.questions, question{i, "The rule", arg})
		case strings.HasPrefix(d.args[i-1], "--") && strings.HasPrefix(arg, "<") && strings.HasSuffix(arg, ">"):
			words := strings.Trim(arg, "<>")
			d.questions = append(d.questions, question{arg: i, prompt: strings.ToUpper(words[:1]) + words[1:]})
		}
	}
	return d
}

func (d *dealer) decisions() []decision {
	e := d.entry
	var decisions []decision
	switch e.Kind {
	case inbox.Proposal:
		promote := command("p", "promote", e.Command)
		promote.questions[len(promote.questions)-1].text = e.Items[0].Ties.Proposal.Grounds
		decisions = append(decisions, promote)
		decisions = append(decisions, d.removal("x", "", e.Items[0])...)
		decisions = append(decisions, d.editing("e", "edit", e.Items[0])...)
	case inbox.Recurring:
		decisions = append(decisions, command("p", "promote", e.Command))
	case inbox.Duplicate:
		if strings.HasPrefix(e.Command, "poolgit compact ") { // Followed copies are not compacted.
			decisions = append(decisions, command("c", "compact", e.Command))
		}
		decisions = append(decisions, d.sides()...)
	case inbox.Conflict, inbox.PossibleConflict:
		decisions = d.sides()
	default:
		decisions = d.repairs()
	}
	if e.Dismissible() {
		decisions = append(decisions, command("d", "dismiss", inbox.DismissCommand(e.Paths)))
	}
	return decisions
}

// sides returns the decisions by which one of an entry's first two items gives way.
func (d *dealer) sides() []decision {
	var decisions []decision
	for i, it := range d.entry.Items[:2] {
		number := strconv.Itoa(i + 1)
		decisions = append(decisions, d.removal(number, " ["+number+"]", it)...)
	}
	for i, it := range d.entry.Items[:2] {
		number := " [" + strconv.Itoa(i+1) + "]"
		decisions = append(decisions, d.editing([]string{"e", "E"}[i], "edit"+number, it)...)
		if d.isEdited(it) {
			ratify := advice.Command(standing.Repair{Kind: standing.Ratify, Path: it.Path})
			decisions = append(decisions, command([]string{"r", "R"}[i], "ratify"+number, ratify))
		}
	}
	return decisions
}

// repairs returns the decisions on a single gated file.
func (d *dealer) repairs() []decision {
	it := d.entry.Items[0]
	var decisions []decision
	if update := (standing.Repair{Kind: standing.UpdateFollowed}); slices.Contains(d.entry.Repairs, update) {
		decisions = append(decisions, command("f", "update the followed pools", advice.Command(update)))
	}
	if steps := d.entry.Repairs; len(steps) > 0 && steps[len(steps)-1].Path == it.Path {
		step := steps[len(steps)-1]
		step.NeedsEdit = false // That is a decision of its own.
		needsWatch := step.NeedsWatch
		step.NeedsWatch = false // So is this.
		switch step.Kind {
		case standing.Approve: // The card shows all that the command would show before it asks.
			decisions = append(decisions, command("a", "approve", advice.Command(step)+" --yes"))
		case standing.Ratify:
			if !needsWatch {
				decisions = append(decisions, command("r", "ratify", advice.Command(step)))
			}
		}
		if d.entry.Kind == inbox.DeadCondition { // A plain ratification only follows a rename.
			decisions = append(decisions,
				command("w", "watch other files", advice.Command(step)+" --watch '<what to watch>'"),
				command("t", "ratify, with the files to come", advice.Command(step)+" --to-come"))
		}
	}
	decisions = append(decisions, d.removal("x", "", it)...)
	if d.entry.Kind == inbox.Unapproved { // An approval is of what is committed.
		return decisions
	}
	return append(decisions, d.editing("e", "edit", it)...)
}

// removal returns the decision that retracts a gated item or forgets a free one, if that can be done here.
func (d *dealer) removal(key, which string, it *standing.Item) []decision {
	switch {
	case it.Place.GatedItem() && it.ID != "":
		retract := advice.Command(standing.Repair{Kind: standing.Retract, Path: it.Path})
		return []decision{command(key, "retract"+which, retract)}
	case it.Place.Free() && it.Origin != standing.FromShared:
		forget := command(key, "forget"+which, "poolgit forget "+advice.PathArg(it.Path))
		forget.warning = "This deletes " + plain.Line(it.Path) + "."
		return []decision{forget}
	}
	return nil
}

func (d *dealer) editing(key, label string, it *standing.Item) []decision {
	switch {
	case it.Origin == standing.FromShared || it.ID == "":
		return nil
	case it.Origin == standing.FromPrivate:
		return []decision{{key: key, label: label, edit: d.w.Pool.Private().File(it.Path)}}
	}
	return []decision{{key: key, label: label, edit: d.w.Repo.File(it.Path)}}
}

// isEdited reports whether a canonical item has a pending version here.
func (d *dealer) isEdited(it *standing.Item) bool {
	return it.Tier() == tiers.TierCanonical && len(d.w.Pool.Versions(it.Path)) > 1
}
