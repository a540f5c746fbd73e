package git

import (
	"os"
	"path/filepath"
	"strings"
)

// When a remote's default branch is renamed, `git fetch` keeps the ref of the old name unless it is
// told to prune, and REMOTE/HEAD goes on naming it. Reading never uses the network, so this file
// looks for the signs that a fetch leaves behind.

// leftBehind reports whether the ref of the remote's default branch stands for a branch that is gone.
func (s *Store) leftBehind(h TrunkHints, t Trunk) bool {
	if t.Name != h.Default || t.Name == h.Configured || t.Remote != h.Remote || t.Upstream == "" {
		return false
	}
	fetched, whole := s.Repo.lastFetch(h)
	if fetched[t.Name] {
		return false
	}
	if whole {
		return true
	}
	// The commonest renaming, from master to main, has one more sign: the user works on a main that is ahead of master.
	if t.Name != "master" || s.Repo.GitDir == "" {
		return false
	}
	main := s.branchOn(h, "main")
	if main.Local == "" || main.Upstream == "" || main.Upstream == t.Upstream {
		return false
	}
	return s.Contains(main.Upstream, t.Upstream)
}

// lastFetch returns the branches that the last fetch brought from the remote, and whether they are all that it has.
func (r *Repo) lastFetch(h TrunkHints) (branches map[string]bool, whole bool) {
	if r.GitDir == "" {
		return nil, false
	}
	file := newest(filepath.Join(r.GitDir, "FETCH_HEAD"), filepath.Join(r.CommonDir, "FETCH_HEAD"))
	list, _ := os.ReadFile(file) // A clone that never fetched has no list.
	branches = map[string]bool{}
	for line := range strings.Lines(string(list)) {
		mark, rest, _ := strings.Cut(strings.TrimSpace(line), "\tbranch '")
		branch, url, found := strings.Cut(rest, "' of ")
		if found && sameAddress(h.config["remote."+h.Remote+".url"], url) {
			branches[branch] = true
			// Git marks branches in this way when it fetches them by a pattern, and not by name.
			whole = whole || strings.HasSuffix(mark, "not-for-merge")
		}
	}
	takesAll := strings.Contains(h.config["remote."+h.Remote+".fetch"], BranchPrefix+"*:")
	tracking := filepath.Join(r.CommonDir, TrackingPrefix(h.Remote))
	current := newest(file, filepath.Join(tracking, "HEAD"), filepath.Join(tracking, h.Default)) == file
	return branches, whole && takesAll && current
}

// sameAddress reports whether FETCH_HEAD, which drops the user and ".git", would give a remote's URL in that way.
func sameAddress(configured, recorded string) bool {
	bare := func(url string) string {
		if _, rest, found := strings.Cut(url, "://"); found {
			url = rest
		}
		url = url[strings.LastIndexByte(url, '@')+1:]
		return strings.TrimSuffix(strings.TrimRight(url, "/"), ".git")
	}
	return bare(configured) == bare(recorded)
}

// newest returns the file that was written last, or the first of several that were written together.
func newest(files ...string) string {
	var found string
	var latest os.FileInfo
	for _, file := range files {
		info, err := os.Stat(file)
		if err == nil && (latest == nil || info.ModTime().After(latest.ModTime())) {
			found = file
			latest = info
		}
	}
	return found
}
