package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/decision"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// Explain says what brought about an item's reason. It is empty where there is no cause.
func Explain(c *standing.Cause) string {
	if c == nil {
		return ""
	}
	switch c.Kind {
	case standing.NotLanded:
		text := "this version is not on " + cmp.Or(c.Text, "a trunk") + " yet"
		if c.Fault != nil {
			text += ", and would be refused: " + c.Fault.Message
		}
		return text
	case standing.RemovalNotLanded:
		return "its removal is not on " + cmp.Or(c.Text, "a trunk") + " yet"
	case standing.NoTrunk:
		return "there is no trunk to check it against"
	case standing.BeyondShallow:
		return "its warrant lies beyond this shallow clone's history"
	case standing.ChangeUnwarranted:
		return fmt.Sprintf("%s in commit %s, which has no warrant", c.Event, c.Event.Commit.Short())
	case standing.ChangeUnapproved:
		text := c.Request.What + " in commit " + c.Request.Commit.Short()
		if c.Request.Agent != "" {
			text += " by an agent"
		}
		return text + ", which awaits approval"
	case standing.RuleFailed:
		return fmt.Sprintf("%s: %s", c.Fault.Rule, c.Fault.Message)
	case standing.StatusNotAccepted:
		return decision.Status{Text: c.Text, From: c.Path}.Why()
	case standing.DatePassed:
		return "it held until " + c.Text
	case standing.WatchChanged, standing.ClaimFalse:
		return Lapse(*c.Lapse, c.Commit)
	case standing.SourceUnseen:
		return fmt.Sprintf("its source %s was rewritten between the check and commit %s", c.Path, c.Commit.Short())
	case standing.SourceCut:
		return fmt.Sprintf("its source %s was cut: %s", c.Path, c.Loss)
	case standing.SourceWithdrawn:
		return fmt.Sprintf("its source %s was retracted or deleted", c.Path)
	case standing.SourceUnsound:
		return fmt.Sprintf("its source %s is %s", c.Path, c.Reason)
	case standing.SourceDropped:
		return fmt.Sprintf("its source %s was %s when commit %s dropped it", c.Path, c.Reason, c.Commit.Short())
	case standing.OriginChanged:
		return fmt.Sprintf("the pool %s, which it is copied from, has changed it", c.Text)
	case standing.OriginWithdrew:
		return fmt.Sprintf("the pool %s, which it is copied from, has withdrawn it", c.Text)
	case standing.OriginUnsound:
		return fmt.Sprintf("in the pool %s, which it is copied from, its standing is %s", c.Text, c.Reason)
	case standing.OriginUnlisted:
		return fmt.Sprintf("it is marked as a copy from the pool %s, which the policy does not follow into this "+
			"folder; to make it your own, take out its key %s", c.Text, item.KeyFollowed)
	case standing.Contradicts:
		return "it contradicts " + c.Path
	case standing.ContradictedBy:
		return c.Path + " contradicts it"
	}
	return ""
}

// Outline says what a reason means in words that name no file. It is empty for a
// reason whose causes name none either.
func Outline(reason standing.Reason) string {
	switch reason {
	case standing.Unwarranted:
		return "it did not pass the gate"
	case standing.Unapproved:
		return "its latest change awaits approval"
	case standing.Stale:
		return "a file that its conditions name has changed"
	case standing.SourceLapsed:
		return "a source of it has changed or lapsed"
	case standing.Conflict:
		return "another canonical item says otherwise"
	}
	return ""
}

// Scope says where a push item applies, given how a request stands to its scope.
func Scope(scope item.Scope, reason standing.Reason) string {
	switch {
	case !scope.Declared():
		return "applies to no stated scope"
	case reason != standing.InScope:
		return "applies only to " + scope.String()
	case !scope.Always:
		return "applies to " + scope.String()
	}
	return ""
}

// Byline says who gave a warrant and when, and who approved its words if that was not the author alone.
func Byline(w standing.Warrant) string {
	text := plain.Short(w.Author, 60)
	if w.Agent != "" {
		text = "an agent of " + text
	}
	text += ", " + string(w.Date)
	ownWord := w.Agent == "" && slices.Equal(w.ApprovedBy, []string{w.Author})
	if w.ApprovedBy != nil && !ownWord {
		text += "; approved by " + plain.Short(strings.Join(w.ApprovedBy, ", "), 120)
	}
	return text
}
