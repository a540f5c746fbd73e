package mcp

import (
	"context"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// copilotRoom is the size of the longest result that Copilot gives to the model. Of a longer one the model sees
// only the first lines, and the name of a file that holds the rest.
const copilotRoom = 20_000

type roomKey struct{}

// withRoom notes in a call's context how many bytes its client passes on.
func withRoom(ctx context.Context, client *sdk.Implementation) context.Context {
	if client == nil || !strings.Contains(strings.ToLower(client.Name), "copilot") {
		return ctx
	}
	return context.WithValue(ctx, roomKey{}, copilotRoom)
}

// room returns how many bytes an answer may take, or 0 if there is no limit.
func room(ctx context.Context) int {
	bytes, _ := ctx.Value(roomKey{}).(int)
	return bytes
}
