package worktree

import (
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
	"golang.org/x/sync/errgroup"

	"poolgit/internal/cache"
	"poolgit/internal/git"
	"poolgit/internal/tiers"
)

// A Scanner lists the work tree's files under one policy.
type Scanner struct {
	repo   *git.Repo
	policy *tiers.Policy
	entry  cache.Entry[catalog]
	known  map[string]*folder

	now     time.Time
	folders []*listing
	changed atomic.Bool
	work    errgroup.Group
}

// A listing is a folder as this scan finds it.
type listing struct {
	path   string
	stamp  uint64
	dirs   []string
	files  []File
	stamps []uint64
}

// NewScanner loads what an earlier scan under that policy left.
func NewScanner(repo *git.Repo, policy *tiers.Policy) *Scanner {
	return NewNamedScanner("worktree", repo, policy)
}

// NewNamedScanner is NewScanner for a repo whose Dir is another folder than the work tree.
// The name keeps its cache apart.
func NewNamedScanner(name string, repo *git.Repo, policy *tiers.Policy) *Scanner {
	s := &Scanner{repo: repo, policy: policy, known: map[string]*folder{}}
	s.entry = cache.Entry[catalog]{GitDir: repo.GitDir, Name: name, Key: policy.GateKey()}
	if stored := s.entry.Load(); stored != nil {
		for i := range stored.Folders {
			s.known[stored.Folders[i].Path] = &stored.Folders[i]
		}
	}
	return s
}

// Warm reports whether an earlier scan is known, so that Scan will be quick.
func (s *Scanner) Warm() bool { return len(s.known) > 0 }

// Scan returns the items, and the surfaces in the folders that it enters, by path.
func (s *Scanner) Scan() []File {
	s.now = time.Now()
	s.work.SetLimit(runtime.GOMAXPROCS(0))
	s.walk(".", nil)
	_ = s.work.Wait() // what cannot be read is marked so, and is no error
	if s.changed.Load() || len(s.folders) != len(s.known) {
		s.entry.Store(newCatalog(s.folders))
	}
	parts := make([][]File, len(s.folders))
	for i, l := range s.folders {
		parts[i] = l.files
	}
	return Sorted(slices.DeleteFunc(slices.Concat(parts...), func(f File) bool { return f.ID == "" }))
}

func (s *Scanner) walk(dir string, ignored []gitignore.Pattern) {
	l := s.list(dir)
	if l == nil {
		return
	}
	s.folders = append(s.folders, l)
	const batch = 256
	for from := 0; from < len(l.files); from += batch {
		s.work.Go(func() error { return s.refresh(l, from, min(from+batch, len(l.files))) })
	}
	// A wildcard in the policy should not lead into build output and dependencies.
	place := s.policy.Place(dir + "/any")
	inFolder := place.Shelf != tiers.Outside && !place.Mapped
	if !inFolder && len(l.dirs) > 0 {
		ignored = append(slices.Clip(ignored), s.ignores(dir)...)
	}
	for _, sub := range l.dirs {
		if inFolder || s.policy.Names(sub) || !gitignore.NewMatcher(ignored).Match(strings.Split(sub, "/"), true) {
			s.walk(sub, ignored)
		}
	}
}

func (s *Scanner) ignores(dir string) []gitignore.Pattern {
	text, _ := os.ReadFile(s.repo.File(dir + "/.gitignore")) // most folders have none
	domain := strings.Split(path.Join("root", dir), "/")[1:] // empty for the top folder
	var patterns []gitignore.Pattern
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\r\n")
		if line != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, domain))
		}
	}
	return patterns
}

// list returns a folder's entries, from the cache if the folder is unchanged.
func (s *Scanner) list(dir string) *listing {
	at, err := openStatter(s.repo.File(dir))
	if err != nil {
		return nil
	}
	defer at.close()
	st, err := at.stat(".")
	old := s.known[dir].listing()
	if err == nil && old.stamp != 0 && old.stamp == st.stamp(s.now) {
		return old
	}
	entries, err := os.ReadDir(s.repo.File(dir))
	if err != nil {
		return nil
	}
	s.changed.Store(true)
	l := &listing{path: dir, stamp: st.stamp(s.now)}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if entry.IsDir() {
			if s.enters(name) {
				l.dirs = append(l.dirs, name)
			}
		} else if i, found := Search(old.files, name); found {
			l.add(old.files[i], old.stamps[i])
		} else if place := s.policy.Place(name); place.Item() || place.Surface {
			l.add(File{Path: name, Place: place, Notes: noNotes}, 0)
		}
	}
	return l
}

func (l *listing) add(f File, stamp uint64) {
	l.files = append(l.files, f)
	l.stamps = append(l.stamps, stamp)
}

func (s *Scanner) enters(dir string) bool {
	return path.Base(dir) != ".git" &&
		(s.policy.MayHold(dir, tiers.Raw) && !s.policy.Place(dir+"/any").Dotfile || s.policy.MayHoldSurfaces(dir))
}

// refresh reads again those of a folder's files whose stamps have changed.
func (s *Scanner) refresh(l *listing, from, to int) error {
	at, err := openStatter(s.repo.File(l.path))
	if err != nil {
		return err
	}
	defer at.close()
	for i := from; i < to; i++ {
		f := &l.files[i]
		st, err := at.stat(f.Path[strings.LastIndexByte(f.Path, '/')+1:])
		stamp := st.stamp(s.now)
		if err == nil && stamp != 0 && stamp == l.stamps[i] {
			continue
		}
		s.changed.Store(true)
		if err != nil { // it has just gone
			f.ID = ""
			l.stamps[i] = 0
			continue
		}
		data, skip, err := read(s.repo.File(f.Path), st)
		*f = Describe(s.repo, *f, data, skip)
		l.stamps[i] = stamp
		if err != nil { // it is read again next time
			l.stamps[i] = 0
		}
	}
	return nil
}
