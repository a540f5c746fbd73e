package action

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// WorkflowFile is where init puts the workflow, from the repository root.
const WorkflowFile = ".github/workflows/poolgit.yml"

// SetUp says what only an administrator can do to make the workflow a gate. It is a format, for the landing.
const SetUp = `On GitHub, once this is pushed:
  1. Make the check required: under Settings, Rules, add a ruleset for the default branch
     that requires a pull request and the status check "poolgit".
  2. Guard the workflow, since a pull request runs its own copy of it: give /.github/ an owner
     in .github/CODEOWNERS, and require review from code owners in the same ruleset.
  3. The policy says "landing: %s". Allow only that way of merging, or change it with
     "poolgit init --landing HOW".
A private repository on the free plan has no rulesets; docs/github.md says what holds there.
The Action has no public address yet, so the workflow runs the copy that --action names.
`

//go:embed workflow.yml
var workflow string

// Workflow returns a workflow that runs the Action from a location such as OWNER/REPO@REF.
func Workflow(location, trunk string) ([]byte, error) {
	if location == "" {
		return nil, errors.New("the Action has no public address yet; " +
			"push a copy of poolgit to GitHub, and name it with --action OWNER/REPO@REF")
	}
	if !regexp.MustCompile(`^\w[\w-]*(/[\w.-]+)+@[\w./+-]+$`).MatchString(location) {
		return nil, fmt.Errorf("%q is not the location of an action; "+
			"write --action OWNER/REPO@REF, with a tag or a commit as REF", location)
	}
	// A branch's name can hold no other character that is special in a filter.
	pattern := strings.NewReplacer("+", `\+`, "!", `\!`).Replace(trunk)
	return fmt.Appendf(nil, workflow, strconv.Quote(pattern), location), nil
}
