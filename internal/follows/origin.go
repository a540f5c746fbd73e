// Package follows copies another pool's sound items into this one, and keeps the copies current.
//
// The other pool is fetched into a bare repository of its own, and judged there by this program's
// gate. Nothing of it is checked out or executed. A copy keeps none of the keys that name files of
// its origin, so the gate needs no exception for it.
package follows

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"poolgit/internal/advice"
	"poolgit/internal/follows/fetched"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/snapshot"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// An origin is a followed pool as it has just been fetched and judged.
type origin struct {
	tiers.Follow
	state     fetched.State
	policy    *tiers.Policy // nil if it has no pool
	originals []original    // its items that may be relied on, by path
}

// An original is an item that may be relied on at its origin.
type original struct {
	*item.Doc
	fetched.Item
	inherited []string // the caveats of its sources
}

// judge gives each gated item of the mirror its standing, as if the followed ref were the trunk.
func (o *origin) judge(mirror *git.Repo, progress io.Writer) error {
	archive := snapshot.NewArchive(mirror)
	defer archive.Close()
	o.state.Commit = archive.Commit(git.MirrorRef)
	if o.state.Commit == "" {
		return cmp.Or(archive.Err(), fmt.Errorf("%s names no commit", o.Ref))
	}
	pool, err := standing.AtHead(archive, o.state.Commit, progress)
	if err != nil {
		return err
	}
	if _, exists := archive.PolicyAt(o.state.Commit); exists || len(pool.Items) > 0 {
		o.policy = pool.Policy
	}
	var sound []*standing.Item
	for _, it := range pool.Items {
		if it.Reason == standing.Warranted {
			sound = append(sound, it)
		} else {
			o.state.Items[it.Path] = fetched.Item{Reason: string(it.Reason)}
		}
	}
	o.originals = make([]original, len(sound))
	err = pool.Texts(sound, func(i int, data []byte) {
		o.originals[i].Doc = item.Parse(sound[i].Path, slices.Clone(data))
	})
	if err != nil {
		return err
	}
	for i, it := range sound {
		o.originals[i].describe(pool, it)
		o.state.Items[it.Path] = o.originals[i].Item
	}
	return nil
}

// describe adds what the origin's history says about an item.
func (o *original) describe(pool *standing.Pool, it *standing.Item) {
	for _, caveat := range it.Facts.SourceCaveats {
		o.inherited = append(o.inherited, caveat.Text)
	}
	o.Original = digest(o.Doc, o.inherited...)
	o.Until = pool.SourcesHoldUntil(it)
	for _, broken := range it.Broken() {
		o.Findings = append(o.Findings, "At its origin, "+broken.String())
	}
	for _, dead := range it.Dead() {
		o.Findings = append(o.Findings, "At its origin, "+advice.Weak(dead))
	}
}
