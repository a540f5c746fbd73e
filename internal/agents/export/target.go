package export

import (
	"poolgit/internal/agents"
	"poolgit/internal/agents/rulefile"
	"poolgit/internal/standing"
)

const notice = "<!-- Written by `poolgit export`. Change the push item, not this text. -->\n"

// A target is the part of a commit that holds one agent's export.
type target interface {
	// exists reports whether the commit has the export.
	exists() bool
	// sample returns a path like those that it has.
	sample() string
	// write puts into the plan what makes it hold just these rules.
	write(p *plan, rules []*rule) error
	// release puts into the plan what leaves these rules in its place as the team's own text.
	release(p *plan, rules []*rule) error
	// remove puts into the plan what takes it away.
	remove(p *plan) error
}

func targetOf(pool *standing.Pool, agent agents.Agent) target {
	for _, format := range rulefile.Formats {
		if format.Agent == agent {
			return newFolder(pool.Snapshot(), format)
		}
	}
	return newBlocks(pool)
}
