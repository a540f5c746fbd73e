package git

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/plain"
)

// TrunkHints are what Git's configuration says about the trunk. No file in a commit has a say.
type TrunkHints struct {
	Configured string // This is the branch that poolgit.trunk names.
	Default    string // This is the default branch.
	Remote     string // The default branch was learnt from this remote. It is empty on a server.

	configuredRemote string // It is set where poolgit.trunk is written as REMOTE/BRANCH.
	config           map[string]string
}

// Pick returns the first of the trunk's possible names that exists, or nothing.
func (h TrunkHints) Pick(exists func(branch string) bool) string {
	for _, name := range []string{h.Configured, h.Default, "main", "master"} {
		if name != "" && !strings.ContainsAny(name, "\n\x00") && exists(name) {
			return name
		}
	}
	return ""
}

// Confirm returns an error if poolgit.trunk is set, and the trunk that was picked is another branch.
func (h TrunkHints) Confirm(picked string) error {
	if h.Configured == "" || picked == h.Configured {
		return nil
	}
	where, fix := "here", "fetch that branch"
	if h.Remote == "" {
		where, fix = "on the server", "push that branch"
	}
	return fmt.Errorf("poolgit.trunk is %q, but there is no such branch %s; %s, "+
		"or run `git config poolgit.trunk BRANCH` or `git config --unset poolgit.trunk` %[2]s",
		plain.Line(h.config["poolgit.trunk"]), where, fix)
}

// ServerHints reads the hints of a repository that is being pushed to.
func (r *Repo) ServerHints() (TrunkHints, error) { return r.hints(r.serverHead) }

// RemoteHints reads what a clone knows about the trunk of a remote, which may be a URL.
func (r *Repo) RemoteHints(remote string) (TrunkHints, error) {
	prefix := TrackingPrefix(remote)
	h, err := r.hints(func() (string, error) { return r.symbolic(prefix+"HEAD", prefix) })
	if h.config != nil && !slices.Contains(h.remotes(), remote) {
		err = nil // A URL makes no valid name of a ref.
	}
	h.Remote = remote
	for _, name := range h.remotes() {
		branch, found := strings.CutPrefix(strings.TrimPrefix(h.Configured, "refs/remotes/"), name+"/")
		if found {
			h.Configured = branch
			h.configuredRemote = name
			break
		}
	}
	return h, err
}

func (r *Repo) hints(defaultBranch func() (string, error)) (TrunkHints, error) {
	var h TrunkHints
	var group errgroup.Group
	group.Go(func() (err error) {
		h.Default, err = defaultBranch()
		return err
	})
	group.Go(func() (err error) {
		h.config, err = r.Config(`^(poolgit\.(trunk|anchor)|remote\..*\.(url|fetch|gh-resolved)|branch\..*\.remote)$`)
		return err
	})
	err := group.Wait()
	h.Configured = strings.TrimPrefix(strings.TrimSpace(h.config["poolgit.trunk"]), BranchPrefix)
	return h, err
}

// serverHead returns the branch that HEAD names, through any alias. A server's hook runs in Git's own folder,
// where HEAD is mostly a plain file. Reading that saves an eighth of the hook's time on a capture.
func (r *Repo) serverHead() (string, error) {
	const maxAliases = 5                         // as in Git
	const inReftable = BranchPrefix + ".invalid" // what the file says where refs are not kept in files
	dir := cmp.Or(r.GitDir, os.Getenv("GIT_DIR"), r.Dir)
	ref := "HEAD"
	for range maxAliases {
		data, _ := os.ReadFile(filepath.Join(dir, ref)) // a ref without a file is no alias
		target, isAlias := strings.CutPrefix(string(data), "ref: ")
		if isAlias {
			ref = strings.TrimSpace(target)
		} else if ref != "HEAD" && ref != inReftable {
			return strings.TrimPrefix(ref, BranchPrefix), nil
		}
	}
	return r.symbolic("HEAD", BranchPrefix)
}

// remotes lists the names of the remotes.
func (h TrunkHints) remotes() []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(h.config)) {
		if strings.HasPrefix(key, "remote.") && strings.HasSuffix(key, ".url") {
			names = append(names, strings.TrimSuffix(strings.TrimPrefix(key, "remote."), ".url"))
		}
	}
	return names
}

// parentRemote returns the remote that a fork was made from, or nothing. By custom it is called
// upstream, and GitHub's command line marks it whatever it is called.
func (h TrunkHints) parentRemote() string {
	var parent string
	for _, name := range h.remotes() {
		if h.config["remote."+name+".gh-resolved"] == "base" {
			return name
		}
		if name == "upstream" {
			parent = name
		}
	}
	return parent
}
