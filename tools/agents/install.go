package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// install puts the pinned packages in their folder, unless just those are there. It runs none of their scripts, so
// that nothing of theirs runs outside the namespaces.
func install(o options) error {
	var packages []string
	for _, p := range programs() {
		packages = append(packages, p.npm+"@"+p.version)
	}
	wanted := strings.Join(packages, " ")
	record := filepath.Join(o.packages, "packages")
	if present, err := os.ReadFile(record); err == nil && string(present) == wanted {
		return nil
	}
	if err := os.RemoveAll(filepath.Join(o.packages, "node_modules")); err != nil {
		return err
	}
	node := filepath.Join(o.node, "bin")
	args := []string{"install", "--prefix", o.packages, "--ignore-scripts", "--no-audit", "--no-fund", "--no-save"}
	npm := exec.Command(filepath.Join(node, "npm"), append(args, packages...)...)
	npm.Env = append(os.Environ(), "PATH="+node+string(os.PathListSeparator)+os.Getenv("PATH"))
	if out, err := npm.CombinedOutput(); err != nil {
		return fmt.Errorf("npm install: %w\n%s", err, out)
	}
	return os.WriteFile(record, []byte(wanted), 0o666)
}
