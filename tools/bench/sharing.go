package main

import "path/filepath"

// sharingTrials time the commands that talk to the remote, which lies on the same disk.
func (s *site) sharingTrials() []trial {
	const note = "raw/auto/note.md"
	fetch := baseline{"git fetch", s.in("git", "fetch", "-q")}
	capture := inTurn(write(filepath.Join(s.clone, note), task+"\n"), s.warm())
	share := s.in("poolgit", "share", note, "--yes")
	forget := s.in("poolgit", "forget", note)
	return []trial{
		{name: "share", ours: inTurn(untimed(capture), share, untimed(forget)), baseline: fetch},
		{name: "forget, shared", ours: inTurn(untimed(capture, share), forget), baseline: fetch},
		{name: "sync, nothing new", ours: s.in("poolgit", "sync"), baseline: fetch},
	}
}
