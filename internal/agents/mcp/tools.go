package mcp

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"poolgit/internal/compile"
	"poolgit/internal/inspect"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
	"poolgit/internal/view"
)

type compileInput struct {
	Task   string   `json:"task,omitempty"   jsonschema:"What you are about to do, in any words"`
	Paths  []string `json:"paths,omitempty"  jsonschema:"The task's files, from the repository root; they bring rules"`
	Tags   []string `json:"tags,omitempty"   jsonschema:"Tags of the task; they bring rules into scope"`
	Budget int      `json:"budget,omitempty" jsonschema:"The most tokens that the answer may take"`
}

func (s *Server) compile(ctx context.Context, in compileInput) (string, error) {
	return s.read(ctx, func(pool *standing.Pool, _ *view.View) (string, error) {
		if actor, _ := pool.Policy.Actor(s.Actor); actor.Budget > 0 { // The name was checked by read.
			in.Budget = min(in.Budget, actor.Budget)
		}
		request := compile.Request{Task: in.Task, Actor: s.Actor, Paths: in.Paths, Tags: in.Tags, Budget: in.Budget}
		request.MaxBytes = room(ctx)
		slice, err := compile.Compile(pool, request)
		if least, ok := errors.AsType[*compile.BudgetError](err); ok && least.Budget == 0 {
			request.MaxBytes = least.MaxBytes // An answer that the client cuts is better than none.
			slice, err = compile.Compile(pool, request)
		}
		if err != nil {
			return "", err
		}
		return slice.Markdown, nil
	})
}

type searchInput struct {
	Query string `json:"query"           jsonschema:"Any text; there are no operators"`
	Limit int    `json:"limit,omitempty" jsonschema:"The most items to list: 10 by default, and never over 100"`
}

func (s *Server) search(ctx context.Context, in searchInput) (string, error) {
	if in.Limit < 0 {
		return "", errors.New("limit must be above zero")
	}
	return s.read(ctx, func(_ *standing.Pool, seen *view.View) (string, error) {
		found, err := seen.Search(in.Query, min(cmp.Or(in.Limit, 10), 100))
		if err != nil {
			return "", err
		}
		answer, err := listed(found)
		for room(ctx) > 0 && len(answer) > room(ctx) && len(found) > 1 {
			found = found[:len(found)-1]
			answer, err = listed(found)
		}
		return answer, err
	})
}

type itemInput struct {
	Item string `json:"item" jsonschema:"The item's path, as compile or search gave it"`
}

func (s *Server) show(ctx context.Context, in itemInput) (string, error) {
	return s.read(ctx, func(pool *standing.Pool, seen *view.View) (string, error) {
		versions, err := pool.FindAmong(in.Item, seen.Sees)
		if err != nil {
			return "", err
		}
		items := make([]view.Item, len(versions))
		for i, version := range versions {
			items[i], err = seen.Describe(version)
			if err != nil {
				return "", err
			}
		}
		return listed(items)
	})
}

func listed(items []view.Item) (string, error) {
	return plain.JSON(map[string][]view.Item{"items": items})
}

func (s *Server) why(ctx context.Context, in itemInput) (string, error) {
	return s.read(ctx, func(pool *standing.Pool, seen *view.View) (string, error) {
		explanation, err := inspect.Why(pool, seen, in.Item)
		if err != nil {
			return "", err
		}
		return plain.JSON(explanation)
	})
}

type captureInput struct {
	Text    string   `json:"text"              jsonschema:"The note, in Markdown"`
	Title   string   `json:"title,omitempty"   jsonschema:"What it says, in one line"`
	To      string   `json:"to,omitempty"      jsonschema:"raw (the default) if you saw it; provisional for a guess"`
	Tags    []string `json:"tags,omitempty"    jsonschema:"Words to find it by"`
	Sources []string `json:"sources,omitempty" jsonschema:"Where it comes from: items' paths, URLs or plain words"`
	Caveats []string `json:"caveats,omitempty" jsonschema:"What a reader must know before trusting it"`

	Keywords    []string `json:"keywords,omitempty"    jsonschema:"Other words by which someone would look for it: synonyms"`
	Contradicts []string `json:"contradicts,omitempty" jsonschema:"The paths of items that you found to be wrong"`
}

func (s *Server) capture(ctx context.Context, in captureInput) (string, error) {
	k := verbs.Capture{
		To:      tiers.ShelfNamed(cmp.Or(in.To, "raw")),
		Title:   in.Title,
		Tags:    in.Tags,
		Sources: in.Sources,
		Caveats: in.Caveats,
		Auto:    true,

		Keywords: in.Keywords,
	}
	text := strings.TrimRight(compile.Strip(in.Text), "\n") + "\n"
	switch {
	case k.To != tiers.Raw && k.To != tiers.Provisional:
		return "", errors.New("to must be raw or provisional; only a person can take a note further")
	case strings.TrimSpace(text) == "":
		return "", errors.New("text is empty, or holds only a slice, which the pool has already")
	case len(text) > item.MaxBytes:
		return "", errors.New("text is over the limit of 8 MiB")
	}
	if len(in.Contradicts) > 0 {
		_, err := s.read(ctx, func(pool *standing.Pool, seen *view.View) (_ string, err error) {
			k.Contradicts, err = verbs.Contradicted(pool, seen.Sees, in.Contradicts)
			return "", err
		})
		if err != nil {
			return "", err
		}
	}
	notes, err := k.Keep(s.Repo.WithContext(ctx), verbs.Input{Data: []byte(plain.Block(text))})
	if err != nil {
		return "", err
	}
	s.Saved(notes[0])
	return strings.Join(append([]string{notes[0].Path}, notes[0].Remarks...), "\n"), nil
}
