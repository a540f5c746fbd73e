package decision

import (
	"slices"
	"strings"
	"unicode"

	"poolgit/internal/plain"
)

var (
	isoDate    = lazy(`\d{4}[-/]\d\d[-/]\d\d`)
	httpStatus = lazy(`^\W*[1-5]\d\d(?:$|[^\d.-])`)
	struckOut  = lazy(`~~[^~]*~~|(?m:^[-*+ ]*(?:\[ \]|☐).*$)`)
	tickedBox  = lazy(`\[x\]|^:[a-z_]+:`)
	link       = lazy(`\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])`)
	arrow      = lazy(`-+>|=>|→|⇒`)
	choice     = lazy(`[|/]| or `)
	clauseEnd  = lazy(`[,;:()\[\]{}|/、。（）–—]|\.(?: |$)| - | (?:and|but) `)
)

// judge says what the value of a status label means.
func judge(value string) Status {
	status := Status{Stage: Unclear, Text: summary(value)}
	if status.Text == "" || httpStatus().MatchString(value) {
		return Status{}
	}
	lines := entries(value)
	if len(lines) == 0 || isTemplate(lines[0]) {
		return status
	}
	if latest := latestEntry(lines); latest != "" {
		lines = []string{latest}
	}
	status.Stage = stageOf(lines)
	return status
}

// entries returns a value's lines in lower case, without what is struck out, not ticked or left behind by an arrow.
func entries(value string) []string {
	var lines []string
	for line := range strings.Lines(struckOut().ReplaceAllString(plain.Fold(value), "")) {
		line = tickedBox().ReplaceAllString(line, "")
		// A link that leads the line may be the status. The text of any other is another record's title.
		if at := link().FindStringSubmatchIndex(line); at != nil && len(wordsOf(line[:at[0]])) == 0 {
			line = line[at[2]:at[3]] + " " + line[at[1]:]
		}
		line = link().ReplaceAllString(line, " 0 ")
		line = strings.NewReplacer("*", "", "`", "", `"`, "", "_", " ").Replace(line)
		steps := arrow().Split(line, -1)
		if last := steps[len(steps)-1]; leadingStage(last) != Unclear {
			line = last
		}
		if len(wordsOf(line)) > 0 {
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return lines
}

// isTemplate reports whether a line still offers a choice, as in "proposed | accepted".
func isTemplate(line string) bool {
	var stages []Stage
	for _, option := range choice().Split(line, -1) {
		if !strings.ContainsAny(option, "123456789") {
			stages = append(stages, leadingStage(option))
		}
	}
	return slices.Contains(stages, Accepted) && slices.Contains(stages, Open)
}

// latestEntry returns the newest entry of a history in which every status has a date, and otherwise nothing.
func latestEntry(lines []string) string {
	var latest, latestDate string
	dated := 0
	for _, line := range lines {
		if leadingStage(line) == Unclear && !namesSuccessor(line) {
			continue
		}
		date := isoDate().FindString(line)
		if date == "" {
			return ""
		}
		dated++
		if date >= latestDate {
			latest = line
			latestDate = date
		}
	}
	if dated < 2 {
		return ""
	}
	return latest
}

// stageOf follows a status clause by clause. The first must state a stage, and later ones can move it on:
//
//	Proposed, accepted on 9 May       Accepted
//	Accepted (proposed on 1 May)      Accepted, since a date or a name makes "proposed" history
//	Accepted. Option B was rejected   Accepted, since that clause is about something else
//	Accepted, later withdrawn         Ended
func stageOf(lines []string) Stage {
	stage := leadingStage(lines[0])
	for _, line := range lines {
		if namesSuccessor(line) {
			return Ended
		}
		if stage == Unclear {
			continue
		}
		if leadingStage(line) == Accepted && reservation().MatchString(line) {
			return Open
		}
		for _, clause := range clauses(line) {
			stage = advance(stage, clause)
		}
	}
	return stage
}

// advance returns the stage after one more clause.
func advance(stage Stage, clause string) Stage {
	next := clauseStage(clause)
	bare := !strings.Contains(clause, " ")
	switch {
	case stage == Ended || next == Ended:
		return Ended
	case next == Open && bare:
		return Open
	case next == Accepted && (bare || strings.ContainsAny(clause, "123456789")) && !reservation().MatchString(clause):
		return Accepted
	}
	return stage
}

// namesSuccessor reports whether a line says that another record has superseded this one.
func namesSuccessor(line string) bool {
	match := successor().FindStringSubmatch(line)
	if match == nil || strings.Contains(line, "not superseded") {
		return false
	}
	return !strings.HasPrefix(match[1], "this") && (match[1] == "" || match[1] == "0" || namesSomething(match[1]))
}

// clauses cuts a line at its punctuation. Each clause begins with a letter, so a date or an emoji before it goes.
func clauses(line string) []string {
	var found []string
	for _, clause := range clauseEnd().Split(line, -1) {
		clause = strings.TrimLeftFunc(clause, func(c rune) bool { return !unicode.IsLetter(c) })
		if clause != "" {
			found = append(found, strings.TrimSpace(clause))
		}
	}
	return found
}

func leadingStage(line string) Stage {
	all := clauses(line)
	if len(all) == 0 {
		return Unclear
	}
	return clauseStage(all[0])
}

func clauseStage(clause string) Stage {
	match := clausePattern().FindStringSubmatch(clause)
	for group, stage := range []Stage{Open, Accepted, Ended} {
		if match != nil && match[group+1] != "" {
			return stage
		}
	}
	return Unclear
}
