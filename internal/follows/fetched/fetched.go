// Package fetched keeps what a clone last learnt of each pool that it follows. Readers need
// nothing else to judge a copy, so they use no network and open no other repository.
// This is no cache: it outlasts the cache, and a new build of the program.
package fetched

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A State is a followed pool as it was last fetched and judged.
type State struct {
	Commit git.ID          `json:"commit"`
	Here   []git.ID        `json:"here"`  // this clone's trunk and HEAD at the time
	Items  map[string]Item `json:"items"` // its gated items, by their paths there
}

// An Item is the standing of an item at its origin.
type Item struct {
	Original string    `json:"original,omitempty"` // its digest, if it may be relied on
	Reason   string    `json:"reason,omitempty"`   // otherwise, why not
	Until    item.Date `json:"until,omitempty"`    // the last day of the first of its sources to expire
	Findings []string  `json:"findings,omitempty"` // its broken citations and dead conditions
}

// A Folder holds all that a clone keeps of one ref of one pool.
type Folder string

// FolderOf returns a followed pool's folder, in Git's common directory.
func FolderOf(repo *git.Repo, f tiers.Follow) Folder {
	key := sha256.Sum256([]byte(f.URL + "\x00" + f.Ref))
	return Folder(filepath.Join(Dir(repo), hex.EncodeToString(key[:8])))
}

// Dir returns where the folders of all followed pools lie.
func Dir(repo *git.Repo) string { return filepath.Join(repo.CommonDir, "poolgit-follows") }

// File returns the path of something in the folder.
func (f Folder) File(name string) string { return filepath.Join(string(f), name) }

// Load returns the state, or nil if the pool has not been fetched. The next sync replaces a damaged one.
func (f Folder) Load() *State {
	state := new(State)
	data, err := os.ReadFile(f.File("state.json"))
	if err != nil || json.Unmarshal(data, state) != nil {
		return nil
	}
	return state
}

// Store replaces the state.
func (f Folder) Store(state *State) error {
	data, err := json.Marshal(state)
	if err != nil {
		return err
	}
	return disk.Write(f.File("state.json"), data, 0o666)
}

// StoreHistory replaces the list of the fetched commits, which has one to a line.
func (f Folder) StoreHistory(commits string) error {
	return disk.Write(f.File("commits"), []byte(commits), 0o666)
}

// History returns a test of whether a commit is among those that were fetched.
func (f Folder) History() func(commit string) bool {
	data, _ := os.ReadFile(f.File("commits")) // Without the list, none is known.
	known := map[string]bool{}
	return func(commit string) bool {
		if _, asked := known[commit]; !asked {
			known[commit] = bytes.Contains(data, []byte(commit))
		}
		return known[commit]
	}
}
