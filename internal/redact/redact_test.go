package redact

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	prose        = "They keep the API key in a vault, and ask for an access token at https://example.com/auth. Tasks, keys.\n"
)

func draw(random *rand.Rand, alphabet string, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

func clean(text string) (string, int) {
	secrets := All(&text)
	return text, secrets
}

// A sample is a made-up secret, with the text that must stand around it.
type sample struct{ before, secret, after string }

func samples(random *rand.Rand) []sample {
	some := func(n int) string { return draw(random, alphanumeric, n) }
	begin, end := "-----BEGIN RSA "+"PRIVATE KEY-----\n", "-----END RSA "+"PRIVATE KEY-----"
	var key strings.Builder
	for range 50 {
		key.WriteString(some(64) + "\n")
	}
	return []sample{
		{"", "ghp" + "_" + some(36), ""},
		{"", "AK" + "IA" + "Q7" + draw(random, "BCDFGHJLMNPRSTUVWXYZ23456", 14), ""},
		{"", "AI" + "za" + some(35), ""},
		{"", "sk-ant" + "-api03-" + some(93) + "AA", ""},
		{"", "xox" + "b-" + draw(random, "0123456789", 12) + "-" + draw(random, "0123456789", 12) + "-" + some(24), ""},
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
		{"login --password ", some(8) + "7", ""},
		{"Cookie: ", "theme=dark; session=" + some(40), ""},
	}
}

func TestRemovesEachSecretAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, around := range [][2]string{{" ", "\n"}, {"(", ")"}, {"`", "`"}, {"is ", ". "}, {`"`, `",`}, {"鍵は", "です"}, {"\r\n", "\r\n"}, {`a\n`, `\nb`}, {`\"`, `\"`}, {"\x1b[32m", "\x1b[0m"}} {
		for _, s := range samples(random) {
			head := prose[:random.IntN(len(prose))] + "\n\n" + around[0] + s.before
			tail := s.after + around[1] + "\n\n" + prose
			got, n := clean(head + s.secret + tail)
			middle := strings.TrimSuffix(strings.TrimPrefix(got, head), tail)
			if n != 1 || !strings.HasPrefix(middle, "REDACTED(") || strings.Index(middle, ")") != len(middle)-1 {
				t.Errorf("%.40q within %q: %d secrets, and in its place %.200q", s.before+s.secret, around, n, middle)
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
	if want := "password: REDACTED(password) # gitleaks:allow\nThen log in with REDACTED(password).\n"; got != want || n != 2 {
		t.Errorf("got %d secrets and %q", n, got)
	}
}

func TestKeepsWhatOnlyLooksSecret(t *testing.T) {
	for _, text := range []string{
		"", prose, "token: ${{ secrets.GITHUB_TOKEN }}", "postgres://user:password@localhost/db", "https://example.com:8080/a@b",
		"Authorization: Bearer YOUR_ACCESS_TOKEN", "commit 97179c1f30e5583c89ddbff6f13be90a4301a2b3", "primary_key = customer_id_2024",
		"api_key = os.environ.get(name)", "\xff\xfeİ key",
		"password: required", "password = hash2(input)", "password: req.body.password2", "PWD=/srv/app2/current", "DB_PASSWORD=${DB_PASSWORD}",
		"password: <your-password>", "mysql -u root -p shop", "docker run mysql:8 -p 3306:3306", "first_pass = results[0]",
	} {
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
			b.WriteString(strings.Repeat(prose, random.IntN(3)) + draw(random, "xyz  ", random.IntN(300)) + " " + s.before + s.secret + s.after + " ")
		}
		text := b.String()
		var found []finding
		for _, r := range rules().all {
			found = append(found, r.find(unescaped(text), span{0, len(text)})...)
		}
		want := text
		replace(&want, found, map[string]string{})
		if got, _ := clean(text); got != want {
			t.Errorf("seed %d: got\n%s\nwant\n%s", seed, got, want)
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
