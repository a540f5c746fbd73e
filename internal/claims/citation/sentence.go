package citation

import (
	"slices"
	"strings"
)

// forbids reports whether a sentence warns against a name. When the last use of another project's
// function goes, a rule against using it has been followed, not outdated.
func forbids(sentence, name string) bool {
	return containsAny(leadIn(sentence, name), " never ", " not ", " don t ", " avoid ", " no ", " instead of ",
		" rather than ", " over ")
}

// callsFormer reports whether a sentence gives a name as one that something used to have.
func callsFormer(sentence, name string) bool {
	return containsAny(leadIn(sentence, name), " formerly ", " previously ", " was named ", " was called ",
		" used to be ")
}

// illustrates reports whether a sentence gives examples.
func illustrates(sentence string) bool {
	return containsAny(sentence, " like ", " example ", " e g ", " such as ", " naming ")
}

// leadIn returns the few words that come before a name in its sentence.
func leadIn(sentence, name string) string {
	lead, _, found := strings.Cut(sentence, wordsOf(name))
	if !found {
		return ""
	}
	words := strings.Fields(lead)
	return " " + strings.Join(words[max(0, len(words)-5):], " ") + " "
}

// recounts reports whether a sentence may be saying that something is gone.
func recounts(sentence string) bool {
	return containsAny(sentence, " removed ", " deleted ", " renamed ", " replaced ", " replaces ", " moved ",
		" dropped ", " retired ", " gone ", " former ", " formerly ", " previously ", " no longer ", " used to ",
		" was ", " were ", " old ", " legacy ", " deprecated ")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// leastRole returns what the code must do with a name before it is taken for the one that is cited.
// An ordinary word may be there by chance, and a name amid others is often another program's.
func (s *suspect) leastRole() role {
	least := declared
	for _, m := range s.mentions {
		switch {
		case !distinctive(s.name) || forbids(m.sentence, s.name):
		case strings.Contains(m.span, " --"): // It is an argument of a command.
		case strings.Contains(m.span, " "):
			least = min(least, set)
		default:
			least = used
		}
	}
	return least
}
