package mcp

import (
	"context"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A transport answers every call that it has read before it reports the end of its input. The library's own
// transport drops the calls that are under way, and could so lose a capture.
type transport struct {
	in  io.Reader
	out io.Writer
}

func (t *transport) Connect(ctx context.Context) (sdk.Connection, error) {
	inner, err := (&sdk.IOTransport{Reader: io.NopCloser(t.in), Writer: keptOpen{t.out}}).Connect(ctx)
	if err != nil {
		return nil, err
	}
	return &connection{Connection: inner, open: map[jsonrpc.ID]bool{}, answered: sync.NewCond(new(sync.Mutex))}, nil
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

type connection struct {
	sdk.Connection
	open     map[jsonrpc.ID]bool // the calls that have no answer yet; nil once none can be given
	answered *sync.Cond
}

// endless is the one call that is answered only when the connection ends.
const endless = "subscriptions/listen"

func (c *connection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	c.answered.L.Lock()
	defer c.answered.L.Unlock()
	if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() && call.Method != endless && c.open != nil {
		c.open[call.ID] = true
	}
	for err != nil && len(c.open) > 0 {
		c.answered.Wait()
	}
	return message, err
}

func (c *connection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	c.answered.L.Lock()
	defer c.answered.L.Unlock()
	if answer, ok := message.(*jsonrpc.Response); ok {
		delete(c.open, answer.ID)
	}
	if err != nil {
		c.open = nil
	}
	c.answered.Broadcast()
	return err
}
