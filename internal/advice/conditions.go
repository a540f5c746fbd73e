package advice

import (
	"fmt"

	"poolgit/internal/claims"
	"poolgit/internal/git"
	"poolgit/internal/item"
)

// Lapse says how a condition has fired. pin is the commit in which the item was last checked.
func Lapse(l claims.Lapse, pin git.ID) string {
	since := "since it was checked in commit " + pin.Short()
	claim, _ := item.ParseClaim(l.Entry) // It is empty for a watch.
	switch l.Kind {
	case claims.FileChanged:
		return fmt.Sprintf("%s has changed %s", l.Path, since)
	case claims.DefinitionChanged:
		return fmt.Sprintf("%s in %s has changed %s", l.Name, l.Path, since)
	case claims.DefinitionGone:
		return fmt.Sprintf("%s has gone from %s %s", l.Name, l.Path, since)
	case claims.ChangedOnTheWay:
		return fmt.Sprintf("%s is not as it was when the item was checked, before commit %s landed it",
			l.Entry, pin.Short())
	case claims.TextGone:
		return fmt.Sprintf("it holds while %s has \"%s\", and that text is not there", claim.Glob, claim.Text)
	case claims.TextFound:
		return fmt.Sprintf("it holds while %s lacks \"%s\", and %s:%d has that text",
			claim.Glob, claim.Text, l.Path, l.Line)
	case claims.FileGone:
		return fmt.Sprintf("it holds while %s, and there is no such file", claim)
	}
	return ""
}

// Weak says why a condition does less than it says.
func Weak(w claims.Weak) string {
	subject := fmt.Sprintf("its watch %s", w.Entry)
	if w.Key == item.KeyHoldsWhile {
		subject = fmt.Sprintf("its condition \"%s\"", w.Entry)
	}
	switch w.Flaw {
	case claims.NoMatch:
		return subject + " matches no file, so it cannot fire"
	case claims.OnlyFree:
		return subject + " matches only raw or provisional files, which never count, so it cannot fire"
	case claims.InSubmodule:
		return fmt.Sprintf("%s leads into the submodule %s, so it cannot fire; watch %[2]s itself", subject, w.Path)
	case claims.Untold:
		return fmt.Sprintf("%s names no definition that can be told in %s, so the whole file is watched",
			subject, w.Path)
	}
	return ""
}
