package action

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/go-github/v60/github"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
)

// squashMessage returns the message that the squashed commit will have, unless whoever merges edits it.
func (l *landing) squashMessage() string {
	auto := autoSquash(l.pull)
	if auto == nil || auto.CommitMessage == nil {
		return l.squash.message(l.pull, l.branch)
	}
	title := provenance.MessageText(cmp.Or(auto.GetCommitTitle(), l.pull.GetTitle(), "Squash"))
	return title + "\n\n" + auto.GetCommitMessage()
}

// autoSquash returns the pull request's auto-merge, if one is set up and it squashes.
func autoSquash(pull *github.PullRequest) *github.PullRequestAutoMerge {
	if strings.EqualFold(pull.GetAutoMerge().GetMergeMethod(), "squash") {
		return pull.AutoMerge
	}
	return nil
}

// messageIsFixed reports whether auto-merge holds the message, so that later edits and commits do not reach it.
func (l *landing) messageIsFixed() bool {
	auto := autoSquash(l.pull)
	return auto != nil && auto.CommitMessage != nil
}

// message returns the message that GitHub offers for the squashed commit. Its
// subject may be a lone commit's instead, but no warrant counts there.
func (s squashBody) message(pull *github.PullRequest, branch []git.Commit) string {
	subject := fmt.Sprintf("%s (#%d)\n\n", provenance.MessageText(pull.GetTitle()), pull.GetNumber())
	own := slices.DeleteFunc(slices.Clone(branch), func(c git.Commit) bool { return len(c.Parents) > 1 })
	switch {
	case s == description:
		return subject + wrap(pull.GetBody())
	case s == blank:
		return subject
	case len(own) == 1:
		_, body, _ := strings.Cut(strings.TrimSpace(own[0].Message), "\n")
		return subject + body
	}
	entries := make([]string, len(own))
	for i, c := range own {
		entries[i] = "* " + strings.TrimSpace(c.Message)
	}
	return subject + strings.Join(entries, "\n\n")
}

// wrap breaks a description's long lines between words, as GitHub does. It leaves fenced code alone.
func wrap(text string) string {
	var lines []string
	fenced := false
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		}
		if fenced || utf8.RuneCountInString(line) <= provenance.WrapWidth {
			lines = append(lines, line)
		} else {
			lines = append(lines, fill(strings.Fields(line))...)
		}
	}
	return strings.Join(lines, "\n")
}

// fill puts as many words on each line as fit.
func fill(words []string) []string {
	var lines []string
	for _, word := range words {
		last := len(lines) - 1
		if last >= 0 && utf8.RuneCountInString(lines[last]+" "+word) <= provenance.WrapWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// described returns what the pull request's description claims.
func (l *landing) described() provenance.Warrant {
	return provenance.ParseMessage("subject\n\n" + l.pull.GetBody())
}

// place says where a line must stand for the squashed commit to have it.
func (l *landing) place() string {
	switch {
	case l.messageIsFixed():
		return "Auto-merge will use the message that it was given when it was enabled. " +
			"Disable it, and enable it again with this in the message:"
	case l.squash == description:
		return "This repository's squash setting (PR_BODY) keeps only the pull request's description, " +
			"so put this in the description:"
	case l.squash == commitMessages:
		return "This repository's squash setting (COMMIT_MESSAGES) keeps only the commit messages, " +
			"so put this in a commit message, below the subject:"
	}
	return "This repository's squash setting (BLANK) keeps no message, so nothing can carry it. " +
		"Under Settings, General, Pull Requests, make the default commit message include the description " +
		"or the commit details, and put this there:"
}
