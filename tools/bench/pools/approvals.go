package pools

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"poolgit/internal/git"
	"poolgit/internal/gittest"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

var approver = gittest.KeyOf("approver")

// approved adds, where the policy has a key, the approval of the gated files that a change adds.
func (t *team) approved(c change) change {
	if !t.Signed {
		return c
	}
	var statements []provenance.Statement
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		if path == policy || strings.HasPrefix(path, "canonical/") || strings.HasPrefix(path, "push/") {
			content := git.Entry{Mode: filemode.Regular, ID: git.Hash([]byte(c.files[path]), 40)}
			statements = append(statements, provenance.Statement{Path: path, After: content})
		}
	}
	c.files[tiers.ApprovalsFolder+"/"+string(statements[0].ID())] = approver.Approve(statements...)
	return c
}
