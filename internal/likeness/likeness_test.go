package likeness

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/item"
	"poolgit/internal/proptest"
)

func TestLabelledPairs(t *testing.T) {
	t.Run("tuned", func(t *testing.T) { checkPairs(t, "testdata/pairs.txt", 0.75, 0.9) })
	t.Run("held out", func(t *testing.T) { checkPairs(t, "testdata/held-out.txt", 0.4, 0.7) })
}

// checkPairs fails unless that share of each label is found, and that share of the guesses is right.
func checkPairs(t *testing.T, file string, leastFound, leastRight float64) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var reader Reader
	labelled := map[string]int{}
	flagged := map[string]int{}
	right := map[string]int{}
	for line := range strings.Lines(string(data)) {
		parts := strings.Split(strings.TrimSpace(line), " | ")
		if len(parts) != 3 {
			continue
		}
		guess := "compatible"
		if r := Compare(reader.Read(parts[1]), reader.Read(parts[2])); r&Opposed != 0 {
			guess = "conflict"
			if Screen([][]string{parts[1:2], parts[2:]})[0] == nil {
				t.Errorf("a slice would not warn of: %s", line)
			}
		} else if r&Same != 0 {
			guess = "same"
		}
		labelled[parts[0]]++
		flagged[guess]++
		if guess == parts[0] {
			right[guess]++
		} else {
			t.Logf("taken for %s: %s", guess, line)
		}
	}
	for _, label := range []string{"conflict", "same"} {
		t.Logf("%s: %d of %d found, with %d flags", label, right[label], labelled[label], flagged[label])
		hits := float64(right[label])
		if hits < leastFound*float64(labelled[label]) || hits < leastRight*float64(flagged[label]) {
			t.Errorf("%s: too few are found, or too many flags are wrong", label)
		}
	}
}

func TestSentences(t *testing.T) {
	text := "---\ntitle: T\n---\n# A heading\n\nSee [the guide](a.md), e.g. for `a. b`. It is\r\n**short.** Yes.\n\n" +
		"```\nNo code.\n```\n\n| no | table |\n\n- 一つ。二つ。\n"
	want := []string{"See the guide, e.g. for `a. b`.", "It is **short.**", "Yes.", "一つ。", "二つ。"}
	if got := Sentences(item.Parse("a.md", []byte(text))); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestComparisonIsSymmetric(t *testing.T) {
	words := strings.Fields("never not forbidden if unless so , ; ( ) : in before after 3 two days monday" +
		" use cache token deploy tests red ない 本番 。 ` \xff 1.2- . ?")
	sentence := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(words), 0, 10), func(list []string) string {
		return strings.Join(list, " ")
	})
	proptest.Check(t, 2000, func(t *rapid.T) {
		var reader Reader
		text := sentence.Draw(t, "a")
		split(nil, text)
		a := reader.Read(text)
		b := reader.Read(text + " " + sentence.Draw(t, "more"))
		if Compare(a, b)&^Covers != Compare(b, a)&^Covers {
			t.Fatalf("%b one way, %b the other", Compare(a, b), Compare(b, a))
		}
		if Compare(a, b) != 0 && !mayBeAlike(outlineOf(a), outlineOf(b)) {
			t.Fatal("their outlines rule out two statements that are alike")
		}
		if Compare(a, a)&Opposed != 0 {
			t.Fatal("a statement is opposed to itself")
		}
	})
}

func TestPairsGrowLinearly(t *testing.T) {
	var reader Reader
	statements := []Statement{reader.Read("Never edit recorded cassettes by hand.")}
	const copies = 2000
	for i := range copies {
		statements = append(statements, reader.Read(fmt.Sprintf("The nightly build %d passed all checks.", i)))
	}
	statements = append(statements, reader.Read("Edit the recorded cassettes by hand."))
	looks := 0
	pairs := Pairs(statements, func(statement int) int {
		looks++
		return statement
	})
	if !slices.Contains(pairs, Pair{0, copies + 1, Denial}) {
		t.Error("the contradiction was not found")
	}
	if looks > 4*window*copies {
		t.Errorf("%d looks at %d statements", looks, len(statements))
	}
}
