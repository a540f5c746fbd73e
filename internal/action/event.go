package action

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/forge"
	"poolgit/internal/git"
)

// The events that can be judged.
const (
	onPullRequest = "pull_request"
	onReview      = "pull_request_review"
	onMergeGroup  = "merge_group"
	onPush        = "push"
)

// The events on which the inbox is published.
const (
	onSchedule = "schedule"
	onDispatch = "workflow_dispatch"
)

// settings are the runner's variables and the action's inputs.
type settings struct {
	eventName, eventPath    string
	outputPath, summaryPath string
	apiURL, token           string
	repository, workflow    string
	runID                   int64
	rerun                   bool // a later attempt, which is given the first one's event
	comments                bool
}

func readSettings(getenv func(string) string) (settings, error) {
	s := settings{
		eventName:   getenv("GITHUB_EVENT_NAME"),
		eventPath:   getenv("GITHUB_EVENT_PATH"),
		outputPath:  getenv("GITHUB_OUTPUT"),
		summaryPath: getenv("GITHUB_STEP_SUMMARY"),
		apiURL:      getenv("GITHUB_API_URL"),
		token:       strings.TrimSpace(cmp.Or(getenv("INPUT_TOKEN"), getenv("GITHUB_TOKEN"))),
		repository:  getenv("GITHUB_REPOSITORY"),
		workflow:    getenv("GITHUB_WORKFLOW"),
		rerun:       cmp.Or(getenv("GITHUB_RUN_ATTEMPT"), "1") != "1",
	}
	s.runID, _ = strconv.ParseInt(getenv("GITHUB_RUN_ID"), 10, 64) // Zero matches no run.
	var err error
	s.comments, err = strconv.ParseBool(cmp.Or(getenv("INPUT_COMMENT"), "true"))
	if err != nil {
		return s, fmt.Errorf("the input comment is %q; write true or false", getenv("INPUT_COMMENT"))
	}
	return s, nil
}

// An event is what the Action reads of the four payloads.
type event struct {
	Action      string              `json:"action"`
	Number      int                 `json:"number"`
	PullRequest *github.PullRequest `json:"pull_request"`
	Changes     github.EditChange   `json:"changes"`
	MergeGroup  *github.MergeGroup  `json:"merge_group"`
	Ref         string              `json:"ref"`
	Before      string              `json:"before"`
	After       string              `json:"after"`
	Forced      bool                `json:"forced"`
	Repository  struct {
		FullName      string `json:"full_name"`
		DefaultBranch string `json:"default_branch"`
		SquashBody    string `json:"squash_merge_commit_message"`
	} `json:"repository"`

	owner, repo string
}

func readEvent(s settings) (*event, error) {
	switch s.eventName {
	case onPullRequest, onReview, onMergeGroup, onPush, onSchedule, onDispatch:
	case "":
		return nil, errors.New("GITHUB_EVENT_NAME is not set; " +
			"this command runs in a GitHub workflow, and `poolgit check` anywhere else")
	default:
		return nil, fmt.Errorf("the event %q cannot be judged; run the workflow on %s, %s, %s or %s",
			s.eventName, onPullRequest, onReview, onMergeGroup, onPush)
	}
	e := new(event)
	data, err := os.ReadFile(s.eventPath)
	if err == nil {
		err = forge.Decode(data, e)
	}
	if err != nil {
		return nil, fmt.Errorf("read the event payload at GITHUB_EVENT_PATH: %w", err)
	}
	if e.PullRequest != nil {
		e.Number = cmp.Or(e.PullRequest.GetNumber(), e.Number)
	}
	e.owner, e.repo, _ = strings.Cut(cmp.Or(s.repository, e.Repository.FullName), "/")
	return e, nil
}

// onOpenPull reports whether the event is about a pull request that is still open.
func (e *event) onOpenPull() bool {
	return e.PullRequest != nil && e.PullRequest.MergedAt == nil && e.PullRequest.GetState() != "closed"
}

// commitIn reads a field of the payload that must name a commit.
func commitIn(field, value string) (git.ID, error) {
	if id, _ := git.ParseID(value); id != "" {
		return id, nil
	}
	return "", fmt.Errorf("the event payload has no commit ID in %s", field)
}

// fromFork reports whether a pull request's runs get a token that can only read.
func fromFork(pull *github.PullRequest) bool {
	return pull.GetHead().GetRepo().GetFullName() != pull.GetBase().GetRepo().GetFullName()
}
