// Package kit holds what the project's tools share: building the programs, and
// running them where no outside Git configuration reaches.
package kit

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// A Platform is a system and processor to build for.
type Platform struct{ OS, Arch string }

// Host is the platform that the tool runs on.
var Host = Platform{runtime.GOOS, runtime.GOARCH}

// File returns the name of a program's file on the platform.
func (p Platform) File(program string) string {
	if p.OS == "windows" {
		return program + ".exe"
	}
	return program
}

// Root returns the top folder of the checkout that the tool was started in.
func Root() (string, error) {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "poolgit").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("run this inside a checkout of poolgit: %w\n%s", err, out)
	}
	return strings.TrimSpace(string(out)), nil
}

// Build writes poolgit and poolgit-hook to dir as static programs.
// With an empty release they report the one in the source.
func Build(root, dir string, platform Platform, release string) error {
	ldflags := "-s"
	if release != "" {
		ldflags += " -X poolgit/internal/version.release=" + release
	}
	for program, pkg := range map[string]string{"poolgit": "./cmd/poolgit", "poolgit-hook": "./cmd/hook"} {
		out := filepath.Join(dir, platform.File(program))
		cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags", ldflags, "-o", out, pkg)
		cmd.Dir = root
		cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+platform.OS, "GOARCH="+platform.Arch)
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("build %s for %s/%s: %w", program, platform.OS, platform.Arch, err)
		}
	}
	return nil
}

// Programs returns the folder that holds both programs: the given one, or else
// bin/ in the checkout, built afresh.
func Programs(given string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	root, err := Root()
	if err != nil {
		return "", err
	}
	bin := filepath.Join(root, "bin")
	fmt.Fprintln(os.Stderr, "Building poolgit and poolgit-hook in", bin)
	return bin, Build(root, bin, Host, "")
}

// Main runs a tool, and ends the process with its error.
func Main(name string, run func() error) {
	if err := run(); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
		os.Exit(1)
	}
}
