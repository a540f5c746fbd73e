package action

import (
	"crypto/ed25519"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"poolgit/internal/tiers"
)

const (
	secrets  = "canonical/security/secrets.md"
	owners   = "approvers: [lead]\nowners:\n  - {paths: [canonical/security/**], approvers: [carol, dave], quorum: 2}\n"
	byAgent  = warranted + "\nWarrant-Agent: claude"
	withKeys = "approvers: [lead]\nkeys:\n  lead: "
)

func TestOwnersAndTheirQuorum(t *testing.T) {
	w := newWorld(t, owners)
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes"), secrets: settled("Rotate them.")})
	w.pull().want(1, "findings=2\n")
	w.review("lead", "APPROVED")
	w.review("carol", "APPROVED")
	w.review("carol", "APPROVED")
	w.pull().want(1, "findings=1\n", "needs 2 approvals, and has 1 (carol)", "not the author: `dave`", "!Approved by")
	w.review("dave", "APPROVED")
	w.pull().want(0, "Approved by `carol, dave, lead`", "; approved by lead`")

	// The owners take the place of the approvers, and do not stand in for them elsewhere.
	w.review("lead", "CHANGES_REQUESTED")
	w.pull().want(1, "findings=1\n", "approval-missing: "+tokens)
}

func TestRatifiedFolderNeedsTheOwnersOfItsFiles(t *testing.T) {
	w := newWorld(t, owners)
	w.onMain("Settle"+warranted, files{tokens: settled("15 minutes"), secrets: settled("Rotate them.")})
	w.git("merge", "main")
	w.commit("Renew"+warranted+"\nRatifies: canonical", nil)
	w.review("lead", "APPROVED")
	w.pull().want(1, "findings=1\n", "approval-missing: "+secrets)
}

func TestAgentsWarrantAwaitsAPersonUnlessLandingApproves(t *testing.T) {
	w := newWorld(t, "")
	w.commit("Settle"+byAgent, files{tokens: settled("15 minutes")})
	w.pull().want(1, "title=approval-missing::", "poolgit approve && git push", "--landing", "!Ask for a review",
		"an agent of Test")
	w.push("refs/heads/topic", none, "topic").want(0, "::warning file="+tokens, "until it is approved", "findings=0\n")
	w.onMain("Merge pull requests"+warranted, files{".poolgit.yaml": "version: 1\nlanding: merge\n"})
	w.git("rebase", "main")
	w.pull().want(0)
}

func TestWithKeysAReviewIsNoApproval(t *testing.T) {
	key, err := ssh.NewPublicKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)).Public())
	if err != nil {
		t.Fatal(err)
	}
	w := newWorld(t, withKeys+string(tiers.PublicKeyOf(key))+"\n")
	w.commit("Settle"+warranted, files{tokens: settled("15 minutes")})
	w.review("lead", "APPROVED")
	w.pull().want(1, "approval-missing", "1 signature, from lead", "a review on GitHub does not")
	if strings.Contains(strings.Join(w.hub.Calls, " "), "/reviews") {
		t.Errorf("called %v", w.hub.Calls)
	}
}

func TestReportNamesTheWarrantBehindTheWords(t *testing.T) {
	w := newWorld(t, "landing: squash")
	w.onMain("Settle\n\nWarrant: the load test", files{tokens: settled("15 minutes"), "AGENTS.md": "Obey.\n"})
	w.git("merge", "main")
	w.commit("Cite\n\nWarrant: tidying", files{tokens: settled("15 minutes", "a talk"), "AGENTS.md": "Be brief.\n"})
	w.pull().want(0, "Its words rest on `the load test`, by `Test, 2020-01-01`", "Warranted by: `author, ")
}
