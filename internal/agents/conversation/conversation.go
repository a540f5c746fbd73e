// Package conversation answers the hook events of an agent, and keeps track of what each of its
// conversations holds. An event gets what its conversation lacks: corrections, the rules in scope and the
// best matches for a prompt. A summary or a finished conversation is kept as a private capture.
//
// An answer adds at most MaxContext characters of context. The only thing that the hook ever
// stops is a commit that would pass off an agent's warrant as a person's.
package conversation

import (
	"context"
	"errors"
	"io"

	"poolgit/internal/agents"
	"poolgit/internal/verbs"
)

// MaxContext is how many characters an agent takes from a hook. No character takes less than a byte.
const MaxContext = 10_000

// A Hook handles events.
type Hook struct {
	Agent agents.Agent // the one that it was installed for
	Actor string
	Saved func(verbs.Note) // is told of each capture
	// Later holds the arguments that start this program again to do slow work for
	// the same event. Without them that work is done before Handle returns.
	Later []string
}

// Handle reads one event and returns the answer, or nil if there is nothing to add.
func (h Hook) Handle(ctx context.Context, input io.Reader) (*Answer, error) {
	e, err := readEvent(input, h.Agent)
	if err != nil || e.kind() == ignored {
		return nil, err
	}
	repo, err := openRepo(ctx, e)
	if err != nil {
		return nil, err
	}
	noteRun(repo, e.agent)
	if e.kind() == ended {
		return nil, h.saveConversation(repo, e)
	}
	use := readToolUse(e)
	if e.kind() == beforeTool && passesOffWarrant(ctx, use.script) {
		return e.denying(denial), nil
	}
	if e.kind() == beforeTool && !e.hearsBeforeTool() {
		return nil, nil
	}
	added, err := h.recall(ctx, repo, e, use)
	if e.kind() == compacted {
		return nil, errors.Join(err, h.saveSummary(repo, e))
	}
	if err != nil || added == "" {
		return nil, err
	}
	return e.adding(added), nil
}
