package verbs_test

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"poolgit/internal/commit"
	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/inspect"
	"poolgit/internal/plain"
	"poolgit/internal/proptest"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// TestApprovalHistories plays random histories of people and agents who edit, approve, merge, squash, rebase
// and replay old approvals, while keys come and go. It shows that no line is relied on that no approver
// approved, that the server and a fresh reader agree, and that approved work never meets a dead end.
// For a longer run:
//
//	go test ./internal/verbs -run ApprovalHistories -rapid.checks=300 -rapid.seed=0 -timeout=0
func TestApprovalHistories(t *testing.T) {
	gittest.Isolate(t)
	t.Chdir(t.TempDir())
	proptest.Check(t, 6, func(rt *rapid.T) {
		dir := filepath.Join(t.TempDir(), "work")
		s := newSigners(rt, dir)
		if err := os.Chdir(dir); err != nil { // the hook works where it is started
			rt.Fatal(err)
		}
		if s.flip("keys from the start") {
			s.changeKeys(rt)
			s.landApproved(rt)
		}
		rt.Repeat(map[string]func(*rapid.T){
			"write":         s.write,
			"write again":   s.write,
			"remove":        s.remove,
			"move":          s.move,
			"approve":       func(t *rapid.T) { s.approve(rapid.SampledFrom(people).Draw(t, "approver")) },
			"keys":          s.changeKeys,
			"land":          func(*rapid.T) { s.landAsItIs() },
			"land approved": s.landApproved,
			"replay":        s.replay,
			"catch up":      func(*rapid.T) { s.tryCleanly("merge", "merge", "-m", "Merge", "main") },
			"switch": func(t *rapid.T) {
				s.branch = rapid.SampledFrom(branches).Draw(t, "branch")
				s.Git("checkout", "-q", s.branch)
			},
			"": func(*rapid.T) { s.checkReliedOn() },
		})
	})
}

// The policy lists the keys of ann and bob, and at times that of cat. It never lists eve's.
var people = []string{"ann", "bob", "cat", "eve"}

// signers is a team whose members say what they have approved, apart from what Git records.
type signers struct {
	*team
	shownTo    map[string][]string // by line, who signed an approval that showed it
	byPerson   map[string]bool     // lines that a person wrote or approved without a key
	beforeKeys map[string]bool     // lines that were on the trunk before keys took effect
	keyed      bool                // keys have taken effect on the trunk
}

func newSigners(t *rapid.T, dir string) *signers {
	s := &signers{
		team:    &team{Repo: gittest.Init(t, dir), t: t, branch: branches[0]},
		shownTo: map[string][]string{}, byPerson: map[string]bool{}, beforeKeys: map[string]bool{},
	}
	s.Commit(gittest.Warranted, tiers.PolicyFile, "version: 2\n")
	s.Git("remote", "add", "origin", dir)
	s.moveTrunk()
	s.Git("branch", branches[1])
	s.Git("checkout", "-q", "-b", s.branch)
	return s
}

func (s *signers) moveTrunk() {
	s.Git("update-ref", "refs/heads/main", "HEAD")
	s.Git("update-ref", "refs/remotes/origin/main", "HEAD")
}

func factsIn(text string) []string {
	isOther := func(line string) bool { return !strings.HasPrefix(line, "Fact") }
	return slices.DeleteFunc(strings.Split(text, "\n"), isOther)
}

// write adds an item, or replaces one line of one, as a person or as an agent.
func (s *signers) write(t *rapid.T) {
	name := rapid.SampledFrom([]string{"canonical/a.md", "canonical/b.md", "canonical/owned/c.md"}).Draw(t, "item")
	fresh := s.lines(7)
	text := gittest.Item(fresh)
	if old, err := os.ReadFile(s.File(name)); err == nil {
		fresh = s.lines(1)
		text = strings.Replace(string(old), rapid.SampledFrom(factsIn(string(old))).Draw(t, "line")+"\n", fresh, 1)
	}
	message := gittest.Warranted + "\nWarrant-Agent: test"
	if s.flip("by a person") {
		message = gittest.Warranted
		for _, line := range factsIn(fresh) {
			s.byPerson[line] = true
		}
	}
	s.Commit(message, name, text)
}

