// Package server offers the pool to an agent over the Model Context Protocol.
//
// Through it an agent can read items and capture notes, and nothing else: no tool
// takes a warrant, grounds, an actor, or a file to read or write. One actor's
// situation bounds every tool, and each call sees the pool as it is then.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/verbs"
	"poolgit/internal/version"
	"poolgit/internal/view"
)

const instructions = "This is the team's context pool: its rules, decisions, notes and logs. Call compile when you begin a task. " +
	"Every item says whether you may rely on it (act on it) or only consult it (verify it first). " +
	"Being found never makes an item reliable. Use capture to keep what you learn."

// A Server serves one work tree's pool.
type Server struct {
	Repo  *git.Repo
	Actor string
	Saved func(verbs.Note) // is told of each capture
}

// Serve answers a client until its input ends.
func (s *Server) Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	// An unknown actor is an error now, and not only at the first call.
	if _, err := s.read(func(*standing.Pool, *view.View) (string, error) { return "", nil }); err != nil {
		return err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "poolgit", Version: version.String()}, &mcp.ServerOptions{Instructions: instructions})
	add(server, "compile", true, s.compile,
		"Get what you should know for a task: your situation, the standing rules and the most relevant items, each marked RELY or CONSULT.")
	add(server, "search", true, s.search, "Find items by relevance alone. Each has its tier, its reliance and a snippet.")
	add(server, "show", true, s.show, "Read one item whole, with its tier, reliance and caveats.")
	add(server, "why", true, s.why, "Learn why an item stands as it does: its warrants, where it came from, and what rests on it.")
	add(server, "capture", false, s.capture,
		"Keep a note in a free tier. Later tasks can find it, but only to consult; it takes a person to make it reliable. Secrets are redacted.")
	if err := server.Run(ctx, &transport{in, out}); err != nil {
		return fmt.Errorf("talk to the MCP client: %w", err)
	}
	return nil
}

// add registers a tool. Its input's type is its schema, and any other argument is refused.
func add[In any](server *mcp.Server, name string, readOnly bool, run func(In) (string, error), description string) {
	hints := &mcp.ToolAnnotations{ReadOnlyHint: readOnly, IdempotentHint: readOnly, DestructiveHint: new(false), OpenWorldHint: new(false)}
	// By default a list's type is "null or array", which not every model's API accepts.
	list := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}}
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[[]string](): list}})
	if err != nil {
		panic(err) // the input types are fixed
	}
	mcp.AddTool(server, &mcp.Tool{Name: name, Description: description, Annotations: hints, InputSchema: schema},
		func(_ context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
			text, err := run(in)
			if err != nil {
				return nil, nil, errors.New(plain.Error(err))
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
		})
}

// read opens the pool, as the actor sees it, for one call.
func (s *Server) read(answer func(*standing.Pool, *view.View) (string, error)) (string, error) {
	pool, err := standing.Open(s.Repo, standing.Options{})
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
