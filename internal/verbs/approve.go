package verbs

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"poolgit/internal/advice"
	"poolgit/internal/commit"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/history"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A Question is one thing that a person is asked to approve.
type Question struct {
	gate.Awaited
	Grounds  []string // of the commits that ask for it
	Squashed bool     // it is what the branch would ask for as one squashed commit
}

// Questions returns what awaits approval on HEAD at the named paths, or with none named, anywhere.
func (w *Writer) Questions(names []string) ([]Question, error) {
	if w.Pool.Head == "" {
		return nil, nil
	}
	in, err := w.unlanded()
	if err != nil {
		return nil, err
	}
	questions, err := w.ask(in, false)
	if err != nil {
		return nil, err
	}
	isMerge := func(c git.Commit) bool { return len(c.Parents) > 1 }
	squashes := w.Policy.Landing == tiers.LandBySquash && w.Policy.Signed()
	maySquashMerges := w.Policy.Landing == tiers.LandByPush && slices.ContainsFunc(in.Commits, isMerge)
	if questions != nil || squashes || maySquashMerges {
		squashed, err := w.askAsSquashed(in, questions)
		if err != nil {
			return nil, err
		}
		questions = append(questions, squashed...)
	}
	return w.named(questions, names)
}

// unlanded returns the commits that HEAD has and the upstream trunk lacks.
func (w *Writer) unlanded() (gate.Input, error) {
	archive := w.Pool.Archive
	trunk := w.Pool.Trunk
	in := gate.Input{Tip: w.Pool.Head, Trunk: trunk.Upstream, Approvals: gate.WithoutLanding, Audit: true}
	if trunk.Upstream == "" && w.Policy.Landing != tiers.LandByPush && !w.Policy.Signed() {
		in.Trunk = trunk.Local // what is there has landed
	}
	selection := git.Selection{Tip: in.Tip, Not: []git.ID{in.Trunk}}
	in.Commits = archive.OnlyNew(selection, archive.History(selection))
	branch, err := w.Repo.Branch()
	in.Lands = branch == trunk.Name && len(in.Commits) > 0
	return in, err
}

func (w *Writer) ask(in gate.Input, squashed bool) ([]Question, error) {
	verdict, err := history.Judge(w.Pool.Archive, in)
	if err != nil {
		return nil, err
	}
	var questions []Question
	for _, a := range verdict.Awaited {
		q := Question{Awaited: a, Squashed: squashed}
		if squashed {
			q.Awaited = verdict.Whole.AsOneCommit(a)
		}
		for _, id := range a.Commits {
			q.Grounds = append(q.Grounds, cmp.Or(verdict.Whole.Warrants[id].Grounds, "(no warrant)"))
		}
		q.Grounds = plain.Union(q.Grounds)
		questions = append(questions, q)
	}
	return questions, nil
}

// askAsSquashed returns what more the branch would ask for as one commit. Approvals that follow
// one another need nothing more, but a merge from the trunk, for one, breaks their line.
func (w *Writer) askAsSquashed(in gate.Input, asked []Question) ([]Question, error) {
	archive := w.Pool.Archive
	if in.Lands || in.Trunk == "" || len(in.Commits) < 2 {
		return nil, nil
	}
	bases := archive.MergeBases(in.Tip, in.Trunk)
	if len(bases) == 0 {
		return nil, nil
	}
	message := "Squash"
	merges := false
	for _, c := range in.Commits {
		message += "\n\n* " + c.Message
		merges = merges || len(c.Parents) > 1
	}
	squash := archive.DraftCommit(archive.TreeOf(in.Tip), message, bases[0])
	in.Tip = squash.ID
	in.Commits = []git.Commit{squash}
	questions, err := w.ask(in, true)
	return slices.DeleteFunc(questions, func(q Question) bool {
		followsOn := q.Lacking == 0 || !merges && w.Policy.Place(q.Path).Gated()
		return slices.ContainsFunc(asked, func(own Question) bool {
			ratifiesEnough := own.Ratifies || !q.Ratifies
			return own.Statement == q.Statement || own.Path == q.Path && followsOn && ratifiesEnough
		})
	}), err
}

// named keeps the questions about the paths that the user named. A folder stands for all in it.
func (w *Writer) named(questions []Question, names []string) ([]Question, error) {
	if len(names) == 0 {
		return questions, nil
	}
	wanted := tiers.PathSet{}
	var awaiting []string
	for _, q := range questions {
		awaiting = append(awaiting, q.Path)
	}
	for _, name := range names {
		spellings := w.Pool.Spellings(name)
		at := slices.IndexFunc(spellings, func(spelling string) bool {
			return slices.ContainsFunc(awaiting, tiers.NewPathSet(spelling).Covers)
		})
		if at < 0 {
			suggestion := plain.Suggest(name, awaiting, 1)
			return nil, commit.Refuse("nothing awaits approval at %s%s", plain.Line(name), suggestion)
		}
		wanted.Add(spellings[at])
	}
	return slices.DeleteFunc(questions, func(q Question) bool { return !wanted.Covers(q.Path) }), nil
}

// Answerable parts the questions into those that the user can approve, and those that need another's key.
func (w *Writer) Answerable(questions []Question) (own, others []Question, err error) {
	signingKey := sync.OnceValues(w.Repo.SigningKey)
	for _, q := range questions {
		if q.Lacking == 0 {
			own = append(own, q)
			continue
		}
		key, err := signingKey()
		if err != nil {
			return nil, nil, commit.Refuse("an approval is a signature here, and %v", err)
		}
		if q.Takes(key.Public) {
			own = append(own, q)
		} else {
			others = append(others, q)
		}
	}
	if own == nil && others != nil {
		key, _ := signingKey() // it was read above
		return nil, nil, w.refuseKey(key.Public, others[0])
	}
	return own, others, nil
}

func (w *Writer) refuseKey(key tiers.PublicKey, q Question) error {
	cause := "your key (" + key.Fingerprint() + ") is not in the approved policy"
	switch holder := w.Policy.Keys[key]; {
	case tiers.Listed(q.SignedBy, holder):
		cause = "you have signed it already"
	case holder != "":
		cause = holder + " is no approver of it under the approved policy"
	}
	return commit.Refuse("you cannot approve %s: %s; ask %s to run `poolgit approve`",
		plain.Line(q.Path), plain.Line(cause), plain.Line(strings.Join(q.Approvers(), " or ")))
}

// Approve commits the user's approval of what they were asked.
func (w *Writer) Approve(questions []Question) (*commit.Outcome, error) {
	if w.Agent != "" {
		return nil, commit.Refusal(advice.OnlyPeopleApprove)
	}
	var awaited []gate.Awaited
	var paths []string
	for _, q := range questions {
		awaited = append(awaited, q.Awaited)
		paths = append(paths, q.Path)
	}
	paths = plain.Union(paths)
	c := w.change("Approve "+commit.Describe(paths), "")
	c.Approve(awaited)
	for _, path := range paths {
		c.Show(path)
	}
	return c.Commit()
}
