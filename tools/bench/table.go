package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// A table gathers results, with a row for each command and a column for each shape.
type table struct{ rows []row }

type row struct {
	command, baseline string
	results           map[string]result
}

func (t *table) add(tr trial, shape string, r result) {
	i := slices.IndexFunc(t.rows, func(r row) bool { return r.command == tr.name })
	if i < 0 {
		i = len(t.rows)
		t.rows = append(t.rows, row{tr.name, tr.baseline.name, map[string]result{}})
	}
	t.rows[i].results[shape] = r
}

// print writes one Markdown table for each group of shapes that has results.
func (t *table) print(out io.Writer) {
	line := func(cells ...string) { fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | ")) }
	fmt.Fprintln(out, "Each cell gives the median time, that as a multiple of the baseline, and the peak memory.")
	for _, group := range groups {
		var shapes []string
		for _, shape := range group {
			if slices.ContainsFunc(t.rows, func(r row) bool { return r.results[shape.Name].wall > 0 }) {
				shapes = append(shapes, shape.Name)
			}
		}
		if shapes == nil {
			continue
		}
		fmt.Fprintln(out)
		line(append([]string{"Command", "Baseline"}, shapes...)...)
		line(slices.Repeat([]string{"---"}, 2+len(shapes))...)
		for _, r := range t.rows {
			cells := []string{r.command, r.baseline}
			for _, shape := range shapes {
				cells = append(cells, r.results[shape].String())
			}
			line(cells...)
		}
	}
}

func (r result) String() string {
	if r.wall == 0 { // the command does not run on this shape
		return ""
	}
	text := fmt.Sprintf("%s, %sx", duration(r.wall), rounded(r.ratio))
	if r.peak > 0 {
		text += fmt.Sprintf(", %d MB", r.peak/1e6)
	}
	return text
}

func duration(d time.Duration) string {
	if d >= time.Second {
		return rounded(d.Seconds()) + " s"
	}
	return rounded(d.Seconds()*1000) + " ms"
}

// rounded keeps two digits, or all that stand before the point.
func rounded(n float64) string {
	switch {
	case n < 1:
		return fmt.Sprintf("%.2f", n)
	case n < 10:
		return fmt.Sprintf("%.1f", n)
	}
	return fmt.Sprintf("%.0f", n)
}
