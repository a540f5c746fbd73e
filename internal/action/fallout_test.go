package action

import "testing"

func TestABrokenCitationIsANoticeOnTheChangedLine(t *testing.T) {
	for _, policy := range []string{"landing: merge", "landing: squash"} {
		t.Run(policy, func(t *testing.T) { breakCitations(newWorld(t, policy)) })
	}
}

func breakCitations(w *world) {
	w.onMain("Settle"+warranted, files{
		"lib/auth.go": "package auth\n\nfunc ParseToken(text string) {}\n",
		"lib/old.go":  "package auth\n",
		"AGENTS.md":   "Call `ParseToken`.\nSee `lib/old.go`.\n",
	})
	w.git("merge", "main")
	w.commit("Rename", files{"lib/auth.go": "package auth\n\nfunc ReadToken(text string) {}\n"})
	w.git("rm", "lib/old.go")
	w.commit("Explain", files{"lib/auth.go": "package auth\n\n// It reads.\nfunc ReadToken(text string) {}\n"})
	w.pull().want(0, "::notice file=lib/auth.go,line=4,", "ReadToken", "::notice file=AGENTS.md,line=2,",
		"citations that this breaks", "findings=0\n")
}
