package captures

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"strings"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// Shares says, for each item that was shared from this clone, where its copy appears.
// Both are paths from the pool's root.
type Shares map[string]string

func sharesFile(repo *git.Repo) string { return filepath.Join(Dir(repo), "shares.json") }

// LoadShares reads the record. Without one, each shared copy is simply an item of its own.
func LoadShares(repo *git.Repo) Shares {
	shares := Shares{}
	if data, err := os.ReadFile(sharesFile(repo)); err == nil {
		_ = json.Unmarshal(data, &shares) // a damaged record counts as none
	}
	return shares
}

func (s Shares) save(repo *git.Repo) error {
	data, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return disk.Write(sharesFile(repo), data, 0o600)
}

// Under returns the record by paths from the repository root.
func (s Shares) Under(policy *tiers.Policy) map[string]string {
	copies := make(map[string]string, len(s))
	for original, shared := range s {
		copies[path.Join(policy.Root, original)] = path.Join(policy.Root, shared)
	}
	return copies
}

// Who returns the name under which the user shares: the first part of their Git address,
// and a digest of all of it, so that two people never have the same.
func Who(identity git.Identity) string {
	address := strings.ToLower(identity.Email)
	local, _, _ := strings.Cut(address, "@")
	return plain.Slug(local) + "-" + digest(address)
}
