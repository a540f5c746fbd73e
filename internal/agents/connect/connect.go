// Package connect connects an agent to the pool in one clone, and says whether it is connected. Beside the settings
// files, that takes in the agent's own memory, what Git ignores, and what is left for a person to do.
package connect

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"poolgit/internal/agents"
	"poolgit/internal/agents/settings"
	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/verbs"
)

// A Plan is what installing or uninstalling would do.
type Plan struct {
	Changes []settings.Change
	Remarks []string // what a person should know or do afterwards

	repo     *git.Repo
	memories []verbs.Input
	exclude  bool // whether Git must be told to ignore the personal settings
}

// Install plans to connect some agents.
func Install(repo *git.Repo, which []agents.Agent, options settings.Options) (*Plan, error) {
	policy, err := standing.HomePolicy(repo)
	if err != nil {
		return nil, err
	}
	if _, err := policy.Actor(options.Actor); err != nil {
		return nil, err
	}
	options.NoLoginShell = slices.Contains(which, agents.Codex) && loginShellLosesProgram()
	p := &Plan{repo: repo}
	for _, agent := range which {
		changes, err := settings.Install(repo.Dir, []agents.Agent{agent}, options)
		if err != nil {
			return nil, err
		}
		if len(changes) == 0 {
			continue
		}
		p.Changes = append(p.Changes, changes...)
		p.Remarks = append(p.Remarks, firstStep(agent))
		if agent == agents.Codex && options.NoLoginShell {
			p.Remarks = append(p.Remarks, loginShellRemark)
		}
		if agent == agents.Claude && !options.KeepMemory {
			if err := p.replaceMemory(); err != nil {
				return nil, err
			}
		}
	}
	p.noticeIgnored()
	return p, nil
}

// Uninstall plans to disconnect some agents.
func Uninstall(repo *git.Repo, which []agents.Agent) (*Plan, error) {
	changes, err := settings.Uninstall(repo.Dir, which)
	return &Plan{Changes: changes, repo: repo}, err
}

// firstStep says what a person must do before an agent uses the project's settings.
func firstStep(agent agents.Agent) string {
	switch agent {
	case agents.Claude:
		return "Start Claude Code, trust the folder, and accept the server poolgit."
	case agents.Codex:
		return "Start Codex, trust the project, and then trust each hook in /hooks. " +
			"Codex skips a new or changed hook in silence until you do."
	case agents.Cursor:
		return "Open the folder in Cursor, trust it, and enable the server poolgit."
	case agents.Copilot:
		return "Start Copilot and trust the folder; it runs no hooks elsewhere."
	case agents.Gemini:
		return "Start Gemini CLI in the project's top folder and trust it; it reads these settings only there."
	default:
		return "Start opencode again, so that it loads the plugin."
	}
}

// noticeIgnored finds the shared files that Git would leave out of a commit, and a personal one that it would take in.
func (p *Plan) noticeIgnored() {
	paths := make([]string, len(p.Changes))
	for i, change := range p.Changes {
		paths[i] = change.Path
	}
	ignored, _ := p.repo.Ignored(paths) // Git does not answer for a path behind a link, which is no reason to stop.
	for _, path := range paths {
		switch isIgnored := slices.Contains(ignored, path); {
		case path == settings.ClaudePersonal:
			p.exclude = !isIgnored
		case isIgnored:
			p.Remarks = append(p.Remarks,
				"Git ignores "+path+", so your team will not get it. To share it: git add -f "+plain.Arg(path))
		}
	}
}

// Apply carries out the plan, and returns the captures that it made. Those come first, so that an agent's memory
// is never turned off before its notes are safe.
func (p *Plan) Apply() ([]verbs.Note, error) {
	notes, err := p.keepMemories()
	if err != nil {
		return nil, err
	}
	if p.exclude {
		if err := excludeFromGit(p.repo, settings.ClaudePersonal); err != nil {
			return notes, err
		}
	}
	for _, change := range p.Changes {
		if err := change.Apply(); err != nil {
			return notes, err
		}
	}
	return notes, nil
}

// excludeFromGit has Git ignore a file in this clone alone.
func excludeFromGit(repo *git.Repo, path string) error {
	file, err := repo.Path("info/exclude")
	if err != nil {
		return err
	}
	patterns, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	line := "/" + path + "\n"
	if slices.Contains(slices.Collect(strings.Lines(string(patterns))), line) {
		return nil
	}
	if len(patterns) > 0 && patterns[len(patterns)-1] != '\n' {
		patterns = append(patterns, '\n')
	}
	return disk.Write(file, append(patterns, line...), 0o666)
}
