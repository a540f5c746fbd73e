// Package advice puts the gate's findings and the causes of an item's standing in words,
// each with what to do about it. The hooks, the Action, the commands and the slices all
// take their words from here.
package advice

import (
	"cmp"
	"fmt"
	"strings"

	"poolgit/internal/gate"
	"poolgit/internal/plain"
)

// A ruleText is all that is said about one rule, wherever it refuses.
type ruleText struct {
	meaning string // what the rule protects
	flags   string // how to satisfy it in a poolgit command
}

// These rules are the Action's alone, which sees a branch together with what it will land on.
const (
	SourceLapsed gate.Rule = "source-lapsed"
	Stale        gate.Rule = "stale"
)

var ruleTexts = map[gate.Rule]ruleText{
	gate.WarrantMissing: {
		"AI agents rely on these files, so a commit that changes them must state its grounds",
		`add --warrant "<why this holds>", or keep it in the provisional tier`,
	},
	gate.CompactionUnwarranted: {
		"these files are evidence that AI agents rely on, so a commit that cuts them must state its grounds",
		`add --warrant "<why nothing that matters is lost>"`,
	},
	gate.ApprovalMissing: {
		"AI agents rely on these files, so a person must approve a change to them before it reaches the trunk", "",
	},
	gate.ProvenanceMissing: {
		"what AI agents rely on must say where it came from",
		"add --source FILE, URL or TEXT",
	},
	gate.InvalidationMissing: {
		"what AI agents rely on must say when it stops holding",
		`add --holds-while 'PATH has TEXT', --watch FILE#NAME, --valid-until 90d or --invalidated-by EVENT`,
	},
	gate.FrontmatterInvalid: {
		"the YAML between the --- lines at the top of these files cannot be read", "",
	},
	gate.SourceMissing: {
		"what AI agents rely on must keep its sources",
		"correct the source, or bring the file back",
	},
	gate.Contamination: {
		"text that anyone may write must not reach AI agents as if it were settled",
		"remove the link or the @, or put the @ in backticks",
	},
	SourceLapsed: {
		"these items would arrive without the evidence that they were checked against", "",
	},
	Stale: {
		"these items would be relied on for code that nobody has checked them against", "",
	},
	gate.PolicyInvalid: {
		"the file that says what is gated cannot be read", "",
	},
	gate.TrunkRewritten: {
		"rewriting the trunk would change what AI agents rely on", "",
	},
}

// Meaning says in one line what a rule protects.
func Meaning(rule gate.Rule) string { return cmp.Or(ruleTexts[rule].meaning, string(rule)) }

// ForCommand words findings for someone who has just typed a poolgit command.
// An agent is not told how to warrant.
func ForCommand(findings []gate.Finding, toAgent bool) string {
	const mostShown = 10
	shown := findings[:min(len(findings), mostShown)]
	var b strings.Builder
	b.WriteString("the gate would refuse this, so nothing was written")
	for i, f := range shown {
		fmt.Fprintf(&b, "\n  %s: %s: %s", f.Rule, plain.Line(f.Path), plain.Line(f.Message))
		lastOfRule := i+1 == len(shown) || shown[i+1].Rule != f.Rule
		fix := ruleTexts[f.Rule].flags
		if toAgent && f.Rule.NeedsWarrant() {
			fix = ProposeOrAsk
		}
		if fix != "" && lastOfRule {
			b.WriteString("\n    fix: " + fix)
		}
	}
	if len(findings) > len(shown) {
		fmt.Fprintf(&b, "\n  and %d more", len(findings)-len(shown))
	}
	return b.String()
}
