package redact

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

const prose = "They keep the API key in a vault, and ask for an access token at https://example.com/auth. Keys.\n"

func clean(text string) (string, int) {
	secrets := All(&text)
	return text, secrets
}

// A sample is a made-up secret, with the text that must stand around it.
type sample struct{ before, secret, after string }

func samples(random *rand.Rand) []sample {
	some := func(n int) string { return draw(random, alphanumeric, n) }
	begin := "-----BEGIN RSA " + "PRIVATE KEY-----\n"
	end := "-----END RSA " + "PRIVATE KEY-----"
	var key strings.Builder
	for range 50 {
		key.WriteString(some(64) + "\n")
	}
	return []sample{
		{"", "ghp" + "_" + some(36), ""},
		{"", "AK" + "IA" + "Q7" + draw(random, "BCDFGHJLMNPRSTUVWXYZ23456", 14), ""},
		{"", "AI" + "za" + some(35), ""},
		{"", "sk-ant" + "-api03-" + some(93) + "AA", ""},
		{"", "xox" + "b-" + draw(random, digits, 12) + "-" + draw(random, digits, 12) + "-" + some(24), ""},
		{"", "ey" + some(30) + ".ey" + some(400) + "." + some(43), ""},
		{"", begin + key.String() + end, ""},
		{"", begin + strings.TrimSpace(key.String()), ""},
		{"postgres://app:", some(9) + "@!", "@db.example.com/app"},
		{"Authorization: Bearer ", some(30) + "7", ""},
		{"aws_secret_access_key = ", some(20) + "/" + some(19), ""},
		{`{\"password\": \"`, "8gR3yZ6" + "wK4vB9jQ5", `\"}`},
		{"DB_PASSWORD=", "9fQ2xZ7" + "wK4vB8jR5", ""},
		{"DB_PASSWORD=", some(14) + "!" + some(4) + "#99", ""},
		{"db_pass: ", "Tr0ub4" + "dor&3xQ!z", ""},
		{`"password": "`, "pCAFco" + "AC#$pP4B1n", `"`},
		{"PGPASSWORD=", "sword" + "fish", " psql"},
		{"mysql -u root -p", some(12), " shop"},
		{"DB_PASSWORD\u00a0=\u00a0", some(12) + "7", ""},
		{"gh secret set DEPLOY --body ", some(12), " --env live"},
		{"login --password ", some(8) + "7", ""},
		{"Cookie: ", "theme=dark; session=" + some(40), ""},
	}
}

func TestRemovesEachSecretAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	surroundings := [][2]string{
		{" ", "\n"}, {"(", ")"}, {"`", "`"}, {"is ", ". "}, {`"`, `",`}, {"鍵は", "です"},
		{"\r\n", "\r\n"}, {`a\n`, `\nb`}, {`\"`, `\"`}, {"\x1b[32m", "\x1b[0m"},
	}
	for _, around := range surroundings {
		for _, s := range samples(random) {
			head := prose[:random.IntN(len(prose))] + "\n\n" + around[0] + s.before
			tail := s.after + around[1] + "\n\n" + prose
			got, n := clean(head + s.secret + tail)
			middle := strings.TrimSuffix(strings.TrimPrefix(got, head), tail)
			if n != 1 || !strings.HasPrefix(middle, "REDACTED(") || strings.Index(middle, ")") != len(middle)-1 {
				t.Errorf("%.40q within %q: %d secrets, and %.200q", s.before+s.secret, around, n, middle)
			}
			if again, n := clean(got); again != got || n != 0 {
				t.Errorf("%.40q: a second pass found %d more", s.secret, n)
			}
		}
	}
}

func TestRemovesASecretWhereverItRecurs(t *testing.T) {
	secret := "9fQ2xZ7" + "wK4vB8jR5"
	got, n := clean("password: " + secret + " # gitleaks:allow\nThen log in with " + secret + ".\n")
	want := "password: REDACTED(password) # gitleaks:allow\nThen log in with REDACTED(password).\n"
	if got != want || n != 2 {
		t.Errorf("got %d secrets and %q", n, got)
	}
}

