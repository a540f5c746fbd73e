package git

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// BranchPrefix begins the name of every branch's ref.
const BranchPrefix = "refs/heads/"

// TrunkHints are what Git's configuration says about the trunk. No file in a commit has a say.
type TrunkHints struct {
	Configured string // git config poolgit.trunk
	Default    string // the default branch
	Remote     string // where the default branch was learnt; empty if there is no remote

	config map[string]string
}

// Pick returns the first of the trunk's possible names that exists, or nothing.
func (h TrunkHints) Pick(exists func(branch string) bool) string {
	for _, name := range h.Candidates() {
		if exists(name) {
			return name
		}
	}
	return ""
}

// Candidates lists the trunk's possible names, in order.
func (h TrunkHints) Candidates() []string {
	return slices.DeleteFunc([]string{h.Configured, h.Default, "main", "master"}, func(name string) bool {
		return name == "" || strings.ContainsAny(name, "\n\x00")
	})
}

// ServerHints reads the hints of a repository that is being pushed to.
func (r *Repo) ServerHints() (TrunkHints, error) { return r.hints("HEAD", BranchPrefix) }

// RemoteHints reads what a clone knows about the trunk of a remote, which may be a URL.
func (r *Repo) RemoteHints(remote string) (TrunkHints, error) {
	prefix := "refs/remotes/" + remote + "/"
	h, err := r.hints(prefix+"HEAD", prefix)
	if h.config != nil && !slices.Contains(h.Remotes(), remote) {
		err = nil // a URL makes no valid ref name
	}
	h.Remote, h.Configured = remote, strings.TrimPrefix(h.Configured, remote+"/")
	return h, err
}

func (r *Repo) hints(symbolic, prefix string) (TrunkHints, error) {
	var h TrunkHints
	var group errgroup.Group
	group.Go(func() (err error) {
		h.Default, err = r.symbolic(symbolic, prefix)
		return err
	})
	group.Go(func() (err error) {
		h.config, err = r.Config(`^(poolgit\.trunk|remote\..*\.url|branch\..*\.remote)$`)
		h.Configured = strings.TrimPrefix(h.config["poolgit.trunk"], BranchPrefix)
		return err
	})
	err := group.Wait()
	return h, err
}

// Remotes lists the names of the remotes.
func (h TrunkHints) Remotes() []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(h.config)) {
		if name, ok := strings.CutPrefix(key, "remote."); ok {
			names = append(names, strings.TrimSuffix(name, ".url"))
		}
	}
	return names
}

// Config returns the settings whose keys match a regular expression.
func (r *Repo) Config(pattern string) (map[string]string, error) {
	out, err := r.Run("config", "-z", "--get-regexp", pattern)
	if err != nil && !saidNo(err) {
		return nil, err
	}
	config := map[string]string{}
	for _, entry := range records(out) {
		key, value, _ := strings.Cut(entry, "\n")
		config[key] = value
	}
	return config, nil
}

// Branch returns the current branch, or nothing if HEAD is detached.
func (r *Repo) Branch() (string, error) { return r.symbolic("HEAD", BranchPrefix) }

func (r *Repo) symbolic(ref, prefix string) (string, error) {
	target, err := r.Run("symbolic-ref", "--quiet", ref)
	if saidNo(err) {
		return "", nil
	}
	return strings.TrimPrefix(target, prefix), err
}

// A Trunk is the trunk as a clone sees it. Its Name is empty if there is none.
type Trunk struct {
	Name     string
	Remote   string // empty if the repository has no remote
	Local    ID
	Upstream ID
}

// Tip returns the upstream trunk, or with none, the local one.
func (t Trunk) Tip() ID { return cmp.Or(t.Upstream, t.Local) }

// Trunk finds a clone's trunk.
func (s *Store) Trunk() Trunk {
	hints, err := s.Repo.RemoteHints("origin")
	remotes := hints.Remotes()
	if err == nil && len(remotes) > 0 && !slices.Contains(remotes, "origin") {
		hints, err = s.Repo.RemoteHints(remotes[0])
	}
	s.Fail(err)
	var t Trunk
	exists := func(name string) bool {
		t = Trunk{Remote: hints.Remote}
		if tracked := hints.config["branch."+name+".remote"]; slices.Contains(remotes, tracked) {
			t.Remote = tracked
		}
		ids := s.Resolve(BranchPrefix+name, "refs/remotes/"+t.Remote+"/"+name)
		t.Local, t.Upstream = ids[0], ids[1]
		return t.Tip() != ""
	}
	name := hints.Pick(exists)
	if name == "" && len(remotes) == 0 {
		current, err := s.Repo.Branch()
		if s.Fail(err); current != "" && exists(current) {
			name = current
		}
	}
	if t.Name = name; len(remotes) == 0 {
		t.Remote = ""
	}
	return t
}

// RemoteBranches asks a remote for its branches and its default branch.
func (r *Repo) RemoteBranches(remote string) (branches map[string]ID, head string, err error) {
	out, err := r.Run("ls-remote", "--symref", "--", remote, "HEAD", BranchPrefix+"*")
	branches = map[string]ID{}
	for line := range strings.SplitSeq(out, "\n") {
		value, ref, _ := strings.Cut(line, "\t")
		if target, symbolic := strings.CutPrefix(value, "ref: "+BranchPrefix); symbolic && ref == "HEAD" {
			head = target
		} else if name, ok := strings.CutPrefix(ref, BranchPrefix); ok && !symbolic {
			branches[name] = ID(value)
		}
	}
	return branches, head, err
}

// Refs returns the refs below a prefix that ends in "/", by the rest of their names.
func (r *Repo) Refs(prefix string) (map[string]ID, error) {
	out, err := r.Run("for-each-ref", "--format=%(objectname) %(refname)", prefix)
	refs := map[string]ID{}
	for line := range strings.SplitSeq(out, "\n") {
		if id, ref, ok := strings.Cut(line, " "); ok {
			refs[strings.TrimPrefix(ref, prefix)] = ID(id)
		}
	}
	return refs, err
}
