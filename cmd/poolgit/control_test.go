//go:build unix

package main

import (
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"poolgit/internal/gittest"
)

func TestControlCharactersNeverReachOutput(t *testing.T) {
	t.Parallel()
	const controls = "\x1b\a\b\r\x7f\u009b\u202e\u2028"
	const odd = "odd" + controls + "\nFORGED"
	quoted := strconv.QuoteToASCII(odd)
	s := newSandbox(t).with("ODD="+odd, "WARRANT=odd"+controls+"x")
	s.sh("git init -q --bare ../server.git; git init -q; git remote add origin ../server.git")
	s.write("docs/"+odd+"/AGENTS.md", "A rule.\n")
	s.sh(`git add -A; git commit -qm Start`)
	keys := []string{
		"title: " + quoted, "tags: " + quoted, "caveats: " + quoted, "invalidated_by: " + quoted,
		"sources: " + strconv.QuoteToASCII("raw/"+odd+".md"),
	}
	faults := []string{
		"valid_until: " + quoted, "scope: {" + quoted + ": a}", "sources: " + strconv.QuoteToASCII("raw/no"+odd),
	}
	s.write("../note.md", gittest.Item("Tokens.", keys...), "../canonical.md", gittest.Item("Tokens last.", keys...),
		"../push.md", gittest.Item("Tokens rotate.", append(keys, "scope: {tags: "+quoted+"}", "watch: "+quoted)...),
		"../faulty.md", gittest.Item("Tokens.", faults...),
		"../policy", "version: 1\nactors: {"+quoted+": {goal: "+quoted+", require: "+quoted+"}}\n")
	const read = `for json in '' --json; do
	poolgit compile tokens $json
	poolgit compile "$ODD" --actor "$ODD" --path "$ODD" --tag "$ODD" $json
	poolgit compile --actor "no$ODD" $json
	poolgit compile --rely "raw/$ODD.md" --grounds "$ODD" $json
	poolgit search tokens $json; poolgit status $json; poolgit check $json; poolgit export --check $json
	for item in raw canonical push absent; do
		poolgit show "$item/$ODD.md" $json; poolgit why "$item/$ODD.md" $json
	done
done; true`
	for _, step := range []struct {
		script string
		status int
	}{
		{`poolgit init --warrant "$ODD" && poolgit hooks install --server ../server.git`, 0},
		{`echo Tokens seen. > "raw/$ODD.md"; cp ../policy .poolgit.yaml
cp ../canonical.md "canonical/$ODD.md"; cp ../push.md "push/$ODD.md"
git add -A; git commit -qm "$ODD"`, 1},
		{`git commit -qm Add -m "Warrant: $WARRANT" && git push -qu origin main`, 0},
		{read, 0},
		{`poolgit export codex --warrant "$ODD"`, 0},
		{`cp ../note.md "../$ODD.md"; poolgit capture "../$ODD.md" --title "$ODD" --commit`, 0},
		{`poolgit capture "absent$ODD"`, 2},
		{`poolgit check "$ODD"`, 2},
		{`poolgit -C "$ODD" status`, 2},
		{`poolgit status "--$ODD"`, 2},
		{`poolgit status --at "$ODD"`, 2},
		{`poolgit promote "raw/$ODD.md" --to provisional`, 0},
		{`poolgit promote --text "$WARRANT" --to push --source "$ODD" --scope "tag=$ODD" \
--invalidated-by "$ODD" --warrant "$ODD"`, 0},
		{`poolgit promote "provisional/$ODD.md" --to canonical --warrant "$ODD" --valid-until 9d`, 1},
		{`echo Short. | poolgit compact "raw/$ODD.md" --into "raw/short$ODD.md" --summary - --warrant "$ODD"`, 0},
		{`echo Cut. > "raw/short$ODD.md"; cp ../faulty.md "canonical/faulty$ODD.md"; ln -s "../raw/$ODD" "push/link$ODD"
git add -A; git commit -q --no-verify -m Slip -m "Warant: $WARRANT"; git push -q`, 1},
		{`git push -q --no-verify`, 1},
		{read, 0},
		{`poolgit ratify "canonical/$ODD.md" --warrant "$ODD"`, 0},
		{`poolgit retract "push/$ODD.md" --warrant "$ODD"`, 0},
		{`git log --format=%B --invert-grep --grep=^Add --grep=^Slip`, 0},
	} {
		r := s.try("sh", "-c", step.script)
		s.says(r, step.status, "")
		for line := range strings.Lines(r.stdout + r.stderr) {
			if strings.ContainsAny(line, controls) || strings.HasPrefix(line, "FORGED") || !utf8.ValidString(line) {
				t.Errorf("%.40q printed %q", step.script, line)
			}
		}
	}
}
