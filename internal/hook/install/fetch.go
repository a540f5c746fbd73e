package install

import (
	"strings"

	"poolgit/internal/captures"
	"poolgit/internal/git"
)

// addFetch makes an ordinary fetch from the trunk's remote bring the shared captures too.
func addFetch(repo *git.Repo) error {
	store := git.NewStore(repo)
	defer store.Close()
	remote, err := captures.RemoteOf(store, nil)
	if err != nil {
		return nil //nolint:nilerr // The hooks work without a remote, and RenewFetch makes up for it.
	}
	// This adds the value, or replaces it with itself.
	_, err = repo.Run("config", "--local", "--fixed-value", "--replace-all",
		"remote."+remote.Name+".fetch", captures.Refspec, captures.Refspec)
	return err
}

// RenewFetch sets up the fetch of shared captures in a clone whose hooks were installed before it had a remote.
func RenewFetch(repo *git.Repo) error {
	f, err := localFolder(repo)
	if err != nil || len(withBlock(hookFiles(f.dir))) == 0 {
		return err
	}
	return addFetch(repo)
}

// removeFetch takes out what addFetch added, from whichever remote has it.
func removeFetch(repo *git.Repo) error {
	found, _ := repo.Run("config", "--local", "--fixed-value", "--name-only", "--get-regexp",
		`^remote\..*\.fetch$`, captures.Refspec) // Git fails if there is none
	for key := range strings.FieldsSeq(found) {
		if _, err := repo.Run("config", "--local", "--fixed-value", "--unset-all", key, captures.Refspec); err != nil {
			return err
		}
	}
	return nil
}
