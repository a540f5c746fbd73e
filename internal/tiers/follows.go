package tiers

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
)

// A Follow is another pool whose sound items are copied into this one.
type Follow struct {
	Name  string // of the folders that hold the copies
	URL   string
	Ref   string // a branch or a tag; empty for the default branch
	Paths Globs  // the part that is taken; empty for all of it
}

// Follow returns the followed pool of that name, in any letter case, or nil.
func (p *Policy) Follow(name string) *Follow {
	for i := 0; p != nil && i < len(p.Follows); i++ {
		if strings.EqualFold(p.Follows[i].Name, name) {
			return &p.Follows[i]
		}
	}
	return nil
}

// FollowAt is Follow for a file that claims to be a copy. It is nil unless the file lies where such copies do.
func (p *Policy) FollowAt(file, name string) *Follow {
	f := p.Follow(name)
	if f == nil {
		return nil
	}
	place := p.Place(file)
	if !place.Native() || place.Surface || !Within(plain.Fold(p.Below(file)), plain.Fold(f.Name)) {
		return nil
	}
	return f
}

// SameFollows reports whether two policies follow pools under the same names.
func (p *Policy) SameFollows(other *Policy) bool {
	if p == nil || other == nil {
		return p == other
	}
	return slices.EqualFunc(p.Follows, other.Follows, func(a, b Follow) bool { return a.Name == b.Name })
}

// Takes reports whether the globs take an item, which they may name in any of its spellings.
func (f Follow) Takes(spellings ...string) bool {
	taken := !slices.ContainsFunc(f.Paths, func(glob string) bool { return !strings.HasPrefix(glob, "!") })
	for _, name := range spellings {
		included, excluded := f.Paths.judge(plain.Fold(name))
		if excluded {
			return false
		}
		taken = taken || included
	}
	return taken
}

// Check says what is wrong with the entry.
func (f Follow) Check() error {
	if !regexp.MustCompile(`^[\pL\pN][\pL\pN_-]{0,63}$`).MatchString(f.Name) {
		return fmt.Errorf("%q cannot name a followed pool; write one word of letters, digits and hyphens", f.Name)
	}
	if strings.HasPrefix(f.Ref, "-") || strings.ContainsAny(f.Ref, ` ~^:?*[\`) || plain.Line(f.Ref) != f.Ref {
		return fmt.Errorf("%q is not the name of a branch or a tag", f.Ref)
	}
	for _, glob := range f.Paths {
		if err := CheckGlob(glob); err != nil {
			return err
		}
	}
	return checkURL(f.URL)
}

// checkURL lets through only what Git takes for a plain address. Its errors never repeat one, as it may hold a secret.
func checkURL(address string) error {
	const forms = "write https://HOST/PATH, ssh://HOST/PATH, USER@HOST:PATH or an absolute path"
	if plain.Line(address) != address {
		return errors.New("the address holds a control character; " + forms)
	}
	if path.IsAbs(address) || filepath.IsAbs(address) {
		return nil
	}
	if !strings.Contains(address, "://") {
		if !regexp.MustCompile(`^(\w[\w.-]*@)?\w[\w.-]*:[\w/~.][^@:]*$`).MatchString(address) {
			return errors.New("this is not the address of a repository; " + forms)
		}
		return nil
	}
	u, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"https", "http", "ssh", "git", "file"}, u.Scheme) ||
		strings.HasPrefix(u.Host, "-") || strings.HasPrefix(u.User.Username(), "-") {
		return errors.New("this is not the address of a repository; " + forms)
	}
	_, hasPassword := u.User.Password()
	if hasPassword || u.User != nil && u.Scheme != "ssh" || strings.ContainsAny(address, "?#") {
		return errors.New("the address holds credentials, and everyone can read the policy; " +
			"leave them out, and let Git's credential helper supply them")
	}
	return nil
}

func readFollows(r *fields.Reader, list fields.Field) []Follow {
	var follows []Follow
	for _, entry := range r.Fields(r.Mapping(list), nil) {
		follow := Follow{Name: entry.Key.Value}
		before := len(r.Problems)
		for _, f := range r.Only(r.Mapping(entry), "url", "ref", "paths") {
			switch f.Name {
			case "url":
				follow.URL = r.Text(f)
			case "ref":
				follow.Ref = r.Text(f)
			case "paths":
				follow.Paths = ReadGlobs(r, f)
			}
		}
		if err := follow.Check(); err != nil && len(r.Problems) == before {
			r.Fail(entry, "%v", err)
		}
		follows = append(follows, follow)
	}
	return follows
}
