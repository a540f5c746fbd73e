package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The Action compiles this program on every run, so it must not link what only other commands need.
func TestActionLinksLittle(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, "poolgit/internal/gate") {
		t.Fatalf("go list does not show the gate: %v\n%s", err, out)
	}
	barred := []string{
		"github.com/modelcontextprotocol", "github.com/spf13", "poolgit/internal/redact", "poolgit/internal/tokens",
	}
	for _, pkg := range linked {
		if slices.ContainsFunc(barred, func(prefix string) bool { return strings.HasPrefix(pkg+"/", prefix+"/") }) {
			t.Errorf("the Action links %s", pkg)
		}
	}
}
