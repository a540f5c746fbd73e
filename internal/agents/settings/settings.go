// Package settings registers poolgit in the project settings of an agent, and
// takes it out again. Every byte that is not poolgit's stays as it is, comments
// included. A second run changes nothing, and if one file is broken none is written.
package settings

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"poolgit/internal/agents"
)

// Options are a person's choices for Install.
type Options struct {
	Actor        string // fixes the situation; if it is empty, the actor that the settings name stays
	KeepMemory   bool   // leaves Claude Code's own memory on
	NoLoginShell bool   // has Codex run commands with the PATH that it was started with
}

// A setup is what one agent's files are to say.
type setup struct {
	Options
	agent   agents.Agent
	present string // the hook's command, if it is installed already
}

// A file is one of an agent's settings files, and what poolgit keeps in it.
type file interface {
	path() string
	with(text []byte, s setup) ([]byte, error)
	without(text []byte) ([]byte, error)
}

// A hooked file is one that runs the hook.
type hooked interface {
	// installed returns the hook's command in a text, or "" if it has none.
	installed(text []byte) (command string)
}

// Install plans to register the MCP server and the hooks, or to bring up to date what an earlier release registered.
func Install(root string, which []agents.Agent, options Options) ([]Change, error) {
	var changes []Change
	for _, agent := range which {
		s := setup{options, agent, installedHook(root, agent)}
		planned, err := plan(root, agent, func(f file, text []byte) ([]byte, error) { return f.with(text, s) })
		if err != nil {
			return nil, err
		}
		changes = append(changes, planned...)
	}
	return changes, nil
}

// Uninstall plans to remove what Install added.
func Uninstall(root string, which []agents.Agent) ([]Change, error) {
	var changes []Change
	for _, agent := range which {
		planned, err := plan(root, agent, file.without)
		if err != nil {
			return nil, err
		}
		changes = append(changes, planned...)
	}
	return changes, nil
}

// Installed reports whether an agent's settings run the hook.
func Installed(root string, agent agents.Agent) bool { return installedHook(root, agent) != "" }

func installedHook(root string, agent agents.Agent) (command string) {
	for _, f := range filesOf(agent) {
		if hooks, ok := f.(hooked); ok {
			c, _ := read(root, f.path()) // What cannot be read runs no hook.
			command = cmp.Or(command, hooks.installed(c.text()))
		}
	}
	return command
}

// actorFlags returns the flags for a new entry. It keeps the actor of the entries that are there, since an entry
// without it would see what that actor must not.
func (s setup) actorFlags() []string {
	actor := s.Actor
	named := regexp.MustCompile(` --actor[ =]('[^']*'|"[^"]*"|\S+)`).FindStringSubmatch(s.present)
	if actor == "" && named != nil {
		actor = strings.Trim(named[1], `'"`)
	}
	if actor == "" {
		return nil
	}
	return []string{"--actor", actor}
}

// plan edits each of an agent's files, and returns those that change.
func plan(root string, agent agents.Agent, edit func(file, []byte) ([]byte, error)) ([]Change, error) {
	var changes []Change
	for _, f := range filesOf(agent) {
		// Two of an agent's files may be parts of one.
		earlier := slices.IndexFunc(changes, func(c Change) bool { return c.Path == f.path() })
		c, err := read(root, f.path())
		if earlier >= 0 {
			c = changes[earlier]
		}
		var edited []byte
		if err == nil {
			edited, err = edit(f, bytes.Clone(c.text()))
		}
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %w; no file was changed", f.path(), err)
		case bytes.Equal(edited, c.text()):
		case earlier >= 0:
			changes[earlier] = c.to(edited)
		default:
			changes = append(changes, c.to(edited))
		}
	}
	return changes, nil
}
