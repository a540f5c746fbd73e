// Command poolgit keeps the context of AI agents in Git, behind a gate.
// This package holds flags and printing only.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"poolgit/internal/console"
	"poolgit/internal/heap"
	"poolgit/internal/hook"
	"poolgit/internal/plain"
)

// errFindings ends a command that has printed its findings, with status 1.
var errFindings = exitStatus(1)

// An exitStatus ends a command that has said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	heap.StartLarge()
	ctx := context.Background()
	if hook.Called(os.Args[0]) {
		os.Exit(hook.Main(ctx, os.Args, os.Stdin, os.Stdout, os.Stderr))
	}
	a := &app{ctx: ctx, stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.status(a.root().Execute()))
}

// status prints an error and returns the exit status: 1 if the command was
// refused or has findings, 2 if it could not run.
func (a *app) status(err error) int {
	var status exitStatus
	var refusal interface{ Refused() bool }
	switch {
	case err == nil:
		return 0
	case errors.As(err, &status):
		return int(status)
	}
	fmt.Fprintln(a.stderr, console.StyleFor(a.stderr).Bad("poolgit:"), plain.Error(err, os.Args...))
	if errors.As(err, &refusal) && refusal.Refused() {
		return 1
	}
	return 2
}
