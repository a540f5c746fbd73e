package git

import "strings"

// BranchPrefix begins the name of every branch's ref.
const BranchPrefix = "refs/heads/"

// TrackingPrefix begins the names of the refs under which a clone keeps a remote's branches.
func TrackingPrefix(remote string) string { return "refs/remotes/" + remote + "/" }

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

// RemoteBranches asks a remote for its branches and its default branch.
func (r *Repo) RemoteBranches(remote string) (branches map[string]ID, head string, err error) {
	out, err := r.Run("ls-remote", "--symref", "--", remote, "HEAD", BranchPrefix+"*")
	branches = map[string]ID{}
	for line := range strings.SplitSeq(out, "\n") {
		value, ref, _ := strings.Cut(line, "\t")
		target, symbolic := strings.CutPrefix(value, "ref: "+BranchPrefix)
		name, isBranch := strings.CutPrefix(ref, BranchPrefix)
		switch {
		case symbolic && ref == "HEAD":
			head = target
		case isBranch && !symbolic:
			branches[name] = ID(value)
		}
	}
	return branches, head, err
}
