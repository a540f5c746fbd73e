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
					entries = append(entries, f.Value)
					entries = append(entries, f.Value.Content...)
				}
			}
		}
	}
	lines := fields.Lines(string(data))
	for _, entry := range slices.Backward(entries) {
		if target, _ := policy.Resolve(PolicyFile, entry.Value); target != from || entry.Line > len(lines) {
			continue
		}
		written := spelling(entry)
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

// spelling returns a value as it stands in its line, or nothing for a style that takes more than one.
func spelling(value *yaml.Node) string {
	switch value.Style {
	case 0:
		return value.Value
	case yaml.SingleQuotedStyle:
		return "'" + value.Value + "'"
	case yaml.DoubleQuotedStyle:
		return `"` + value.Value + `"`
	default:
		return ""
	}
}
