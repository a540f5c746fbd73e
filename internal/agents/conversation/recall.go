package conversation

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"poolgit/internal/cache"
	"poolgit/internal/compile"
	"poolgit/internal/git"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

func openPool(ctx context.Context, e *event) (*standing.Pool, error) {
	repo, err := openRepo(ctx, e)
	if err != nil {
		return nil, err
	}
	return standing.Open(repo, standing.Options{})
}

// slice cuts the slice for a prompt. No character takes less than a byte.
func (h Hook) slice(ctx context.Context, e *event) (string, error) {
	pool, err := openPool(ctx, e)
	if err != nil {
		return "", err
	}
	defer pool.Close()
	noteRun(pool.Repo, h.Agent)
	task := e.Prompt[:min(len(e.Prompt), view.MaxQuery)]
	slice, err := compile.Compile(pool, compile.Request{Task: task, Actor: h.Actor, MaxBytes: MaxContext})
	if err != nil {
		return "", err
	}
	return slice.Markdown, nil
}

// rules gives the push items that a tool's files bring into scope, each once in a conversation.
func (h Hook) rules(ctx context.Context, e *event) (string, error) {
	request := compile.Request{Actor: h.Actor, Paths: toolPaths(e.ToolInput), MaxBytes: MaxContext}
	if len(request.Paths) == 0 {
		return "", nil
	}
	pool, err := openPool(ctx, e)
	if err != nil {
		return "", err
	}
	defer pool.Close()
	noteRun(pool.Repo, h.Agent)
	items, err := compile.InScope(pool, request)
	memory := memoryOf(pool.Repo, e)
	given := *cmp.Or(memory.Load(), &versions{})
	items = slices.DeleteFunc(items, func(it *standing.Item) bool { return len(it.Facts.Meta.Scope.Paths) == 0 || given[it.Path] == it.ID })
	if err != nil || len(items) == 0 {
		return "", err
	}
	slice, err := compile.Rules(pool, request, items[:min(len(items), maxRules)])
	if err == nil && len(items) > 1 && !slices.ContainsFunc(slice.Items, func(shown view.Item) bool { return !shown.Excerpt }) {
		slice, err = compile.Rules(pool, request, items[:1])
	}
	if err != nil {
		return "", err
	}
	for _, shown := range slice.Items {
		// A rule that was cut comes again with the next file, unless it had the answer to itself.
		if !shown.Excerpt || len(slice.Items) == 1 {
			given[shown.Path] = pool.Settled(shown.Path).ID
		}
	}
	memory.Store(&given)
	return slice.Markdown, nil
}

// maxRules is how many rules share one answer. The others come with the next file.
const maxRules = 40

// versions are the items that a conversation has been given, by path.
type versions map[string]git.ID

// memoryOf returns where a conversation's versions are kept. Conversations share
// a fixed number of files, so none needs clearing away; one that loses its file
// only gets a rule again.
func memoryOf(repo *git.Repo, e *event) cache.Entry[versions] {
	session := cmp.Or(e.Session, e.Conversation)
	if session == "" {
		return cache.Entry[versions]{}
	}
	key := session + "\x00" + e.Subagent
	return cache.Entry[versions]{GitDir: repo.GitDir, Name: fmt.Sprintf("conversations/%02x", crc32.ChecksumIEEE([]byte(key))%256), Key: key}
}

// toolPaths returns the files that a tool's input names, in any agent's spelling.
func toolPaths(input json.RawMessage) []string {
	var fields struct {
		File     string `json:"file_path"`
		Notebook string `json:"notebook_path"`
		FilePath string `json:"filePath"`
		Path     string `json:"path"`
		Patch    string `json:"command"`
	}
	_ = json.Unmarshal(input, &fields) // input of another shape names no file
	paths := []string{fields.File, fields.Notebook, fields.FilePath, fields.Path}
	for line := range strings.Lines(fields.Patch) {
		for _, header := range []string{"*** Add File: ", "*** Update File: ", "*** Move to: "} {
			if name, ok := strings.CutPrefix(line, header); ok {
				paths = append(paths, strings.TrimSpace(name))
			}
		}
	}
	return slices.DeleteFunc(paths, func(name string) bool { return name == "" })
}