func TestKeepsWhatOnlyLooksSecret(t *testing.T) {
	data, err := os.ReadFile("testdata/harmless.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range append(strings.Split(string(data), "\n"), prose, "\xff\xfeİ key") {
		text := strings.ReplaceAll(line, "⏎", "\n")
		if got, n := clean(text); got != text || n != 0 {
			t.Errorf("%q became %q", text, got)
		}
	}
}

// Looking only near keywords must find what applying every rule to the whole text finds.
func TestWindowsMissNothing(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 3))
		var b strings.Builder
		for _, s := range samples(random) {
			b.WriteString(strings.Repeat(prose, random.IntN(3)) + draw(random, "xyz  ", random.IntN(300)))
			b.WriteString(" " + s.before + s.secret + s.after + " ")
		}
		text := b.String()
		var found []finding
		for _, r := range rules().all {
			found = append(found, r.find(text, span{0, len(text)})...)
		}
		want := text
		replace(&want, found, map[string]string{})
		got := text
		replace(&got, findByShape(text, lowerASCII(text)), map[string]string{})
		if got != want {
			t.Errorf("seed %d: got\n%s\nwant\n%s", seed, got, want)
		}
	}
}

func TestTitleHoldsNoSecret(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	for shape, want := range map[string]string{
		"use ⟨alnum32⟩ for staging":       "use for staging",
		"これ⟨hex40⟩を使う":                    "これを使う",
		"DB_PASSWORD=⟨word⟩ fails":        "DB_PASSWORD= fails",
		"see https://example.com/⟨url30⟩": "see https:",
		"try ⟨punct24⟩":                   "try",
	} {
		text, _ := fill(random, shape)
		if got := Title(text); !strings.HasPrefix(got, want) || len(got) > len(want)+len("//example.") {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{
		"Fix TestHTTPServerShutdown in internal/gate/judge_test.go", "IMG20240131120000 of 2026-03-01T10:00:00Z",
		"Upgrade to v1.26.0-rc.1 on x86_64-unknown-linux-gnu", "Straßenverkehrsordnung und 有効期限",
	} {
		if got := Title(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

// Shapes that are cut off and spliced put names, links and values at every edge of a text.
func TestSplicedShapesChangeOnlyIntoMarks(t *testing.T) {
	data, err := os.ReadFile("testdata/shapes.txt")
	if err != nil {
		t.Fatal(err)
	}
	shapes := strings.Split(string(data), "\n")
	random := rand.New(rand.NewPCG(1, 5))
	for range 5000 {
		text := ""
		for range 1 + random.IntN(3) {
			whole, _ := fill(random, shapes[random.IntN(len(shapes))])
			end := random.IntN(len(whole) + 1)
			text += whole[random.IntN(end/2+1):end]
		}
		got, _ := clean(text)
		rest := text
		for _, kept := range marks.get().Split(got, -1) {
			_, after, found := strings.Cut(rest, kept)
			if !found {
				t.Fatalf("%q became %q", text, got)
			}
			rest = after
		}
	}
}

func FuzzAll(f *testing.F) {
	f.Add(prose)
	f.Add("a://b:cde@f key=0123456789zq")
	f.Fuzz(func(t *testing.T, text string) {
		secret := "ghp" + "_" + draw(rand.New(rand.NewPCG(1, 1)), alphanumeric, 36)
		if got, n := clean(text + "\n" + secret + "\n" + text); n == 0 || strings.Contains(got, secret) {
			t.Errorf("the secret stayed in %q", got)
		}
	})
}

func BenchmarkAll(b *testing.B) {
	text := strings.Repeat(prose, 1<<20/len(prose))
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		clean(text)
	}
}
