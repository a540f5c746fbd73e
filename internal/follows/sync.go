package follows

import (
	"io"
	"slices"
	"sync"

	"poolgit/internal/console"
	"poolgit/internal/follows/fetched"
	"poolgit/internal/git"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// A Report is what a sync learnt of one followed pool.
type Report struct {
	Name    string
	Commit  git.ID
	Changed bool // it has moved since it was last fetched
	Behind  int  // how many copies on the trunk an update would add, change or remove; counted only if it has moved
	Err     error
}

// A Sync fetches and judges the pools that the trunk follows. It changes no branch and no file.
// An address that only some other branch gives is not contacted.
type Sync struct {
	progress io.Writer
	asking   sync.WaitGroup
	here     *standing.Pool
	answers  []answer // one for each followed pool
}

// StartSync asks all the followed pools at once where they stand, while the caller fetches other things.
// So that no two of them ask for a password at one time, none may use the terminal until Finish.
// The pool needs only to have been located.
func StartSync(here *standing.Pool, progress io.Writer) *Sync {
	s := &Sync{here: here, progress: progress, answers: make([]answer, len(here.Policy.Follows))}
	f := fetcherFor(here, progress)
	f.silent = console.Terminal(progress)
	for i, follow := range here.Policy.Follows {
		s.asking.Go(func() { s.answers[i] = f.locate(follow) })
	}
	return s
}

// Finish fetches the pools that have moved, one after another, and says what is new.
func (s *Sync) Finish() ([]Report, error) {
	s.asking.Wait()
	f := fetcherFor(s.here, s.progress)
	var all []Report
	for i, follow := range s.here.Policy.Follows {
		at := s.answers[i]
		if at.err != nil && console.Terminal(s.progress) {
			at = f.locate(follow)
		}
		o, err := f.refresh(follow, at)
		report := Report{Name: follow.Name, Err: err}
		if o != nil {
			report.Changed = true
			report.Commit = o.state.Commit
			report.Behind = o.behind(s.here)
			report.Err = o.checkPool()
		}
		all = append(all, report)
	}
	return all, s.here.Archive.Err()
}

// refresh is open for a pool that has moved. For one that has not it returns nil.
func (f fetcher) refresh(follow tiers.Follow, at answer) (*origin, error) {
	folder := fetched.FolderOf(f.repo, follow)
	state := folder.Load()
	switch {
	case at.err != nil || state == nil || state.Commit != at.commit:
		return f.openAt(follow, at)
	case slices.Equal(state.Here, f.here):
		return nil, nil
	}
	state.Here = f.here
	return nil, folder.Store(state)
}

// behind counts the differences between the trunk's copies and the origin.
func (o *origin) behind(here *standing.Pool) int {
	have := map[string]string{}
	for _, file := range here.Snapshot().GatedItems() {
		mark := here.Archive.Meta(file).Followed
		if mark != nil && mark.Pool == o.Name {
			have[mark.Path] = mark.Original
		}
	}
	count := 0
	for _, from := range o.originals {
		if o.Takes(o.spellings(from.Path)...) {
			if have[from.Path] != from.Original {
				count++
			}
			delete(have, from.Path)
		}
	}
	return count + len(have)
}
