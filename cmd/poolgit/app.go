package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// An app is one run of the program. -C has changed the working directory by the
// time that a command runs.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

func (a *app) repo() (*git.Repo, error) { return git.Open("") }

// readFlags choose the trunk and the day for which a pool is read.
type readFlags struct{ at, now string }

func (f *readFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.at, "at", "", "read gated items from `REV` in place of the trunk")
	cmd.Flags().StringVar(&f.now, "now", "", "judge expiry as on `DATE`")
}

// withPool opens the pool of the working directory for the length of a command.
func (a *app) withPool(flags readFlags, run func(*standing.Pool) error) error {
	options := standing.Options{At: flags.at, Progress: a.stderr}
	repo, err := a.repo()
	if err != nil {
		return err
	}
	if flags.now != "" {
		if options.Now, err = item.ParseDate(flags.now); err != nil {
			return fmt.Errorf("--now: %w", err)
		}
	}
	pool, err := standing.Open(repo, options)
	if err != nil {
		return err
	}
	defer pool.Close()
	return run(pool)
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

// printJSON prints a value with every control character escaped, which
// encoding/json does for some of them only.
func (a *app) printJSON(value any) error {
	var encoded, out strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for rest := encoded.String(); rest != ""; {
		at := strings.IndexFunc(rest, func(r rune) bool { return r > '~' && plain.Control(r) })
		if at < 0 {
			out.WriteString(rest)
			break
		}
		r, size := utf8.DecodeRuneInString(rest[at:])
		fmt.Fprintf(&out, `%s\u%04x`, rest[:at], r)
		rest = rest[at+size:]
	}
	_, err := io.WriteString(a.stdout, out.String())
	return err
}

// completeItems offers the pool's items to the shell.
func (a *app) completeItems(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var paths []cobra.Completion
	err := a.withPool(readFlags{}, func(pool *standing.Pool) error {
		for _, it := range pool.Items {
			if strings.HasPrefix(it.Path, typed) && plain.Line(it.Path) == it.Path {
				paths = append(paths, it.Path)
			}
		}
		return nil
	})
	if err != nil || paths == nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return paths, cobra.ShellCompDirectiveNoFileComp
}
