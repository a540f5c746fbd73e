package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The hook runs on every push to a server, so it links the gate and nothing that
// talks to a network, searches or scans.
func TestHookLinksTheGateAlone(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, "poolgit/internal/gate") {
		t.Fatalf("go list does not show the gate: %v\n%s", err, out)
	}
	barred := []string{
		"net/http", "github.com/google/go-github", "github.com/modelcontextprotocol", "github.com/zricethezav/gitleaks",
		"poolgit/internal/search", "github.com/blevesearch", "modernc.org/sqlite", "database/sql",
		"charm.land", "github.com/charmbracelet",
	}
	for _, pkg := range linked {
		if slices.ContainsFunc(barred, func(prefix string) bool { return strings.HasPrefix(pkg+"/", prefix+"/") }) {
			t.Errorf("poolgit-hook links %s", pkg)
		}
	}
}
