package main

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"poolgit/internal/compile"
	"poolgit/internal/standing"
	"poolgit/internal/view"
)

func (a *app) compileCommand() *cobra.Command {
	var request compile.Request
	var read readFlags
	cmd := &cobra.Command{
		Use:   "compile [TASK]",
		Short: "Cut a slice of the pool for a task",
		Long: `Print what an agent should know for a task, within a budget: its situation, the standing
rules, and the most relevant items. Each item says whether it may be relied on or only
consulted. TASK is any text; - reads it from standard input.`,
		Example: `  poolgit compile "why do tokens expire early?" --path src/auth/jwt.go
  poolgit compile --actor reviewer --budget 3000 - < pull-request.txt
  poolgit compile tokens --rely raw/measurement.md --grounds "repeated in production"`,
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Actor, "actor", "", "cut for the situation that the policy declares as `NAME`")
	flags.StringArrayVar(&request.Paths, "path", nil, "a `PATH` that the task touches; may repeat")
	flags.StringArrayVar(&request.Tags, "tag", nil, "a `TAG` of the task; may repeat")
	flags.IntVar(&request.Budget, "budget", 0, "at most `N` o200k_base tokens (default: the actor's, or 8000)")
	flags.IntVar(&request.MaxBytes, "max-bytes", 0, "at most `N` bytes as well")
	flags.StringArrayVar(&request.Rely, "rely", nil,
		"rely on a raw or provisional `ITEM` in this slice alone; may repeat")
	flags.StringVar(&request.Grounds, "grounds", "", "`TEXT` that says why the --rely items hold")
	read.add(cmd)
	asJSON := jsonFlag(cmd)
	_ = cmd.RegisterFlagCompletionFunc("rely", a.completeItems) // the flag exists

	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if flags.Changed("budget") && request.Budget == 0 || flags.Changed("max-bytes") && request.MaxBytes == 0 {
			return errors.New("a budget must be above zero")
		}
		request.Task, err = a.queryText(args)
		if err != nil {
			return err
		}
		return a.withPool(read, func(pool *standing.Pool) error {
			slice, err := compile.Compile(pool, request)
			if err != nil {
				return err
			}
			if *asJSON {
				return a.printJSON(slice)
			}
			_, err = io.WriteString(a.stdout, slice.Markdown)
			return err
		})
	}
	return cmd
}

// queryText joins the arguments, or reads standard input for a lone "-".
func (a *app) queryText(args []string) (string, error) {
	if len(args) != 1 || args[0] != "-" {
		return strings.Join(args, " "), nil
	}
	text, err := io.ReadAll(io.LimitReader(a.stdin, view.MaxQuery+1))
	return string(text), err
}
