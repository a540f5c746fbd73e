package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"poolgit/internal/console"
	"poolgit/internal/plain"
	"poolgit/internal/verbs"
)

func (a *app) captureCommand() *cobra.Command {
	var k verbs.Capture
	cmd := &cobra.Command{
		Use: "capture [FILE...]", Short: "Record files or standard input in a free tier", GroupID: groupWrite,
		Long: "Record files, or standard input, in raw/ or provisional/, and print each new path.\nIt needs no warrant, never overwrites, and picks a name that no other branch will.",
		Example: `  echo "Tokens last 15 minutes." | poolgit capture --title "Token lifetime" --tag auth
  poolgit capture deploy.log --caveat "staging only" --commit`,
	}
	shelfFlag(cmd, &k.To, "raw", "provisional")
	cmd.Flags().StringVar(&k.Title, "title", "", "the note's `TITLE`")
	cmd.Flags().StringSliceVar(&k.Tags, "tag", nil, "a `TAG` (may repeat)")
	cmd.Flags().StringArrayVar(&k.Sources, "source", nil, "a `SOURCE`: a file or folder in the pool, a URL or plain words (may repeat)")
	cmd.Flags().StringArrayVar(&k.Caveats, "caveat", nil, "a `CAVEAT` that must stay with it (may repeat)")
	commit := cmd.Flags().Bool("commit", false, "commit the new files")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		repo, err := a.repo()
		if err != nil {
			return err
		}
		inputs, err := a.captureInputs(args)
		if err != nil {
			return err
		}
		notes, err := k.Prepare(repo, inputs, time.Now())
		switch {
		case err != nil:
		case *commit:
			err = a.withWriter(*dryRun, func(w *verbs.Writer) error { _, err := w.Record(notes); return err })
		case !*dryRun:
			err = verbs.Save(repo, notes)
		}
		if err != nil {
			return err
		}
		for _, note := range notes {
			if fmt.Fprintln(a.stdout, plain.Line(note.Path)); note.Remark != "" {
				fmt.Fprintf(a.stderr, "poolgit: %s: %s\n", plain.Line(note.Path), note.Remark)
			}
		}
		return nil
	}
	return cmd
}

func (a *app) captureInputs(names []string) ([]verbs.Input, error) {
	if len(names) == 0 {
		names = []string{"-"}
	}
	inputs := make([]verbs.Input, len(names))
	for i, name := range names {
		var err error
		if inputs[i].Data, err = a.readInput(name, verbs.MaxCapture); err != nil {
			return nil, err
		}
		if name != "-" {
			inputs[i].Name = name
		}
	}
	return inputs, nil
}

// readInput reads a file, or for "-" standard input, up to a limit.
func (a *app) readInput(name string, limit int64) ([]byte, error) {
	in := a.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	} else if name = "standard input"; console.Terminal(in) {
		fmt.Fprintln(a.stderr, "Reading standard input; end it with Ctrl-D.")
	}
	data, err := io.ReadAll(io.LimitReader(in, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", plain.Line(name), limit>>20)
	}
	return data, err
}
