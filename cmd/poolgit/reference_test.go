package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

const referencePage = "../../docs/commands.md"

var updateReference = flag.Bool("update", false, "rewrite docs/commands.md")

func TestReferenceIsCurrent(t *testing.T) {
	want := reference((&app{stdout: io.Discard, stderr: io.Discard}).root())
	if *updateReference {
		if err := os.WriteFile(referencePage, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(referencePage)
	if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Fatal("docs/commands.md is out of date; regenerate it with `go test ./cmd/poolgit -run Reference -update`")
	}
}

// reference renders the help of every command as one page, in the order of `poolgit --help`.
func reference(root *cobra.Command) string {
	root.InitDefaultCompletionCmd()
	var commands []*cobra.Command
	for _, group := range append(root.Groups(), &cobra.Group{}) {
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID {
				commands = append(commands, runnable(cmd)...)
			}
		}
	}
	var page strings.Builder
	page.WriteString("# Commands\n\n")
	page.WriteString("<!-- Generated from the help texts: go test ./cmd/poolgit -run Reference -update -->\n\n")
	page.WriteString("| Command | Does |\n| --- | --- |\n")
	for _, cmd := range commands {
		path := cmd.CommandPath()
		anchor := strings.ReplaceAll(path, " ", "-")
		fmt.Fprintf(&page, "| [`%s`](#%s) | %s |\n", strings.TrimPrefix(path, "poolgit "), anchor, cmd.Short)
	}
	root.InitDefaultVersionFlag()
	for _, cmd := range append([]*cobra.Command{root}, commands...) {
		describe(&page, cmd)
	}
	return page.String()
}

// runnable returns a command, or in place of one that only groups others, those.
func runnable(cmd *cobra.Command) []*cobra.Command {
	if !cmd.IsAvailableCommand() {
		return nil
	}
	if !cmd.HasAvailableSubCommands() || cmd.Name() == "completion" {
		return []*cobra.Command{cmd}
	}
	var leaves []*cobra.Command
	for _, sub := range cmd.Commands() {
		leaves = append(leaves, runnable(sub)...)
	}
	return leaves
}

func describe(page io.Writer, cmd *cobra.Command) {
	help := []string{cmd.UseLine()}
	if cmd.HasAvailableSubCommands() {
		help[0] = cmd.CommandPath() + " COMMAND"
	}
	if cmd.Long != "" {
		help = append(help, strings.TrimSpace(cmd.Long))
	}
	if flags := cmd.NonInheritedFlags(); flags.HasAvailableFlags() {
		help = append(help, "Flags:\n"+strings.TrimRight(flags.FlagUsages(), "\n"))
	}
	if cmd.Example != "" {
		help = append(help, "Examples:\n"+cmd.Example)
	}
	fmt.Fprintf(page, "\n## %s\n\n%s.\n\n```text\n%s\n```\n", cmd.CommandPath(), cmd.Short, strings.Join(help, "\n\n"))
}
