package conversation

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"poolgit/internal/agents"
	"poolgit/internal/compile"
	"poolgit/internal/fallout"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// recall returns what the event's conversation lacks, and remembers that it was given.
// The pool is read under the conversation's lock, so no event sees an older trunk than the one before it.
func (h Hook) recall(ctx context.Context, repo *git.Repo, e *event, use toolUse) (string, error) {
	m, err := openMemory(ctx, repo, e)
	if err != nil {
		return "", err
	}
	defer m.close()
	m.forgetWhatIsGone(e)

	turn := compile.Turn{Actor: h.Actor, MaxBytes: MaxContext, Own: e.recordedIn, Loads: e.loadsExportsOf()}
	switch e.kind() {
	case compacting, compacted:
		m.store()
		return "", nil
	case beforeTool, afterTool:
		turn.Paths = use.paths
		turn.ByPath = m.file == ""
		turn.Gaps = !turn.ByPath && !m.Begun
		turn.Breaks = m.unheardBreaks(repo, e, use)
		turn.Fetched = e.fetchedItems()
		if len(turn.Breaks)+len(turn.Fetched) == 0 && m.lullLasts(repo, turn) {
			m.store()
			return "", nil
		}
	default:
		turn.Prompt = wordsOf(e.Prompt)
		turn.Gaps = true
	}

	pool, err := standing.Open(repo, standing.Options{})
	if err != nil {
		m.store() // A compaction has happened all the same.
		return "", err
	}
	defer pool.Close()
	if turn.Prompt != "" {
		turn.Paths = namedPaths(repo, turn.Prompt, slices.ContainsFunc(pool.Items, dependsOnPaths))
	}
	before := maps.Clone(m.Items)
	added, err := compile.Recall(pool, turn, &m.Held)
	if err != nil {
		return "", err
	}
	m.noteStart(e, before)
	m.store()
	return added, nil
}

func dependsOnPaths(it *standing.Item) bool {
	return len(it.Ties.Watch) > 0 || it.Reach() == tiers.ReachPush && len(it.Facts.Meta.Scope.Paths) > 0
}

// lullLasts reports whether a tool event is sure to bring nothing. It asks Git only where the trunk is.
func (m *memory) lullLasts(repo *git.Repo, turn compile.Turn) bool {
	if m.Lull == nil {
		return false
	}
	return m.Lull.Lasts(turn.Actor, standing.TipOf(repo), item.DateOf(time.Now()), fromRoot(repo, turn.Paths))
}

// fromRoot returns those of some absolute paths that lie in the repository, from its root.
func fromRoot(repo *git.Repo, files []string) []string {
	var paths []string
	for _, file := range files {
		path := standing.Spellings(repo, tiers.Default(), file)[0]
		if filepath.IsLocal(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// recordedIn reports whether an item is the transcript or a summary of the event's conversation.
func (e *event) recordedIn(it *standing.Item) bool {
	names := func(source string) bool {
		before, named := strings.CutSuffix(source, e.Session)
		return named && strings.HasSuffix(before, "session ")
	}
	return e.Session != "" && it.Reason == standing.FreeTier && slices.ContainsFunc(it.Ties.Sources, names)
}

// loadsExportsOf returns the agent whose exports the conversation has loaded, if it has loaded any.
// Claude Code starts two of its own subagents without the project's instructions.
func (e *event) loadsExportsOf() agents.Agent {
	if e.agent == agents.Claude && (e.SubagentType == "Explore" || e.SubagentType == "Plan") {
		return ""
	}
	return e.agent
}

// unheardBreaks returns the citations that a tool's edits break and the items that they will make stale. It leaves
// out what the conversation has been told already.
func (m *memory) unheardBreaks(repo *git.Repo, e *event, use toolUse) []compile.Break {
	edited := fromRoot(repo, use.edited)
	if e.kind() != afterTool || len(edited) == 0 {
		return nil
	}
	effects, _ := fallout.OfEdits(repo, edited) // A failure here must not cost the conversation its rules.
	var breaks []compile.Break
	for _, effect := range effects {
		if sentence := effect.String(); !m.Heard(sentence) {
			breaks = append(breaks, compile.Break{Path: effect.Item.Path, Sentence: sentence})
		}
	}
	return breaks
}
