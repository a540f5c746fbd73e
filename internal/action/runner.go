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
	var errors, warnings []annotation
	for _, p := range r.problems {
		var steps []string
		for _, step := range p.advice {
			steps = append(steps, step.text())
			for _, command := range step.lines() {
				steps = append(steps, "    "+command)
			}
		}
		l.print("")
		l.print(p.heading())
		for _, f := range p.findings {
			what := r.describe(f).text()
			l.print("  - " + what)
			message := append([]string{string(f.Rule) + ": " + what}, steps...)
			found := annotation{string(f.Rule), f.Path, f.Line, message}
			if r.stops(f.Rule) {
				errors = append(errors, found)
			} else {
				warnings = append(warnings, found)
			}
		}
		for _, step := range steps {
			l.print("  " + step)
		}
	}
	l.annotate("error", errors...)
	l.annotate("warning", append(warnings, remarks(r.warnings)...)...)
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
	return cmp.Or(
		appendTo(j.outputPath, fmt.Sprintf("findings=%d\ngated=%t\n", r.refusals(), r.gated())),
		appendTo(j.summaryPath, r.markdown(maxSummary)),
	)
}

// writeFailure reports why there is no verdict. It sets no output, so that none reads as a pass.
func (j *job) writeFailure(log runnerLog, err error) {
	j.writeError(log, "poolgit: the gate could not decide, so it refuses", err)
}

func (j *job) writeError(log runnerLog, headline string, err error) {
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