func (s *signers) remove(*rapid.T) { s.Commit(gittest.Warranted, s.pick("canonical"), "") }

func (s *signers) move(*rapid.T) {
	name := s.pick("canonical")
	s.Commit(gittest.Warranted, s.name(path.Dir(name)), s.read(name), name, "")
}

func (s *signers) changeKeys(*rapid.T) {
	policy := "version: 2\nowners: [{paths: [canonical/owned/**], quorum: 2}]\nkeys:\n"
	listed := people[:2]
	if s.flip("with cat") {
		listed = people[:3]
	}
	for _, name := range listed {
		policy += "  " + name + ": " + string(gittest.KeyOf(name).Public()) + "\n"
	}
	s.Commit(gittest.Warranted, tiers.PolicyFile, policy)
}

// approve has someone approve all that awaits approval on HEAD, whether or not their key counts.
func (s *signers) approve(person string) {
	w, err := verbs.Begin(s.Repo.Repo, commit.Options{DryRun: true})
	if err != nil {
		s.t.Fatal(err)
	}
	defer w.Close()
	questions, err := w.Questions(nil)
	if err != nil {
		s.t.Fatal(err)
	}
	message := "Approve\n"
	var statements []provenance.Statement
	for _, q := range questions {
		message += "\n" + provenance.Approval{Path: q.Path, Content: q.After, Ratifies: q.Ratifies}.Line()
		statements = append(statements, q.Statement)
		for _, shown := range inspect.Difference(w.Pool.Archive, q.Statement) {
			if !strings.HasPrefix(shown, "- ") {
				s.byPerson[shown[2:]] = true
				s.shownTo[shown[2:]] = plain.Union(s.shownTo[shown[2:]], []string{person})
			}
		}
	}
	if statements != nil {
		s.Commit(message, s.name(tiers.ApprovalsFolder), gittest.KeyOf(person).Approve(statements...))
	}
}

// prepareLanding leaves HEAD at what the branch would put on the trunk, and reports whether Git could do that.
func (s *signers) prepareLanding() bool {
	how := rapid.SampledFrom([]string{"merge", "squash", "rebase"}).Draw(s.t, "landing")
	if how == "rebase" {
		s.Git("checkout", "-q", "--detach")
		return s.tryCleanly("rebase", "rebase", "main")
	}
	s.Git("checkout", "-q", "--detach", "main")
	if how == "merge" {
		return s.tryCleanly("merge", "merge", "--no-ff", "-m", "Merge", s.branch)
	}
	if !s.tryCleanly("merge", "merge", "--squash", s.branch) {
		return false
	}
	s.Git("commit", "-q", "--allow-empty", "--allow-empty-message", "--no-edit")
	return true
}

// offer asks the server about HEAD, shows that a fresh reader agrees, and lands it if it is accepted.
func (s *signers) offer() (accepted bool, said string) {
	accepted, said = s.server(s.rev("main"), s.rev("HEAD"))
	if strings.Contains(said, "warrant-missing") { // Git has carried an edit across a move
		return false, said
	}
	repo := git.At(context.Background(), s.Dir)
	repo.IDLength = s.IDLength
	pool, err := standing.Open(repo, standing.Options{At: "HEAD"})
	if err != nil {
		s.t.Fatal(err)
	}
	defer pool.Close()
	if waiting := pool.AwaitingApproval(); accepted != (len(waiting) == 0) {
		s.t.Fatalf("a fresh reader finds %v waiting, and the server says:\n%s", waiting, said)
	}
	if accepted {
		s.noteLanded(pool)
		s.moveTrunk()
		s.Git("checkout", "-q", "-B", s.branch)
	}
	return accepted, said
}

