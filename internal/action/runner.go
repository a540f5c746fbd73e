package action

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"poolgit/internal/plain"
)

// What the runner shows of one step's annotations.
const (
	maxAnnotations      = 10 // of each level
	maxAnnotationLength = 4000
)

// A runnerLog is the step's output, which the runner searches for commands.
type runnerLog struct{ w io.Writer }

// An annotation is a message that GitHub shows on a file, or with no path, on the run.
type annotation struct {
	title, path string
	line        int
	message     []string // its lines
}

// print writes a line that begins with our own words. The runner also takes "##[" for a command, anywhere.
func (l runnerLog) print(line string) {
	fmt.Fprintln(l.w, strings.ReplaceAll(plain.Line(line), "##[", "## ["))
}

func (l runnerLog) annotate(level string, annotations ...annotation) {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, a := range annotations[:min(len(annotations), maxAnnotations)] {
		properties := "title=" + property.Replace(a.title)
		if a.path != "" && a.path != "." {
			properties = fmt.Sprintf("file=%s,line=%d,%s", property.Replace(a.path), max(a.line, 1), properties)
		}
		message := []rune(strings.Join(a.message, "\n"))
		message = message[:min(len(message), maxAnnotationLength)]
		l.print("::" + level + " " + properties + "::" + data.Replace(string(message)))
	}
}

func (l runnerLog) report(r *report) {
	l.print(r.headline())
	var found []annotation
	for _, p := range r.problems {
		var steps []string
		for _, step := range p.advice {
			steps = append(steps, step.text())
			if step.command != "" {
				steps = append(steps, "    "+plain.Line(step.command))
			}
		}
		l.print("")
		l.print(fmt.Sprintf("%s: %s", p.rule, p.meaning))
		for _, f := range p.findings {
			what := r.describe(f).text()
			l.print("  - " + what)
			message := append([]string{string(f.Rule) + ": " + what}, steps...)
			found = append(found, annotation{string(f.Rule), f.Path, f.Line, message})
		}
		for _, step := range steps {
			l.print("  " + step)
		}
	}
	warnings := remarks(r.warnings)
	if r.advisory {
		warnings = append(found, warnings...)
		found = nil
	}
	l.annotate("error", found...)
	l.annotate("warning", warnings...)
	l.annotate("notice", r.notices()...)
}

func remarks(notes []note) []annotation {
	annotations := make([]annotation, len(notes))
	for i, n := range notes {
		annotations[i] = annotation{title: "poolgit", path: n.path, message: []string{n.withPath().text()}}
	}
	return annotations
}

// writeResults sets the step's outputs and its summary.
func (j *job) writeResults(r *report) error {
	findings := len(r.findings)
	if r.advisory {
		findings = 0
	}
	return cmp.Or(
		appendTo(j.outputPath, fmt.Sprintf("findings=%d\ngated=%t\n", findings, r.gated())),
		appendTo(j.summaryPath, r.markdown(maxSummary)),
	)
}

// writeFailure reports why there is no verdict. It sets no output, so that none reads as a pass.
func (j *job) writeFailure(log runnerLog, err error) {
	const headline = "poolgit: the gate could not decide, so it refuses"
	cause := strings.Join(strings.Fields(err.Error()), " ")
	if j.token != "" {
		cause = strings.ReplaceAll(cause, j.token, "***")
	}
	log.annotate("error", annotation{title: "poolgit", message: []string{say(headline+": %s", cause).text()}})
	_ = appendTo(j.summaryPath, say("## "+headline+"\n\n%s\n", cause).markdown()) // the log has the cause
}

// appendTo adds to one of the runner's files, if it names one.
func appendTo(path, text string) error {
	if path == "" {
		return nil
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("report to the runner: %w", err)
	}
	_, err = f.WriteString(text)
	return cmp.Or(err, f.Close())
}
