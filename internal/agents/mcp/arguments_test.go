package mcp

import "testing"

func TestLooseArgumentsAreMended(t *testing.T) {
	for _, c := range []struct{ sent, want string }{
		{`null`, ``},
		{`{"task":"a","paths":null,"budget":null}`, `{"task":"a"}`},
		{`{"paths":"","budget":" ","tags":"null"}`, `{}`},
		{`{"budget":" 500 "}`, `{"budget":500}`},
		{`{"tags":"[\"a\", \"b\"]"}`, `{"tags":["a","b"]}`},
		{`{"paths":"app/[a,b].tsx"}`, `{"paths":["app/[a,b].tsx"]}`},
		{`{"tags":["a",null,1.10]}`, `{"tags":["a","1.10"]}`},
		{`{"tags":"2027"}`, `{"tags":["2027"]}`},
		{`{"task":404}`, `{"task":"404"}`},
		{`"{\"task\":\"a\"}"`, `{"task":"a"}`},
		// A text stays a text, whatever it spells.
		{`{"task":"null"}`, `{"task":"null"}`},
		{`{"task":"[1]"}`, `{"task":"[1]"}`},
		// These are left for validation to refuse.
		{`{"budget":"many"}`, `{"budget":"many"}`},
		{`{"warrant":"trust me"}`, `{"warrant":"trust me"}`},
	} {
		if got := string(mended([]byte(c.sent), schemaOf[compileInput]())); got != c.want {
			t.Errorf("%s became %s, want %s", c.sent, got, c.want)
		}
	}
}
