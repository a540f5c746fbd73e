package main

import (
	"context"
	"errors"
	"net"
	"os"
	"os/exec"
	"time"
)

// A run has three stages, each a process of this program. The first installs the agents. The second starts in new
// namespaces, and prepares them as root. The third has no privileges, and runs the model and the agent.
const (
	stageEnter = "enter"
	stageTalk  = "talk"
)

// The folders of a run, which the second stage makes.
const (
	nodeFolder     = "node"
	packagesFolder = "packages"
	binFolder      = "bin"
)

// storyLimit ends a run that hangs, with all that it started.
const storyLimit = 10 * time.Minute

// isolate runs the second stage, with a network, process table and mounts of its own.
func isolate(o options, name, dir string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), storyLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "unshare", "-npf", "--kill-child", "--mount-proc",
		self, "-stage", stageEnter, "-node", o.node, "-packages", o.packages, "-bin", o.bin, name, dir)
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	return cmd.Run()
}

// checkIsolated refuses to start an agent as root, or where it could reach anything but loopback.
func checkIsolated() error {
	if os.Geteuid() == 0 {
		return errors.New("an agent must not run as root")
	}
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, found := range interfaces {
		if found.Flags&net.FlagUp != 0 && found.Flags&net.FlagLoopback == 0 {
			return errors.New("an agent must have no network but loopback, and here it has " + found.Name)
		}
	}
	return nil
}
