// Package mcp offers the pool to an agent over the Model Context Protocol.
//
// Through it an agent can read items, capture notes and make proposals, and nothing else: no tool
// takes a warrant, an actor, or a file to read or write. One actor's
// situation bounds every tool, and each call sees the pool as it is then.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/verbs"
	"poolgit/internal/version"
	"poolgit/internal/view"
)

const instructions = "This is the team's context pool: its rules, decisions, notes and logs. " +
	"Call compile when you begin a task. " +
	"Every item says whether you may rely on it (act on it) or only consult it (verify it first). " +
	"Being found never makes an item reliable. " +
	"Keep what you learn here, and not in a memory or rule file of your own, which nobody checks: " +
	"capture a note, or propose what the team should rely on."

// A Server serves one work tree's pool.
type Server struct {
	Repo  *git.Repo
	Actor string
	Saved func(verbs.Note) // is told of each capture
}

// Serve answers a client until its input ends.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	// An unknown actor is an error now, and not only at the first call.
	_, err := s.read(ctx, func(*standing.Pool, *view.View) (string, error) { return "", nil })
	if err != nil {
		return err
	}
	self := &sdk.Implementation{Name: "poolgit", Version: version.String()}
	server := sdk.NewServer(self, &sdk.ServerOptions{Instructions: instructions})
	add(server, "compile", reads, s.compile, "Get what you should know for a task: "+
		"your situation, the standing rules and the most relevant items, each marked RELY or CONSULT.")
	add(server, "search", reads, s.search,
		"Find items by relevance alone. Each has its tier, its reliance and a snippet.")
	add(server, "show", reads, s.show, "Read one item whole, with its tier, reliance and caveats.")
	add(server, "why", reads, s.why,
		"Learn why an item stands as it does: its warrants, where it came from, and what rests on it.")
	add(server, "capture", writes, s.capture, "Keep a note in a free tier. Later tasks can find it, "+
		"but only to consult; it takes a person to make it reliable. Secrets are redacted.")
	add(server, "propose", writes, s.propose, "Ask a person to make something reliable for the whole team, or to "+
		"revise a canonical item. It raises nothing by itself. Say when it stops holding.")
	add(server, "inbox", reads, s.inbox, "List what awaits a person, and the newest notes, "+
		"each with the canonical items on its subject.")
	s.addCurate(server)
	if err := server.Run(ctx, &transport{in, out}); err != nil {
		return fmt.Errorf("talk to the MCP client: %w", err)
	}
	return nil
}

// An effect says whether a tool changes anything.
type effect int

const (
	reads effect = iota
	writes
)

// A tool answers one call. It stops its work when the client cancels the context.
type tool[In any] func(context.Context, In) (string, error)

// add registers a tool. Its input's type is its schema, and any other argument is refused.
func add[In any](server *sdk.Server, name string, does effect, run tool[In], description string) {
	schema := schemaOf[In]()
	hints := &sdk.ToolAnnotations{
		ReadOnlyHint:    does == reads,
		IdempotentHint:  does == reads,
		DestructiveHint: new(false),
		OpenWorldHint:   new(false),
	}
	handler := func(ctx context.Context, call *sdk.CallToolRequest, in In) (*sdk.CallToolResult, any, error) {
		text, err := run(withRoom(ctx, call.ClientInfo()), in)
		if err != nil {
			return nil, nil, errors.New(plain.Error(err))
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}, nil, nil
	}
	listing := &sdk.Tool{Name: name, Description: description, Annotations: hints, InputSchema: schema}
	sdk.AddTool(server, listing, handler)
	server.AddReceivingMiddleware(mendArguments(name, schema))
}

// read opens the pool, as the actor sees it, for one call.
func (s *Server) read(ctx context.Context, answer func(*standing.Pool, *view.View) (string, error)) (string, error) {
	pool, err := standing.Open(s.Repo.WithContext(ctx), standing.Options{})
	if err != nil {
		return "", err
	}
	defer pool.Close()
	seen, err := view.Of(pool, s.Actor)
	if err != nil {
		return "", err
	}
	return answer(pool, seen)
}
