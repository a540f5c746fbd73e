package redact

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const (
	lowerCase    = "abcdefghijklmnopqrstuvwxyz"
	upperCase    = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits       = "0123456789"
	alphanumeric = upperCase + lowerCase + digits
)

var alphabets = map[string]string{
	"alnum": alphanumeric,
	"url":   alphanumeric + "-_",
	"base":  alphanumeric + "+/",
	"punct": alphanumeric + "!#$%&()*+,-.:;<=>?@[]^_{|}~",
	"hex":   digits + "abcdef",
	"lower": lowerCase,
	"upper": upperCase + digits,
	"digit": digits,
}

var (
	slot         = regexp.MustCompile(`⟨([a-z]+)(\d*)⟩`)
	markedSecret = regexp.MustCompile(`«([^»]*)»`)
)

func draw(random *rand.Rand, alphabet string, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

func drawSlot(random *rand.Rand, kind string, n int) string {
	words := strings.Fields("walnut harbour tiger velvet orbit maple falcon pepperoni glacier banjo sunshine dragon")
	word := words[random.IntN(len(words))]
	switch kind {
	case "private":
		return "PRIVATE KEY"
	case "word":
		return word
	case "human":
		number := draw(random, digits, 1+random.IntN(4))
		symbol := draw(random, "!#$*", 1)
		capital := strings.ToUpper(word[:1]) + word[1:]
		return []string{word + number, capital + number + symbol, capital + symbol + number}[random.IntN(3)]
	case "uuid":
		hex := draw(random, alphabets["hex"], 32)
		return strings.Join([]string{hex[:8], hex[8:12], hex[12:16], hex[16:20], hex[20:]}, "-")
	}
	return draw(random, alphabets[kind], n)
}

// fill makes a text from a shape, and returns it with its secrets. In a shape, ⟨hex32⟩ is a random value,
// «these marks» surround a secret, ⏎ is a line end and ␛ is the escape character.
func fill(random *rand.Rand, shape string) (text string, secrets []string) {
	text = slot.ReplaceAllStringFunc(shape, func(match string) string {
		parts := slot.FindStringSubmatch(match)
		n, _ := strconv.Atoi(parts[2])
		return drawSlot(random, parts[1], n)
	})
	for _, match := range markedSecret.FindAllStringSubmatch(text, -1) {
		secrets = append(secrets, match[1])
	}
	return strings.NewReplacer("«", "", "»", "", "⏎", "\n", "␛", "\x1b").Replace(text), secrets
}

// leaks reports whether a secret, or any eight characters in a row of it, are left.
func leaks(text string, secrets []string) bool {
	for _, secret := range secrets {
		size := min(len(secret), 8)
		for i := range len(secret) - size + 1 {
			if strings.Contains(text, secret[i:i+size]) {
				return true
			}
		}
	}
	return false
}

// caughtShapes returns how many shapes of a file lose their secrets in at least 95% of the draws.
func caughtShapes(t *testing.T, file string) (caught, all int) {
	t.Helper()
	const draws = 40
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for line := range strings.Lines(string(data)) {
		var leaked []string
		for range draws {
			text, secrets := fill(random, strings.TrimSpace(line))
			if got, _ := clean("Some words.\n\n" + text + "\n\nMore words.\n"); leaks(got, secrets) {
				leaked = append(leaked, text)
			}
		}
		all++
		if len(leaked) <= draws/20 {
			caught++
		} else {
			t.Logf("%d of %d leak, such as %q", len(leaked), draws, leaked[0])
		}
	}
	t.Logf("%s: %d of %d shapes are caught", file, caught, all)
	return caught, all
}

func TestEverydayShapes(t *testing.T) {
	// A few shapes have values too short, or a place too vague, to be told from other text every time.
	if caught, all := caughtShapes(t, "testdata/shapes.txt"); 100*caught < 98*all {
		t.Errorf("%d shapes leak", all-caught)
	}
}

func TestShapesWithCRLFAndInJSON(t *testing.T) {
	data, err := os.ReadFile("testdata/shapes.txt")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 6))
	for line := range strings.Lines(string(data)) {
		text, secrets := fill(random, line)
		if got, _ := clean(text); leaks(got, secrets) {
			continue // TestEverydayShapes counts these
		}
		if got, _ := clean(strings.ReplaceAll(text, "\n", "\r\n")); leaks(got, secrets) {
			t.Errorf("with CRLF: %q", got)
		}
		encoded, err := json.Marshal(map[string]string{"output": text})
		if err != nil {
			t.Fatal(err)
		}
		got, _ := clean(string(encoded))
		var decoded map[string]string
		if err := json.Unmarshal([]byte(got), &decoded); err != nil || leaks(decoded["output"], secrets) {
			t.Errorf("in JSON: %s (%v)", got, err)
		}
	}
}

// The rules are not tuned to these shapes, so that they measure what happens to new ones.
func TestHeldOutShapes(t *testing.T) {
	if caught, all := caughtShapes(t, "testdata/shapes-held-out.txt"); 10*caught < 9*all {
		t.Errorf("only %d of %d shapes are caught", caught, all)
	}
}
