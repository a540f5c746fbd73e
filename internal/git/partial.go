package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A partial clone fetches each missing object by itself, when it is read. From
// this many objects on, they are fetched together beforehand.
const manyObjects = 16

// A promisor is the remote that has what a partial clone lacks. In any other clone it has no name.
type promisor struct {
	name string
	have map[ID]bool // nil until it is needed
}

func (s *Store) partial() bool {
	if s.promisor == nil {
		s.promisor = &promisor{name: s.promisorName()}
	}
	return s.promisor.name != ""
}

func (s *Store) promisorName() string {
	// If the folder cannot be read, Git fetches what is missing by itself.
	packs, _ := os.ReadDir(filepath.Join(s.Repo.CommonDir, "objects", "pack"))
	if !slices.ContainsFunc(packs, func(f os.DirEntry) bool { return strings.HasSuffix(f.Name(), ".promisor") }) {
		return ""
	}
	config, err := s.Repo.Config(`^remote\..*\.promisor$`)
	s.Fail(err)
	var name string
	for key := range config {
		name = max(name, strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".promisor"))
	}
	return name
}

// Prefetch readies, in a partial clone, the versions that the commits give the wanted paths.
func (s *Store) Prefetch(commits []Commit, wanted func(path string) bool) {
	if !s.partial() {
		return
	}
	var ids []ID
	s.Walk(commits, func(_ Commit, changes [][]Change) {
		for _, c := range changes[0] {
			if c.New.IsFile() && wanted(c.Path) {
				ids = append(ids, c.New.ID)
			}
		}
	})
	s.prefetch(ids)
}

func (s *Store) prefetch(ids []ID) {
	if len(ids) >= manyObjects {
		s.fetchMissing(ids)
	}
}

func (s *Store) fetchMissing(ids []ID) {
	if !s.partial() {
		return
	}
	p := s.promisor
	if p.have == nil {
		p.have = map[ID]bool{}
		for _, id := range s.ids("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)") {
			p.have[id] = true
		}
	}
	var missing strings.Builder
	for _, id := range ids {
		if !p.have[id] && !s.IsDraft(id) {
			p.have[id] = true
			missing.WriteString(string(id) + "\n")
		}
	}
	if missing.Len() > 0 {
		fetch := s.Repo.command("-c", "fetch.negotiationAlgorithm=noop",
			"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--no-write-fetch-head",
			"--filter=blob:none", "--stdin", "--", p.name)
		_, _ = output(fetch, strings.NewReader(missing.String())) // if it fails, reading them says why
	}
}
