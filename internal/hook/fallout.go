package hook

import (
	"context"
	"fmt"
	"io"

	"poolgit/internal/console"
	"poolgit/internal/fallout"
	"poolgit/internal/git"
)

// tellFallout names what a commit of the tree will outdate. That is advice, so nothing that goes
// wrong here is reported, or stops the commit.
func tellFallout(ctx context.Context, tree git.ID, out io.Writer) {
	repo, err := git.Open(ctx, "")
	if err != nil {
		return
	}
	effects, err := fallout.OfTree(repo, tree, out)
	if err != nil || len(effects) == 0 {
		return
	}
	style := console.StyleFor(out)
	fmt.Fprintln(out, style.Warn("poolgit:"), "this commit goes ahead, and outdates what agents are told:")
	for _, line := range effects.Lines() {
		fmt.Fprintln(out, "  "+line)
	}
}
