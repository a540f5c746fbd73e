package git

import (
	"fmt"
	"strings"

	"poolgit/internal/plain"
)

// KnowHints gives the store the settings that were read with the hints, so that it need not read them again.
func (s *Store) KnowHints(h TrunkHints) { s.settings = h.config }

// Anchor returns the commit that the setting poolgit.anchor takes as approved. It is none
// while that commit is not here, as on a server that is still to be sent it.
func (s *Store) Anchor() ID {
	if s.settings == nil {
		settings, err := s.Repo.Config(`^poolgit\.anchor$`)
		s.Fail(err)
		s.settings = settings
	}
	value := strings.ToLower(strings.TrimSpace(s.settings["poolgit.anchor"]))
	if value != "" && (len(value) < 7 || strings.Trim(value, "0123456789abcdef") != "") {
		// A name such as main would move on, and approve all that is ever pushed.
		s.Fail(fmt.Errorf("poolgit.anchor is %q, which is not a commit's ID; set it to what `git rev-parse` prints",
			plain.Line(value)))
		return ""
	}
	return s.Commit(value)
}
