package adopt

import (
	"errors"
	"fmt"

	"poolgit/internal/commit"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// mapInPlace adds the arguments to the policy's tiers, and commits the files that Git does not hold yet.
func (a *adoption) mapInPlace(args []argument, originals []original) error {
	if a.Into != "" {
		return errors.New("--in-place moves nothing, so it takes no --into")
	}
	var globs []string
	for _, arg := range args {
		switch glob := tiers.Literal(arg.path); {
		case arg.outside || arg.path == ".":
			return fmt.Errorf("--in-place takes files and folders inside the repository, not %s", plain.Line(arg.file))
		case arg.folder:
			globs = append(globs, glob+"/**")
		default:
			globs = append(globs, glob)
		}
	}
	text, err := tiers.WithTiers(a.c.Read(tiers.PolicyFile).Data, a.To, globs)
	policy, problems := tiers.Parse(text)
	if err != nil || problems != nil {
		return commit.Refuse("%s cannot be edited safely; add %q to tiers.%s by hand", tiers.PolicyFile, globs, a.To)
	}
	a.c.Write(tiers.PolicyFile, text)
	for _, o := range originals {
		a.mapOne(o, policy.Place(o.path))
	}
	if a.meta.HasCondition() || a.meta.HasProvenance() || a.meta.Scope.Declared() {
		a.c.Note("files that are mapped keep their own format, " +
			"so the sources, conditions and scope were not written into them")
	}
	return nil
}

func (a *adoption) mapOne(o original, place tiers.Place) {
	switch {
	case place.Surface:
		a.leave(o.path, "agents load it by themselves, so it can be an item only if it is adopted without --in-place")
		return
	case !place.Item():
		a.leave(o.path, "the policy takes it out of the tier")
		return
	}
	a.report.Adopted++
	if !a.head.File(o.path).Exists() {
		a.c.Name(o.path)
		a.c.Write(o.path, o.data)
	}
	a.reportStatus(o.path, a.statusOf(o))
}
