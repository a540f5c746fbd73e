package git

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"poolgit/internal/disk"
)

// A Staged is what the index holds at a path.
type Staged struct {
	Entry
	Sparse bool // it lies outside a sparse checkout
}

// Up to fewPaths paths are named to Git. For more, listing the whole index is quicker.
const fewPaths = 32

// Index returns the index entries at those paths, and perhaps others.
func (r *Repo) Index(paths []string) (map[string]Staged, error) {
	args := []string{"ls-files", "-z", "--stage", "-t", "--"}
	if len(paths) <= fewPaths {
		args = append(args, literal(paths)...)
	}
	out, err := r.Run(args...)
	index := map[string]Staged{}
	for _, record := range records(out) {
		info, path, _ := strings.Cut(record, "\t")
		if f := strings.Fields(info); len(f) == 4 {
			index[path] = Staged{parseEntry(f[1], f[2]), f[0] == "S"}
		}
	}
	return index, err
}

// SetIndex puts entries in the index. A zero entry removes its path.
func (r *Repo) SetIndex(entries map[string]Entry) error {
	if len(entries) == 0 {
		return nil
	}
	var lines strings.Builder
	for path, e := range entries {
		fmt.Fprintf(&lines, "%o %0*s\t%s\x00", uint32(e.Mode), r.IDLength, e.ID, path)
	}
	_, err := r.Feed(strings.NewReader(lines.String()), "update-index", "-z", "--index-info")
	return err
}

// Ignored returns those of the paths that Git ignores and does not track.
func (r *Repo) Ignored(paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	out, err := r.Feed(strings.NewReader("./"+strings.Join(paths, "\x00./")+"\x00"), "check-ignore", "-z", "--stdin")
	if saidNo(err) {
		return nil, nil
	}
	ignored := records(out)
	for i := range ignored {
		ignored[i] = strings.TrimPrefix(ignored[i], "./")
	}
	return ignored, err
}

// Track makes new files known to Git, even ignored ones, so that they can be committed by name.
func (r *Repo) Track(paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	list := strings.NewReader(strings.Join(paths, "\x00") + "\x00")
	_, err := output(r.writing("update-index", "--add", "-z", "--stdin"), list)
	return err
}

// writing prepares Git to store what poolgit wrote: messages in UTF-8, and files
// whose line ends may not be those that a checkout would give them.
func (r *Repo) writing(args ...string) *process {
	p := r.userCommand(args...)
	p.Args = slices.Insert(p.Args, 1, "-c", "i18n.commitEncoding=UTF-8", "-c", "core.safecrlf=false")
	return p
}

// CommitPaths commits just those paths as they are on disk, with the user's
// identity, signing and hooks. Whatever else is staged stays staged. judged is
// the draft of this commit that the gate has passed.
func (r *Repo) CommitPaths(messageFile string, paths []string, judged ID) error {
	p := r.writing("commit", "--quiet", "--only", "--allow-empty", "--cleanup=whitespace", "--file", messageFile,
		"--pathspec-from-file=-", "--pathspec-file-nul")
	p.Env = append(p.Env, committingIn+"="+r.GitDir, judgedDraft+"="+string(judged))
	p.WaitDelay = time.Second // a hook may leave a job running that holds Git's output open
	_, err := output(p, strings.NewReader(strings.Join(literal(paths), "\x00")))
	if p.ProcessState != nil && p.ProcessState.Success() {
		return nil
	}
	return err
}

// What CommitPaths tells the hooks that it starts.
const (
	committingIn = "POOLGIT_COMMITTING_IN"
	judgedDraft  = "POOLGIT_JUDGED_DRAFT"
)

// Judged reports whether a hook of CommitPaths sees the very tree, parent and message that the gate has passed.
func (c Commit) Judged() bool { return os.Getenv(judgedDraft) == string(c.ID) }

// InOwnCommit reports whether a hook of CommitPaths started this process.
func (r *Repo) InOwnCommit() bool {
	return os.Getenv(committingIn) == r.GitDir
}

// MoveHead takes the current branch from one commit back to another, or to none.
func (r *Repo) MoveHead(from, to ID) error {
	args := []string{"update-ref", "-m", "poolgit: undo", "HEAD", string(to), string(from)}
	if to == "" {
		args = []string{"update-ref", "-d", "HEAD", string(from)}
	}
	_, err := r.Run(args...)
	return err
}

// Operation names the merge, or the like, that is under way in the work tree, and the command that gives it up.
func (s *Store) Operation() (name, abort string) {
	marked := func(file string) bool { return disk.Exists(filepath.Join(s.Repo.GitDir, file)) }
	ids := s.Resolve("CHERRY_PICK_HEAD", "REVERT_HEAD")
	switch {
	case marked("MERGE_HEAD"):
		name = "merge"
	case marked("rebase-merge") || marked("rebase-apply"):
		name = "rebase"
	case ids[0] != "":
		name = "cherry-pick"
	case ids[1] != "":
		name = "revert"
	case marked("SQUASH_MSG"): // any commit would remove this message, and the warrants in it
		return "squash merge", "git reset --merge"
	default:
		return "", ""
	}
	return name, "git " + name + " --abort"
}

func literal(paths []string) []string {
	specs := make([]string, len(paths))
	for i, path := range paths {
		specs[i] = ":(literal)" + path
	}
	return specs
}
