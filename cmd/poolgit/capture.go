package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"poolgit/internal/agents/thread"
	"poolgit/internal/agents/transcript"
	"poolgit/internal/console"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/verbs"
	"poolgit/internal/view"
)

func (a *app) captureCommand() *cobra.Command {
	var k verbs.Capture
	cmd := &cobra.Command{
		Use: "capture [FILE...]", Short: "Record files or standard input in a free tier",
		Long: `Record files, or standard input, in raw/ or provisional/, and print each new path.
It needs no warrant, never overwrites, and picks a name that no other branch will.

Secrets are redacted. The coding agents' session logs become readable Markdown.`,
		Example: `  echo "Tokens last 15 minutes." | poolgit capture --title "Token lifetime" --tag auth
  poolgit capture deploy.log --caveat "staging only" --commit
  poolgit capture --github acme/shop#128`,
	}
	shelfFlag(cmd, &k.To, "raw", "provisional")
	cmd.Flags().StringVar(&k.Title, "title", "", "the note's `TITLE`")
	cmd.Flags().StringSliceVar(&k.Tags, "tag", nil, "a `TAG` (may repeat)")
	cmd.Flags().StringArrayVar(&k.Sources, "source", nil,
		"a `SOURCE`: a file or folder in the pool, a URL or plain words (may repeat)")
	cmd.Flags().StringArrayVar(&k.Caveats, "caveat", nil, "a `CAVEAT` that must stay with it (may repeat)")
	keywordFlag(cmd, &k.Keywords)
	cmd.Flags().StringArrayVar(&k.Contradicts, "contradicts", nil,
		"an `ITEM` that it speaks against, which puts a canonical one in the inbox (may repeat)")
	cmd.Flags().BoolVar(&k.KeepSecrets, "keep-secrets", false, "do not redact what looks like a secret")
	threads := cmd.Flags().StringArray("github", nil,
		"record the issue or pull request `OWNER/REPO#N`, with its comments and reviews (may repeat)")
	record := cmd.Flags().Bool("commit", false, "commit the new files")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		repo, err := a.repo()
		if err != nil {
			return err
		}
		inputs, err := a.captureInputs(cmd.Context(), args, *threads)
		if err != nil {
			return err
		}
		var notes []verbs.Note
		k.Contradicts, err = a.contradicted(k.Contradicts)
		if err == nil {
			notes, err = k.Prepare(repo, inputs, time.Now())
		}
		switch {
		case err != nil:
		case *record:
			err = a.withWriter(*dryRun, func(w *verbs.Writer) error { _, err := w.Record(notes); return err })
		case !*dryRun:
			err = verbs.Save(repo, notes)
		}
		piped := len(args)+len(*threads) == 0 || slices.Contains(args, "-")
		if err != nil && piped && !*dryRun {
			return k.Rescue(repo, inputs, err)
		}
		if err != nil {
			return err
		}
		for _, note := range notes {
			fmt.Fprintln(a.stdout, plain.Line(note.Path))
			a.printRemarks(note)
		}
		return nil
	}
	return cmd
}

func keywordFlag(cmd *cobra.Command, keywords *[]string) {
	cmd.Flags().StringSliceVar(keywords, "keyword", nil,
		"another `WORD` by which someone would look for it (may repeat)")
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "keywords" { // That is the key's name in frontmatter.
			name = "keyword"
		}
		return pflag.NormalizedName(name)
	})
}

// contradicted returns the paths of the items that the user named. With none, the pool is not opened.
func (a *app) contradicted(names []string) (paths []string, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	err = a.withPool(readFlags{}, func(pool *standing.Pool) error {
		paths, err = verbs.Contradicted(pool, view.Everything(pool).Sees, names)
		return err
	})
	return paths, err
}

func (a *app) printRemarks(note verbs.Note) {
	for _, remark := range note.Remarks {
		a.warn(note.Path + ": " + remark)
	}
}

func (a *app) captureInputs(ctx context.Context, names, threads []string) ([]verbs.Input, error) {
	if len(names)+len(threads) == 0 {
		names = []string{"-"}
	}
	inputs, err := thread.Inputs(ctx, threads)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		data, err := a.readInput(name, verbs.MaxCapture)
		if err != nil {
			return nil, err
		}
		if name == "-" {
			name = ""
		}
		if t := transcript.Parse(data); t != nil {
			inputs = append(inputs, t.Inputs()...)
		} else {
			inputs = append(inputs, verbs.Input{Name: name, Data: data})
		}
	}
	return inputs, nil
}

// readInput reads a file, or for "-" standard input, up to a limit.
func (a *app) readInput(name string, limit int64) ([]byte, error) {
	in := a.stdin
	if name == "-" {
		name = "standard input"
		if console.Terminal(in) {
			fmt.Fprintln(a.stderr, "Reading standard input; end it with Ctrl-D.")
		}
	} else {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", plain.Line(name), limit>>20)
	}
	return data, err
}
