package search

import (
	"strings"
	"testing"
)

// chattyPool holds the words of small talk too, and some of them in titles.
func chattyPool() *corpus {
	filler := strings.Repeat("Nothing to see. ", 200)
	return corpusOf(map[string]Document{
		"queue":   {Body: "The billing queue retries three times, and that is good enough. Do not try again by hand."},
		"release": {Title: "How we release", Body: "Yes, we tag it, push the tag and say thanks. Go ahead."},
		"commits": {Title: "Commit messages", Body: "Revert a bad commit, then continue. Run the tests, then ship."},
		"long":    {Body: filler + "Splendid results came from parseConfig and the scheduler in Lisbon. " + filler},
		"期限":      {Body: "トークンの有効期限は十五分。コミットして、もう一度試して、続けてください。お願いします。"},
	})
}

func TestSmallTalkIsIdle(t *testing.T) {
	dir := t.TempDir()
	for _, prompt := range []string{
		"", "yes, do it", "thanks, that is good", "try again", "ok, go ahead", "continue", "commit this", "why?",
		"no, revert that", "Ship it!", "run it again please", "commit that and push it", "does that work?",
		"splendid", "commit and push",
		"what's next?", "2", "👍", "はい、お願いします", "もう一度試して", "コミットして", "続けてください", "ありがとう",
		"what about giraffes?",
	} {
		if !ask(t, dir, chattyPool(), NewQuery(prompt)).Idle {
			t.Errorf("%q is not idle", prompt)
		}
	}
}

func TestAPromptWithASubjectIsNotIdle(t *testing.T) {
	dir := t.TempDir()
	for _, prompt := range []string{
		"what about billing?", "how do we release?", "how do we release it?", "billing",
		"thanks, now the billing queue",
		"how should I commit this?", "Lisbon?", "fix parseConfig", "move the scheduler to Lisbon", "run the tests",
		"revert the billing commit", "add giraffes", "有効期限は？", "トークンを更新して",
	} {
		if ask(t, dir, chattyPool(), NewQuery(prompt)).Idle {
			t.Errorf("%q is idle", prompt)
		}
	}
}
