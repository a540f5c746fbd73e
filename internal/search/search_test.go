package search

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"poolgit/internal/proptest"

	"pgregory.net/rapid"
)

// corpus is documents by key. A document's printed form serves as its hash.
type corpus struct {
	keys, hashes []string
	docs         map[string]Document
	loads        atomic.Int64
}

func corpusOf(docs map[string]Document) *corpus {
	c := &corpus{keys: slices.Sorted(maps.Keys(docs)), docs: docs}
	for _, key := range c.keys {
		c.hashes = append(c.hashes, fmt.Sprint(docs[key]))
	}
	return c
}

func (c *corpus) Len() int                        { return len(c.keys) }
func (c *corpus) Identity(i int) (string, string) { return c.keys[i], c.hashes[i] }

func (c *corpus) Document(i int) (Document, error) {
	c.loads.Add(1)
	return c.docs[c.keys[i]], nil
}

func all(int) bool { return true }

func ask(t rapid.TB, dir string, c *corpus, q *Query) *Result {
	t.Helper()
	ix, err := Open(dir, c)
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	result, err := ix.Search(q, all)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func found(t *testing.T, docs map[string]Document, q *Query) string {
	t.Helper()
	c := corpusOf(docs)
	var keys []string
	for _, hit := range ask(t, t.TempDir(), c, q).Hits {
		keys = append(keys, c.keys[hit.Entry])
	}
	return strings.Join(keys, " ")
}

func TestWhatMatches(t *testing.T) {
	for _, c := range []struct {
		query, body string
		want        bool
	}{
		{"deploying", "We deployed it.", true},
		{"refresh token", "call getRefreshToken()", true},
		{"refreshToken", "the refresh_token field", true},
		{"refreshtoken", "REFRESH_TOKEN", true},
		{"server", "an HTTPServer", true},
		{"url", "two URLs", true},
		{"oauth", "OAuth2 or oauth2", true},
		{"cafe", "Cafe\u0301 menu", true},
		{"api", "ＡＰＩの設計", true},
		{"有効期限", "アクセストークンの有効期限は十五分とする。", true},
		{"トークン", "ｱｸｾｽﾄｰｸﾝ", true},
		{"猫", "子猫がいる", true},
		{"猫が好きです", "猫は寝る", true},
		{"数据库", "我们的数据库很慢", true},
		{"토큰", "액세스토큰은 만료된다", true},
		{`"tokens" AND (x* OR NEAR/2 -y^`, "tokens", true},
		{"有効期限はいつですか", "今期の昼食はカレーですか", false},
		{"what is the giraffe", "what is the token", false},
		{"can I use Redis", "use MySQL", false},
		{"use", "use MySQL", true},
		{"Zm9vYmFy7Token2xQ4pLw", "key Zm9vYmFy7Token2xQ4pLw", true},
		{"token", "key Zm9vYmFy7xToken2xQ4pLw", false},
		{"VPCs", "one vpc", true},
		{"cat", "concatenate", false},
		{"", "anything", false},
	} {
		if got := found(t, map[string]Document{"a": {Body: c.body}}, NewQuery(c.query)) == "a"; got != c.want {
			t.Errorf("%q in %q: %v, want %v", c.query, c.body, got, c.want)
		}
	}
}

func TestLookupFallsBackToFunctionWords(t *testing.T) {
	docs := map[string]Document{"a": {Body: "Ask IT."}, "b": {Body: "Ask sales."}}
	if got := found(t, docs, NewLookup("it")); got != "a" {
		t.Errorf("found %q", got)
	}
}

func TestFieldsOutweighTheBody(t *testing.T) {
	for name, doc := range map[string]Document{
		"title":   {Title: "Tokens", Body: "Some words here."},
		"name":    {Name: "auth/tokens", Body: "Some words here."},
		"tags":    {Tags: []string{"tokens"}, Body: "Some words here."},
		"alias":   {Aliases: []string{"Tokens"}, Body: "Some words here."},
		"summary": {Description: "Tokens", Body: "Some words here."},
		"heading": {Body: "# Tokens\n\nSome words here.", Markdown: true},
	} {
		inCode := Document{Body: "```\n# Tokens\n```\nSome words here.", Markdown: true}
		docs := map[string]Document{"body": inCode, name: doc}
		if got := found(t, docs, NewQuery("token")); got != name+" body" {
			t.Errorf("ranked %q", got)
		}
	}
}

func TestATitleCountsInALongText(t *testing.T) {
	filler := strings.Repeat("word ", 500)
	docs := map[string]Document{
		"about":    {Title: "Retries", Body: filler + strings.Repeat("retries ", 20)},
		"mentions": {Title: "Overview", Body: filler + strings.Repeat("retries ", 30)},
	}
	if got := found(t, docs, NewQuery("retries")); got != "about mentions" {
		t.Errorf("ranked %q", got)
	}
}

func TestTheSubjectOutweighsHowItIsAsked(t *testing.T) {
	for query, docs := range map[string]map[string]Document{
		"add billing": {"asking": {Body: "Add it, then add more."}, "subject": {Body: "Ask about billing first."}},
		"期限は何日ですか":    {"asking": {Body: "昼は何時ですか。休みは何日ですか。"}, "subject": {Body: "期限を三日とする。"}},
	} {
		docs["other"] = Document{Body: "Nothing."}
		if got := found(t, docs, NewQuery(query)); !strings.HasPrefix(got, "subject") {
			t.Errorf("%q ranked %q", query, got)
		}
	}
}

func TestAHitLeadsToOtherEntries(t *testing.T) {
	result := &Result{Hits: []Hit{{0, 10}, {1, 8}, {2, 1}}, bodies: make([]uint64, 9)}
	result.Follow([]Lead{{From: Hit{0, 10}, To: []int{2}}, {From: Hit{1, 8}, To: []int{0, 3, 4, 5}}})
	var order []int
	for _, hit := range result.Hits {
		order = append(order, hit.Entry)
	}
	if !slices.Equal(order, []int{0, 2, 1, 3, 4, 5}) || result.Hits[0].Score != 10 || result.Hits[3].Score >= 4 {
		t.Errorf("hits: %v", result.Hits)
	}
}

func TestWordsTogetherRankHigher(t *testing.T) {
	filler := strings.Repeat("word ", 20)
	docs := map[string]Document{
		"apart":    {Body: filler + "thread " + filler + "pool"},
		"together": {Body: filler + filler + "thread pool"},
	}
	if got := found(t, docs, NewQuery("thread pool")); got != "together apart" {
		t.Errorf("ranked %q", got)
	}
}

func TestPhraseMatchesOnlyWhole(t *testing.T) {
	docs := map[string]Document{
		"names": {Body: "See `src/auth/jwtKeys.go`."},
		"other": {Body: "src/web/jwtKeys.go does auth"},
	}
	if got := found(t, docs, NewQuery("", "src/auth/jwtKeys.go")); got != "names" {
		t.Errorf("found %q", got)
	}
}

func TestHiddenEntriesSwayNoScore(t *testing.T) {
	docs := map[string]Document{"a": {Body: "token cache"}, "b": {Body: "cache"}}
	want := ask(t, t.TempDir(), corpusOf(docs), NewQuery("token cache")).Hits
	docs["hidden"] = Document{Body: "token token and more"}
	ix, err := Open(t.TempDir(), corpusOf(docs))
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	got, err := ix.Search(NewQuery("token cache"), func(entry int) bool { return entry < 2 })
	if err != nil || !slices.Equal(got.Hits, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestPassagesAndSnippet(t *testing.T) {
	filler := strings.Repeat("Nothing to see. ", 100)
	body := "# Guide\n\n" + filler + "\n\n## Limits\n\n" + filler + "Tokens expire hourly. " + filler
	result := ask(t, t.TempDir(), corpusOf(map[string]Document{"a": {Body: body}}), NewQuery("expiring token"))
	matching := slices.DeleteFunc(result.Passages(body, true, PassageSize), func(p Passage) bool { return !p.Matches })
	if len(matching) != 1 || matching[0].Heading != "Limits" {
		t.Errorf("matching passages: %+v", matching)
	}
	got := result.Snippet(body, true)
	if !strings.Contains(got, "Tokens expire hourly.") || len(got) > snippetSize+len("…") {
		t.Errorf("snippet: %q", got)
	}
}

func TestAnyTextIsAQueryAndAnyBodyHasPassages(t *testing.T) {
	dir := t.TempDir()
	text := rapid.OneOf(
		rapid.String(),
		rapid.StringMatching(`[aB_1#\n =期あ\x{301}]{0,60}`),
		rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }),
	)
	proptest.Check(t, 100, func(t *rapid.T) {
		query := text.Draw(t, "query")
		body := strings.Repeat(text.Draw(t, "body")+query, rapid.IntRange(1, 80).Draw(t, "times"))
		result := ask(t, dir, corpusOf(map[string]Document{"a": {Body: body, Markdown: true}}), NewQuery(query, query))
		var joined strings.Builder
		for _, p := range result.Passages(body, true, PassageSize) {
			joined.WriteString(body[p.Start:p.End])
		}
		if joined.String() != body || strings.Contains(result.Snippet(body, true), "\n") {
			t.Fatalf("passages %q, snippet %q", joined.String(), result.Snippet(body, true))
		}
	})
}

func TestARareWordOutweighsAReasonThatManyShare(t *testing.T) {
	docs := map[string]Document{"note": {Body: "zebra"}}
	var tied []int
	for i := range 100 {
		docs[fmt.Sprint("page", i)] = Document{Body: "word"}
		if i%10 == 0 {
			tied = append(tied, i+1)
		}
	}
	q := NewQuery("zebra")
	q.Also(tied)
	if got := strings.Fields(found(t, docs, q)); len(got) != 11 || got[0] != "note" {
		t.Errorf("ranked %q", got)
	}
}
