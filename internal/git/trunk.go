package git

import (
	"cmp"
	"slices"
)

// A Trunk is the trunk as a clone sees it. Its Name is empty if there is none.
type Trunk struct {
	Name     string
	Remote   string // It is empty if the repository has no remote.
	Local    ID
	Upstream ID
}

// Tip returns the upstream trunk, or with none, the local one.
func (t Trunk) Tip() ID { return cmp.Or(t.Upstream, t.Local) }

// Trunks finds a clone's own trunk and, if the clone may be of a fork, that of the repository
// that was forked. snapshot.Archive.Trunk chooses between them.
func (s *Store) Trunks() (own, parent Trunk) {
	hints := s.hintsOf("origin")
	remotes := hints.remotes()
	switch {
	case len(remotes) == 0:
		return s.trunkWithoutRemote(hints), Trunk{}
	case hints.configuredRemote != "":
		hints.Remote = hints.configuredRemote
	case !slices.Contains(remotes, "origin"):
		hints = s.hintsOf(remotes[0])
	}
	own = s.trunkOn(hints)
	forked := hints.parentRemote()
	if forked != "" && forked != own.Remote && hints.configuredRemote == "" {
		theirs := s.hintsOf(forked)
		theirs.configuredRemote = forked
		parent = s.trunkOn(theirs)
	}
	if hints.Confirm(parent.Name) != nil && hints.Confirm(own.Name) != nil {
		s.Fail(s.missingTrunk(hints))
		return Trunk{Remote: hints.Remote}, Trunk{}
	}
	if hints.Confirm(parent.Name) != nil {
		parent = Trunk{}
	}
	if hints.Confirm(own.Name) != nil {
		own = parent
	}
	return own, parent
}

func (s *Store) hintsOf(remote string) TrunkHints {
	hints, err := s.Repo.RemoteHints(remote)
	s.Fail(err)
	s.KnowHints(hints)
	return hints
}

// missingTrunk returns the error for a configured trunk that does not exist, unless the next commit will create it.
func (s *Store) missingTrunk(h TrunkHints) error {
	current, err := s.Repo.Branch()
	if err != nil || current == h.Configured && s.Commit("HEAD") == "" {
		return err
	}
	return h.Confirm("")
}

func (s *Store) trunkWithoutRemote(h TrunkHints) Trunk {
	var t Trunk
	t.Name = h.Pick(func(name string) bool {
		t.Local = s.Resolve(BranchPrefix + name)[0]
		return t.Local != ""
	})
	if h.Confirm(t.Name) != nil {
		s.Fail(s.missingTrunk(h))
		return Trunk{}
	}
	if t.Name != "" {
		return t
	}
	current, err := s.Repo.Branch()
	s.Fail(err)
	tip := s.Commit("HEAD")
	if current == "" || tip == "" {
		return Trunk{}
	}
	return Trunk{Name: current, Local: tip}
}

// trunkOn finds the trunk of the remote that the hints are for.
func (s *Store) trunkOn(h TrunkHints) Trunk {
	var t Trunk
	renamed := false
	found := h.Pick(func(name string) bool {
		t = s.branchOn(h, name)
		if name == h.Configured {
			return t.Tip() != ""
		}
		if name == h.Default && t.Upstream == "" || s.leftBehind(h, t) {
			renamed = true
			return false
		}
		return t.Upstream != ""
	})
	// A trunk that has not been pushed yet is only a local branch. So is one that the remote
	// has renamed, but that no longer shows what the team relies on.
	if found == "" && !renamed {
		found = h.Pick(func(name string) bool {
			t = s.branchOn(h, name)
			return t.Local != "" && !s.goneFromRemote(h, t)
		})
	}
	if found == "" {
		return Trunk{Remote: h.Remote}
	}
	return t
}

// branchOn returns a branch as if it were the trunk.
func (s *Store) branchOn(h TrunkHints, name string) Trunk {
	remote := h.Remote
	tracked := h.config["branch."+name+".remote"]
	if h.configuredRemote == "" && slices.Contains(h.remotes(), tracked) {
		remote = tracked
	}
	ids := s.Resolve(BranchPrefix+name, TrackingPrefix(remote)+name)
	return Trunk{Name: name, Remote: remote, Local: ids[0], Upstream: ids[1]}
}

// goneFromRemote reports whether a local branch follows a remote that now has only other branches.
func (s *Store) goneFromRemote(h TrunkHints, t Trunk) bool {
	if h.config["branch."+t.Name+".remote"] == "" {
		return false
	}
	branches, err := s.Repo.Refs(TrackingPrefix(t.Remote))
	s.Fail(err)
	return len(branches) > 0
}
