package action

import (
	_ "embed"
	"fmt"
	"strings"
)

// FollowWorkflowFile is where init puts the job that updates followed pools, from the repository root.
const FollowWorkflowFile = ".github/workflows/poolgit-follow.yml"

// FollowSetUp says what that job needs from an administrator.
const FollowSetUp = "The job that updates followed pools " +
	`needs a token in the secret POOLGIT_FOLLOW_TOKEN, which may read
those pools and write this repository's contents and pull requests. docs/follow.md says what works without one.
`

//go:embed follow.yml
var followWorkflow string

// FollowWorkflow returns the scheduled job for a location of the Action that Workflow has accepted.
func FollowWorkflow(location string) []byte {
	return fmt.Appendf(nil, followWorkflow, strings.Replace(location, "@", "/follow@", 1))
}