// noteLanded records the lines that need no signature, since the push that brings in the keys has them.
func (s *signers) noteLanded(pool *standing.Pool) {
	if !s.keyed {
		out, _ := s.Run("grep", "-h", "^Fact", "HEAD") // it fails where nothing matches
		for _, line := range factsIn(out) {
			s.beforeKeys[line] = true
		}
	}
	s.keyed = s.keyed || pool.Policy.Signed()
}

func (s *signers) landAsItIs() {
	if s.prepareLanding() {
		s.offer()
	}
	s.Git("checkout", "-q", s.branch)
}

// landApproved shows that whatever is refused for want of an approval lands once the approvers have given it.
func (s *signers) landApproved(*rapid.T) {
	defer s.Git("checkout", "-q", s.branch)
	onTrunk := s.Git("merge-base", "main", "HEAD") == s.rev("main")
	for _, person := range people[:2] {
		s.approve(person)
	}
	linear := s.Git("rev-list", "--merges", "main..") == ""
	samePolicy := s.Git("log", "main..", "--", tiers.PolicyFile) == ""
	if !s.prepareLanding() {
		return
	}
	accepted, said := s.offer()
	if !accepted && onTrunk && linear && samePolicy {
		s.t.Fatalf("an approved branch did not survive its landing:\n%s", said)
	}
	if accepted || strings.Contains(said, "warrant-missing") {
		return
	}
	for _, person := range people[:2] {
		s.approve(person)
	}
	accepted, said = s.offer()
	if !accepted {
		s.t.Fatalf("approved work is still refused:\n%s", said)
	}
}

// replay puts back an item and all the approvals as an earlier trunk had them. With keys that must be refused.
func (s *signers) replay(t *rapid.T) {
	earlier := rapid.SampledFrom(strings.Fields(s.Git("rev-list", "--topo-order", "main"))).Draw(t, "earlier")
	changed := strings.Fields(s.Git("diff", "--name-only", "--no-renames", "--diff-filter=DM",
		earlier, "main", "--", "canonical"))
	if !s.keyed || len(changed) == 0 {
		t.Skip("there is nothing to restore")
	}
	defer s.Git("checkout", "-q", s.branch)
	s.Git("checkout", "-q", "--detach", "main")
	s.Git("checkout", "-q", earlier, "--", changed[0])
	for file := range strings.FieldsSeq(s.Git("ls-files", tiers.ApprovalsFolder)) {
		s.Write(s.name(tiers.ApprovalsFolder), s.read(file))
	}
	s.Commit(gittest.Warranted)
	if accepted, _ := s.offer(); accepted {
		t.Fatalf("copied approvals restored %s as %s had it", changed[0], earlier)
	}
}

// checkReliedOn shows that enough approvers have approved each line that is relied on.
func (s *signers) checkReliedOn() {
	pool, err := standing.Open(s.Repo.Repo, standing.Options{})
	if err != nil {
		s.t.Fatal(err)
	}
	defer pool.Close()
	for _, it := range pool.Items {
		if it.Origin != standing.FromTrunk {
			continue
		}
		text, err := pool.Text(it)
		if err != nil || it.Reason != standing.Warranted {
			s.t.Fatalf("the server accepted %s, which is %s (%v)", it.Path, it.Reason, err)
		}
		quorum := 1 + strings.Count(it.Path, "/owned/")
		for _, line := range factsIn(string(text)) {
			isEve := func(name string) bool { return name == "eve" }
			approvers := slices.DeleteFunc(slices.Clone(s.shownTo[line]), isEve)
			if len(approvers) < quorum && (!s.beforeKeys[line] || !s.byPerson[line]) {
				s.t.Fatalf("%s is relied on, but its line %q was approved by %v alone", it.Path, line, approvers)
			}
		}
	}
}
