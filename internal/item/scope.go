package item

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
	"poolgit/internal/tiers"
)

// A Scope says where a push item may be relied on. The zero Scope declares nothing.
type Scope struct {
	Always bool        `json:"always,omitempty" yaml:"-"`
	Paths  tiers.Globs `json:"paths,omitempty"  yaml:"paths,omitempty,flow"`
	Actors []string    `json:"actors,omitempty" yaml:"actors,omitempty,flow"`
	Tags   []string    `json:"tags,omitempty"   yaml:"tags,omitempty,flow"`
}

// Declared reports whether the scope says anything.
func (s Scope) Declared() bool { return s.Always || len(s.Paths)+len(s.Actors)+len(s.Tags) > 0 }

// String describes the scope, as in "paths src/**; actors reviewer".
func (s Scope) String() string {
	if s.Always {
		return "always"
	}
	var parts []string
	for i, values := range [][]string{s.Paths, s.Actors, s.Tags} {
		if len(values) > 0 {
			parts = append(parts, dimensions[i]+" "+strings.Join(values, ", "))
		}
	}
	return strings.Join(parts, "; ")
}

var dimensions = []string{"paths", "actors", "tags"}

// ParseScope reads the terms always, path=GLOB, actor=NAME and tag=NAME.
func ParseScope(terms []string) (Scope, error) {
	var s Scope
	for _, term := range terms {
		name, list, _ := strings.Cut(term, "=")
		values := fields.Split(list)
		switch dimension := strings.TrimSuffix(name, "s"); {
		case term == "always":
			s.Always = true
		case dimension == "path" && values != nil:
			s.Paths = append(s.Paths, values...)
		case dimension == "actor" && values != nil:
			s.Actors = append(s.Actors, values...)
		case dimension == "tag" && values != nil:
			s.Tags = append(s.Tags, values...)
		default:
			return Scope{}, fmt.Errorf("%q is not a scope; write always, path=GLOB, actor=NAME or tag=NAME", term)
		}
	}
	for _, glob := range s.Paths {
		if err := tiers.CheckGlob(glob); err != nil {
			return Scope{}, err
		}
	}
	if s.Always && len(s.Paths)+len(s.Actors)+len(s.Tags) > 0 {
		return Scope{}, errors.New("the scope always cannot be combined with another; give one or the other")
	}
	return s, nil
}

func readScope(r *fields.Reader, f fields.Field) Scope {
	var s Scope
	if f.Value.Kind != yaml.MappingNode {
		word := strings.Join(r.List(f), ",")
		s.Always = strings.EqualFold(word, "always")
		if !s.Always && word != "" {
			r.Fail(f, "write `scope: always`, or name dimensions as in "+
				"`scope: {paths: [src/**], actors: [reviewer], tags: [api]}`")
		}
		return s
	}
	before := len(r.Problems)
	for _, dimension := range r.Only(f.Value, dimensions...) {
		switch dimension.Name {
		case "paths":
			s.Paths = tiers.ReadGlobs(r, dimension)
		case "actors":
			s.Actors = words(r, dimension)
		case "tags":
			s.Tags = words(r, dimension)
		}
	}
	if len(r.Problems) > before {
		return Scope{} // The part that could be read would be wider than what was meant.
	}
	return s
}
