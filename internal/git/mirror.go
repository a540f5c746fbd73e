package git

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// noHelperCommands keeps Git from taking an address for a command to run, whatever the user's settings allow.
const noHelperCommands = "protocol.ext.allow=never"

// RefsAt asks the repository at an address, as the user would, for the refs whose names end in some patterns.
// An annotated tag is given as the commit that it names. If it must be silent, it fails where it would ask.
func (r *Repo) RefsAt(address string, patterns []string, silent bool) (map[string]ID, error) {
	args := []string{"-c", noHelperCommands, "ls-remote", "--", address}
	for _, pattern := range patterns {
		args = append(args, pattern, pattern+"^{}")
	}
	list := r.userCommand(args...)
	list.name = "ls-remote"
	if silent {
		list.Env = append(list.Env, "GIT_TERMINAL_PROMPT=0", "SSH_ASKPASS=false", "SSH_ASKPASS_REQUIRE=force")
	}
	out, err := output(list, nil)
	refs := map[string]ID{}
	for line := range strings.SplitSeq(out, "\n") {
		value, ref, _ := strings.Cut(line, "\t")
		if id, ok := ParseID(value); ok {
			refs[strings.TrimSuffix(ref, "^{}")] = id // Git lists a tag before its commit.
		}
	}
	return refs, err
}

// A Mirror is a bare repository that holds one ref of another. It shares no object or ref with the
// repository that made it, so none can leave by a push from there.
type Mirror struct {
	*Repo
	owner *Repo
}

// MirrorRef is the one ref of a mirror.
const MirrorRef = "refs/followed"

// MirrorAt opens the mirror in a folder, and makes it if need be. IDs in it are as long as like.
func (r *Repo) MirrorAt(dir string, like ID) (Mirror, error) {
	m := Mirror{explicit(r.ctx, dir), r}
	m.IDLength = len(like)
	if isGitDir(dir) {
		return m, nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return m, err
	}
	format := "sha1"
	if len(like) == 64 {
		format = "sha256"
	}
	_, err := output(m.apart("init", "--quiet", "--bare", "--template=", "--object-format="+format), nil)
	return m, err
}

// Follow points MirrorRef at what a ref is at an address now. The owner's settings for reaching hosts apply.
func (m Mirror) Follow(address, ref string) error {
	settings, err := m.owner.Run("config", "--local", "--includes", "-z", "--get-regexp",
		`^(url|credential|http|ssh|protocol)\.|^core\.(sshcommand|askpass)$`)
	if err != nil && !saidNo(err) {
		return err
	}
	fetch := m.apart("-c", noHelperCommands, "-c", "gc.autoDetach=false", "fetch", "--quiet", "--no-tags",
		"--update-shallow", "--no-recurse-submodules", "--no-write-fetch-head", "--", address, "+"+ref+":"+MirrorRef)
	fetch.name = "fetch"
	// They may hold secrets, so they go in the environment, after any that it holds already.
	var count int
	_, _ = fmt.Sscan(os.Getenv("GIT_CONFIG_COUNT"), &count) // If it is not set, there are none.
	for _, entry := range records(settings) {
		key, value, given := strings.Cut(entry, "\n")
		if !given {
			value = "true"
		}
		fetch.Env = append(fetch.Env,
			fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, key), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, value))
		count++
	}
	fetch.Env = append(fetch.Env, fmt.Sprint("GIT_CONFIG_COUNT=", count))
	_, err = output(fetch, nil)
	return err
}

// apart prepares Git for the mirror, with none of the variables that lead to the owner's files.
func (m Mirror) apart(args ...string) *process {
	p := m.userCommand(args...)
	local := []string{"GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"}
	p.Env = slices.DeleteFunc(p.Env, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(local, name)
	})
	return p
}

// Ancestors lists a commit and all that it descends from, one to a line.
func (r *Repo) Ancestors(commit ID) (string, error) { return r.Run("rev-list", string(commit)) }

// AddressOf returns the address that Git would use for a remote's name or for an address. It asks nobody.
func (r *Repo) AddressOf(remote string) (string, error) {
	return r.Run("ls-remote", "--get-url", "--", remote)
}

// KnownRemotes lists the remotes, if the store has been given the settings already.
func (s *Store) KnownRemotes() []string { return TrunkHints{config: s.settings}.remotes() }
