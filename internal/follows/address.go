package follows

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/disk"
	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// Address returns what the policy records for an address that a user typed. A relative path becomes absolute.
func Address(typed string) string {
	if absolute, err := filepath.Abs(typed); err == nil && typed != "" && disk.Exists(typed) {
		return filepath.ToSlash(absolute)
	}
	return typed
}

// identity returns a text that is the same for the usual spellings of one repository's address.
func identity(address string) string {
	place := address
	if u, err := url.Parse(address); err == nil && strings.Contains(address, "://") {
		place = u.Hostname() + u.Path
	} else if host, path, remote := strings.Cut(address, ":"); remote && !filepath.IsAbs(address) {
		place = host[strings.LastIndex(host, "@")+1:] + "/" + strings.TrimPrefix(path, "/")
	}
	if resolved, err := filepath.EvalSymlinks(place); err == nil && filepath.IsAbs(place) {
		place = filepath.ToSlash(resolved)
	}
	return strings.ToLower(strings.TrimRight(strings.TrimSuffix(strings.TrimRight(place, "/"), ".git"), "/"))
}

// identities are those under which one pool is known.
type identities []string

func (ids identities) has(address string) bool { return slices.Contains(ids, identity(address)) }

// ownIdentities returns those of this clone, and of the repository that holds its trunk.
func ownIdentities(pool *standing.Pool) (identities, error) {
	own := identities{identity(pool.Repo.Dir), identity(pool.Repo.CommonDir)}
	if pool.Trunk.Remote == "" {
		return own, nil
	}
	address, err := pool.Repo.AddressOf(pool.Trunk.Remote)
	if !filepath.IsAbs(address) && disk.Exists(pool.Repo.File(address)) {
		address = pool.Repo.File(address)
	}
	return append(own, identity(address)), err
}

// checkCircle refuses an origin that follows this pool, directly or through others.
func (o *origin) checkCircle(own identities) error {
	for _, theirs := range o.policy.Follows {
		leadsHere := func(from original) bool {
			return from.Followed != nil && from.Followed.Pool == theirs.Name && cameThrough(from, own)
		}
		if own.has(theirs.URL) || slices.ContainsFunc(o.originals, leadsHere) {
			return commit.Refuse("%s follows this pool through the one that it calls %s, and pools cannot follow "+
				"each other; run `poolgit follow --stop %[2]s` there, or move what both need to a third pool",
				plain.Line(o.URL), theirs.Name)
		}
	}
	return nil
}

// cameThrough reports whether an item is a copy that has been in a pool on its way.
func cameThrough(from original, pool identities) bool {
	return from.Followed != nil && (pool.has(from.Followed.URL) || slices.ContainsFunc(from.Followed.Via, pool.has))
}
