package main

import "path/filepath"

// sharingTrials time the commands that talk to the remote, which lies on the same disk.
func (s *site) sharingTrials() []trial {
	const note = "raw/auto/note.md"
	fetch := baseline{"git fetch", s.in("git", "fetch", "-q")}
	capture := inTurn(write(filepath.Join(s.clone, note), task+"\n"), s.warm())
	share := s.in("poolgit", "share", note, "--yes")
	forget := s.in("poolgit", "forget", note)
	origin := filepath.Join(s.dir, "origin.git")
	copied := filepath.Join(s.dir, "copy.git")
	clone := s.in("git", "clone", "-q", "--bare", "file://"+origin, copied)
	fetched := filepath.Join(s.clone, ".git", "poolgit-follows")
	follow := s.in("poolgit", "follow", "file://"+origin, "--as=org", "--path=push/**", "--warrant=our rules")
	return []trial{
		{name: "share", ours: inTurn(untimed(capture), share, untimed(forget)), baseline: fetch},
		{name: "forget, shared", ours: inTurn(untimed(capture, share), forget), baseline: fetch},
		{name: "sync, nothing new", ours: s.in("poolgit", "sync"), baseline: fetch},
		{
			name: "follow, 20 rules", baseline: baseline{"git clone", inTurn(untimed(remove(copied)), clone)},
			setUp: inTurn(remove(origin), s.in("git", "clone", "-q", "--bare", s.server, origin)),
			ours:  inTurn(untimed(s.reset(trunk), remove(fetched), s.warm()), follow, untimed(s.reset(trunk))),
		},
	}
}
