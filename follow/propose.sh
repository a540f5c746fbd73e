#!/bin/sh
# Updates the followed pools on a branch of its own, and keeps one pull request open for that.
# It starts on the trunk, and needs poolgit and gh.
set -eu
branch=poolgit/follow-updates
export GIT_AUTHOR_NAME='github-actions[bot]' GIT_AUTHOR_EMAIL='41898282+github-actions[bot]@users.noreply.github.com'
export GIT_COMMITTER_NAME="$GIT_AUTHOR_NAME" GIT_COMMITTER_EMAIL="$GIT_AUTHOR_EMAIL"

trunk=$(git symbolic-ref --short HEAD)
git switch --quiet --force-create "$branch"
# What could be updated is proposed even if something else could not. The job fails at its end then.
report=$(mktemp)
status=0
poolgit follow --update > "$report" 2>&1 || status=$?
sed 's/^/| /' "$report" # No name from another pool may begin a line, where it could be a workflow command.

open=$(gh pr list --head "$branch" --base "$trunk" --json number,isCrossRepository \
  --jq 'map(select(.isCrossRepository | not))[0].number // empty')
if git diff --quiet "$trunk" HEAD; then
  if [ -n "$open" ] && [ "$status" = 0 ]; then
    gh pr close "$open" --delete-branch --comment 'The copies are up to date without this.'
  fi
  exit "$status"
fi

# An open pull request that proposes these very copies is left alone, with its reviews and approvals.
# The commit that a copy names may differ, since the origin may have moved on in other files.
theirs=refs/remotes/origin/$branch
if [ -n "$open" ] && git rev-parse --quiet --verify "$theirs" > /dev/null; then
  copies=$(git diff --name-only --no-renames "$trunk" HEAD -- . ':!.poolgit')
  proposed=$(git diff --name-only --no-renames "$trunk...$theirs" -- . ':!.poolgit')
  differences=$(git diff -z --name-only --no-renames "$trunk" HEAD |
    GIT_LITERAL_PATHSPECS=1 xargs -0 git diff --unified=0 -I '^  commit: ' "$theirs" HEAD --)
  if [ "$copies" = "$proposed" ] && [ -z "$differences" ]; then
    exit "$status"
  fi
fi

git push --quiet --force origin "HEAD:refs/heads/$branch"
# The description repeats the warrant, so that it survives a squash.
body=$(sed 's/^/    /' "$report" && echo && git log -1 --format=%b)
if [ -n "$open" ]; then
  gh pr edit "$open" --body "$body"
else
  gh pr create --head "$branch" --base "$trunk" --title "$(git log -1 --format=%s)" --body "$body"
fi
exit "$status"
