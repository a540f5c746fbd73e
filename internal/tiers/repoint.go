package tiers

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
)

// RepointRequired returns a policy file in which the actors that require one
// item require another. No other byte changes. It reports false if it cannot do that.
func RepointRequired(data []byte, from, to string) ([]byte, bool) {
	policy, _ := Parse(data)
	var r fields.Reader
	var entries []*yaml.Node
	for _, top := range r.Fields(r.Parse(data), nil) {
		if top.Name != "actors" {
			continue
		}
		for _, actor := range r.Fields(r.Mapping(top), nil) {
			for _, f := range r.Fields(r.Mapping(actor), nil) {
				if f.Name == "require" {
					entries = append(append(entries, f.Value), f.Value.Content...)
				}
			}
		}
	}
	lines := fields.Lines(string(data))
	for _, entry := range slices.Backward(entries) {
		if target, _ := policy.Resolve(PolicyFile, entry.Value); target != from || entry.Line > len(lines) {
			continue
		}
		written := map[yaml.Style]string{0: entry.Value, yaml.SingleQuotedStyle: "'" + entry.Value + "'", yaml.DoubleQuotedStyle: `"` + entry.Value + `"`}[entry.Style]
		line := []rune(lines[entry.Line-1])
		at := min(entry.Column-1, len(line))
		rest, found := strings.CutPrefix(string(line[at:]), written)
		if !found || written == "" {
			return nil, false
		}
		lines[entry.Line-1] = string(line[:at]) + strconv.Quote(to) + rest
	}
	edited := []byte(strings.Join(lines, ""))
	_, problems := Parse(edited)
	return edited, problems == nil
}
