package conversation

import (
	"context"
	"slices"
	"strings"

	"poolgit/internal/advice"
	"poolgit/internal/git"
	"poolgit/internal/hook"
	"poolgit/internal/hook/install"
	"poolgit/internal/snapshot"
	"poolgit/internal/standing"
)

// denial is what an agent is told in place of running such a command.
const denial = "poolgit stopped this command, and none of it has run. Its commit has a Warrant or a Ratifies line, " +
	"and " + advice.ProposeOrAsk + "."

// passesOffWarrant reports whether a shell command would commit a warrant that passes for a person's.
// Git's hooks mark an agent's warrant, so that happens only where they do not run.
func passesOffWarrant(ctx context.Context, s script) bool {
	return slices.ContainsFunc(s, func(c call) bool {
		commit, ok := commitIn(c)
		return ok && commit.carriesWarrant(s) && commit.goesUnmarked(ctx)
	})
}

// A commitCall is a call of Git that makes a commit. Its words are the arguments after the subcommand.
type commitCall struct {
	call
	skipsHooks bool
}

// commitIn finds a commit in a call, behind any wrapper such as env or sudo, and behind Git's own options.
func commitIn(c call) (commitCall, bool) {
	at := slices.IndexFunc(c.words, func(word string) bool { return programOf(word) == "git" })
	if at < 0 || c.runs("echo", "printf") {
		return commitCall{}, false
	}
	commit := commitCall{call: c}
	for words := c.words[at+1:]; len(words) > 1; words = words[1:] {
		switch words[0] {
		case "commit", "merge", "commit-tree":
			commit.words = words[1:]
			commit.skipsHooks = commit.skipsHooks || words[0] == "commit-tree"
			return commit, true
		case "-C":
			words = words[1:]
			commit.dir = commit.folder(words[0])
		case "-c", "--git-dir", "--work-tree", "--namespace":
			words = words[1:]
			commit.skipsHooks = commit.skipsHooks || strings.HasPrefix(strings.ToLower(words[0]), "core.hookspath")
		default:
			if !strings.HasPrefix(words[0], "-") {
				return commitCall{}, false
			}
		}
	}
	return commitCall{}, false
}

// goesUnmarked reports whether the commit is made in a pool where an agent's warrant needs a mark, and gets none.
func (c commitCall) goesUnmarked(ctx context.Context) bool {
	repo, err := git.Open(ctx, c.dir)
	if err != nil {
		return false
	}
	archive := snapshot.NewArchive(repo)
	defer archive.Close()
	file, _ := archive.PolicyAt(standing.TipOf(repo))
	if file.Policy == nil || file.Policy.AgentsMayWarrant {
		return false
	}
	live, _ := install.Live(repo) // Hooks that cannot be read are not live.
	return c.skipsHooks || !live[hook.PrepareCommitMsg]
}
