package fallout

import (
	"errors"
	"io"
	"io/fs"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/snapshot"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// OfTree returns the fallout of committing a tree on HEAD. The first call reads the history, and
// reports to progress if that takes long.
func OfTree(repo *git.Repo, tree git.ID, progress io.Writer) (Fallout, error) {
	archive := snapshot.NewArchive(repo)
	defer archive.Close()
	return onHead(archive, tree, progress)
}

// OfEdits returns the fallout of the uncommitted edits to some paths from the repository root. The
// rest of the work tree is judged with them, so a name that has moved to another file is not missed.
func OfEdits(repo *git.Repo, paths []string) (Fallout, error) {
	archive := snapshot.NewArchive(repo)
	defer archive.Close()
	head := archive.Commit("HEAD")
	edited, err := repo.Edited()
	if err != nil || head == "" {
		return nil, err
	}
	edits := map[string]git.Entry{}
	for _, name := range edited {
		data, skip, err := worktree.Read(repo, name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			edits[name] = git.Entry{}
		case err == nil && skip == "":
			edits[name] = archive.DraftBlob(data, archive.Lookup(head, name))
		}
	}
	effects, err := onHead(archive, archive.DraftTree(archive.TreeOf(head), edits), io.Discard)
	named := tiers.NewPathSet(paths...)
	return slices.DeleteFunc(effects, func(e Effect) bool { return !named.Covers(e.Site.Path) }), err
}

func onHead(archive *snapshot.Archive, tree git.ID, progress io.Writer) (Fallout, error) {
	head := archive.Commit("HEAD")
	file, _ := archive.PolicyAt(head)
	if head == "" || file.Policy == nil {
		return nil, archive.Err()
	}
	// The draft has a warrant, so that an item which is edited along with its code counts as checked.
	draft := archive.DraftCommit(tree, "Draft\n\nWarrant: the change is being made\n", head)
	matters := func(c git.Change) bool { return !file.Policy.Place(c.Path).Free() }
	if !slices.ContainsFunc(archive.Diff(head, draft.ID, nil), matters) {
		return nil, archive.Err()
	}
	before, err := standing.AtHead(archive, head, progress)
	if err != nil {
		return nil, err
	}
	after, err := before.AtCommit(draft.ID, []git.Commit{draft})
	if err != nil {
		return nil, err
	}
	return Between(before, after), archive.Err()
}
