package inspect

import (
	"cmp"
	"fmt"
	"strings"

	"poolgit/internal/item"
	"poolgit/internal/plain"
)

// Mermaid draws the lineage, and what rests on the item, as a flowchart.
func (e *Explanation) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart LR\n")
	ids := map[string]string{}
	node := func(name, note string) string {
		if ids[name] == "" {
			ids[name] = fmt.Sprint("n", len(ids))
			fmt.Fprintf(&b, "  %s[\"%s<br/>%s\"]\n", ids[name], mermaidText(name), note)
		}
		return ids[name]
	}
	node(e.Path, fmt.Sprintf("%s, %s", e.Tier, e.Reliance))
	for _, link := range e.Lineage {
		note := cmp.Or(string(link.Tier), "outside the pool")
		arrow := "-->"
		if link.Removed != "" {
			note += ", removed in " + link.Removed.Short()
		}
		if link.Via == item.KeyReplaces {
			arrow = "-. replaced by .->"
		}
		from := node(link.Name, note)
		fmt.Fprintf(&b, "  %s %s %s\n", from, arrow, ids[link.From])
	}
	for _, d := range e.Dependants {
		to := node(d.Path, string(d.Reason))
		fmt.Fprintf(&b, "  %s --> %s\n", ids[d.Via], to)
	}
	b.WriteString("  style n0 stroke-width:3px\n")
	return b.String()
}

// mermaidText spells as entities all that Mermaid or HTML could take for markup.
func mermaidText(text string) string {
	var b strings.Builder
	for _, r := range plain.Short(text, 100) {
		if strings.ContainsRune("\"#&<>`%;$*\\", r) {
			fmt.Fprintf(&b, "#%d;", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
