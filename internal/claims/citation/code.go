package citation

import (
	"slices"
	"strings"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A need is what some file must have for a citation to resolve.
type need struct {
	target
	exact bool // The name is a path from the root, and not the end of one.
}

// A code answers which files meet which needs. It reads each version of a file once.
type code struct {
	store  *git.Store
	policy *tiers.Policy
	sought map[string]bool
	names  map[git.ID][]occurrence // the sought names that a version has
	tasks  map[git.File][]string
}

type occurrence struct {
	name string
	role role
}

func newCode(store *git.Store, policy *tiers.Policy) *code {
	return &code{
		store: store, policy: policy,
		sought: map[string]bool{}, names: map[git.ID][]occurrence{}, tasks: map[git.File][]string{},
	}
}

// counts reports whether a file is part of the project. A file in a free tier never counts, since anyone may write it.
func (c *code) counts(f git.File) bool { return f.Exists() && !c.policy.Place(f.Path).Free() }

// holdsNames reports whether a file is code. The pool's own files are not.
func (c *code) holdsNames(f git.File) bool {
	return f.IsFile() && sizeLimit(f.Path) > 0 && c.policy.Place(f.Path) == tiers.Place{}
}

func (c *code) holdsTasks(f git.File) bool {
	return f.IsFile() && runnerFor(f.Path) != 0 && c.counts(f)
}

// load reads what the files say about those kinds of citation, all in one go.
func (c *code) load(files []git.File, withNames, withTasks bool) {
	var unread []git.File
	for _, f := range files {
		if _, known := c.names[f.ID]; withNames && !known && c.holdsNames(f) {
			c.names[f.ID] = nil
			unread = append(unread, f)
		}
	}
	readCode(c.store, unread, func(f git.File, data []byte) { c.names[f.ID] = c.scan(data) })
	unread = nil
	for _, f := range files {
		if _, known := c.tasks[f]; withTasks && !known && c.holdsTasks(f) {
			c.tasks[f] = nil
			unread = append(unread, f)
		}
	}
	readAll(c.store, unread, func(f git.File, data []byte) { c.tasks[f] = tasksOf(f.Path, data) })
}

func (c *code) scan(data []byte) []occurrence {
	var found []occurrence
	for _, line := range codeLines(data) {
		for start, name := range names(line) {
			if !c.sought[string(name)] {
				continue
			}
			at := slices.IndexFunc(found, func(o occurrence) bool { return o.name == string(name) })
			if at < 0 {
				at = len(found)
				found = append(found, occurrence{name: string(name)})
			}
			found[at].role = max(found[at].role, roleOf(line[:start], line[start+len(name):]))
		}
	}
	return found
}

// meets reports whether a file that has been loaded meets a need.
func (c *code) meets(f git.File, n need) bool {
	switch n.kind {
	case Name:
		return c.role(f, n.name) != absent && c.holdsNames(f)
	case Task:
		return slices.ContainsFunc(c.tasks[f], func(task string) bool {
			program := runnerFor(f.Path)
			return program&n.runner != 0 && matchesTask(program, task, n.name)
		})
	}
	return n.matched(f.Path) != "" && c.counts(f) && (n.exact || !isSample(f.Path))
}

// role returns the strongest role that a name has in a file that has been loaded.
func (c *code) role(f git.File, name string) role {
	for _, o := range c.names[f.ID] {
		if o.name == name {
			return o.role
		}
	}
	return absent
}

// matched returns the file or the folder that a need for a path names, if this file is it or lies in it.
func (n need) matched(file string) string {
	file = plain.NFC(file)
	for from := 0; ; {
		rest := file[from:]
		if strings.HasPrefix(rest, n.name) && (len(rest) == len(n.name) || rest[len(n.name)] == '/') {
			return file[:from+len(n.name)]
		}
		slash := strings.IndexByte(rest, '/')
		if slash < 0 || n.exact {
			return ""
		}
		from += slash + 1
	}
}

// holders returns those of the loaded files that meet a need.
func (c *code) holders(files []git.File, n need) []git.File {
	var holders []git.File
	for _, f := range files {
		if c.meets(f, n) {
			holders = append(holders, f)
		}
	}
	return holders
}

// readCode is readAll for the files that are small enough to be code.
func readCode(store *git.Store, files []git.File, visit func(git.File, []byte)) {
	readAll(store, within(store, files, sizeLimit), func(f git.File, data []byte) { visit(f, plain.Decode(data)) })
}

// within returns the files that are no larger than the limit for their path.
func within(store *git.Store, files []git.File, limit func(name string) int) []git.File {
	var small []git.File
	for i, size := range store.Sizes(idsOf(files)) {
		if size <= limit(files[i].Path) {
			small = append(small, files[i])
		}
	}
	return small
}

// readAll hands each file's content to visit, in any order. The content lasts only for the call.
func readAll(store *git.Store, files []git.File, visit func(git.File, []byte)) {
	ids := idsOf(files)
	store.Ready(ids)
	store.Blobs(ids, func(i int, data []byte, _ int) { visit(files[i], data) })
}

func idsOf(files []git.File) []git.ID {
	ids := make([]git.ID, len(files))
	for i, f := range files {
		ids[i] = f.ID
	}
	return ids
}

func before(change git.Change) git.File { return git.File{Path: change.Path, Entry: change.Old} }

func after(change git.Change) git.File { return git.File{Path: change.Path, Entry: change.New} }

func byPath(f git.File, name string) int { return strings.Compare(f.Path, name) }
