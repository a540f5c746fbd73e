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
	// sample returns a typical path of a file of the export.
	sample() string
	// write plans the changes after which the export holds just these rules.
	write(p *plan, rules []*rule) error
	// release plans to replace the export by these rules as plain files that the team owns.
	release(p *plan, rules []*rule) error
	// remove plans the removal of the export.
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
