package gate

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/snapshot"
	"poolgit/internal/tiers"
)

// A Signature is one statement of a signed approval, and the commit that brought its file.
// What happens to the file afterwards has no effect.
type Signature struct {
	Commit git.ID
	provenance.Statement
	Signing string // the name of the signed approval
	Key     tiers.PublicKey
	Damage  string // why the file is no approval; Path is then the file's own
}

// An approvalFile is a file that a commit adds to the folder of approvals, or changes there.
type approvalFile struct {
	commit git.ID
	git.File
}

func (s step) approvalFiles() []approvalFile {
	var files []approvalFile
	for _, r := range s.rows {
		if r.now.IsFile() && tiers.Within(r.path, tiers.ApprovalsFolder) && !slices.Contains(r.before, r.now) {
			files = append(files, approvalFile{s.ID, git.File{Path: r.path, Entry: r.now}})
		}
	}
	return files
}

// verifyAll reads the files at once, and checks their signatures on all processors.
func verifyAll(archive snapshot.Reader, files []approvalFile) []Signature {
	ids := make([]git.ID, len(files))
	for i, f := range files {
		ids[i] = f.ID
	}
	byFile := make([][]Signature, len(files))
	var verifying errgroup.Group
	verifying.SetLimit(runtime.GOMAXPROCS(0))
	archive.Blobs(ids, func(i int, data []byte, _ int) {
		data = slices.Clone(data)
		verifying.Go(func() error {
			byFile[i] = files[i].verify(data)
			return nil
		})
	})
	_ = verifying.Wait() // a bad file is recorded as damaged, and is no error
	return slices.Concat(byFile...)
}

func (f approvalFile) verify(data []byte) []Signature {
	approval, err := provenance.VerifyApproval(data)
	if err != nil {
		return []Signature{{Commit: f.commit, Statement: provenance.Statement{Path: f.Path}, Damage: err.Error()}}
	}
	signatures := make([]Signature, len(approval.Statements))
	for i, statement := range approval.Statements {
		signatures[i] = Signature{Commit: f.commit, Statement: statement, Signing: approval.Name, Key: approval.Key}
	}
	return signatures
}

// unusedSignatures returns the signatures for a path that follow an approval, and that no grant has used.
func (l *Ledger) unusedSignatures(path string, follows provenance.StatementID) []Signature {
	log := l.logFor(path)
	return slices.DeleteFunc(slices.Clone(log.signatures[follows]), func(s Signature) bool {
		// One that gives the path other content is used up by that, since nothing follows the same approval again.
		used := func(g Grant) bool { return slices.Contains(g.Signings, s.Signing) && l.counts(g.Commit) }
		return !l.counts(s.Commit) || s.Before == s.After && slices.ContainsFunc(log.grants, used)
	})
}

// grantBy returns the grant that the signatures of one statement amount to, and how many more it needs.
func grantBy(statement provenance.Statement, signatures []Signature, rules Regime) (g Grant, lacking int) {
	g = Grant{Path: statement.Path, Ratifies: statement.Ratifies}
	if statement.Before != statement.After {
		g.Statement = statement.ID()
	}
	for _, s := range signatures {
		if s.Statement == statement {
			g.Signings = append(g.Signings, s.Signing)
			g.Keys = append(g.Keys, s.Key)
		}
	}
	g.Signers, lacking = rules.signers(statement.Path, g.Keys)
	return g, lacking
}

// signedChain returns the longest run of signed approvals that leads from one content of a path to
// another, each following the one before. It reports false if there is none, not even an empty one.
//
// A branch that changed a file twice has two approvals, X to Y and Y to Z. Its squashed commit
// changes X to Z and brings both files, and the two together approve it.
func (l *Ledger) signedChain(
	path string, from, to git.Entry, follows provenance.StatementID, rules Regime,
) ([]Grant, bool) {
	signatures := l.unusedSignatures(path, follows)
	var inPlace, longest []Grant
	tried := map[provenance.Statement]bool{}
	for _, s := range signatures {
		if s.Before != from || tried[s.Statement] {
			continue
		}
		tried[s.Statement] = true
		g, lacking := grantBy(s.Statement, signatures, rules)
		switch {
		case lacking > 0:
		case s.After == from:
			inPlace = append(inPlace, g)
		default:
			rest, arrives := l.signedChain(path, s.After, to, g.Statement, rules)
			if arrives && len(rest) >= len(longest) {
				longest = append([]Grant{g}, rest...)
			}
		}
	}
	return append(inPlace, longest...), longest != nil || from == to
}
