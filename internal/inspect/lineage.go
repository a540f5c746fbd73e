package inspect

import (
	"fmt"
	"slices"

	"poolgit/internal/captures"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/provenance"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/view"
)

// A Link leads from an item to one of the things that it came from.
type Link struct {
	From    string          `json:"from"`
	Via     string          `json:"via"`  // sources or replaces
	Name    string          `json:"name"` // a path, or the text of a source outside the pool
	Depth   int             `json:"depth"`
	Tier    tiers.Tier      `json:"tier,omitempty"`       // empty outside the pool
	Reason  standing.Reason `json:"reason,omitempty"`     // of an item that is still there
	Removed git.ID          `json:"removed_in,omitempty"` // its parent still holds the file
	Grounds string          `json:"grounds,omitempty"`    // of that commit
	Kept    string          `json:"kept_in,omitempty"`    // the file that has its text, where history does not
}

// A tracer walks back through sources and replaced files.
type tracer struct {
	pool     *standing.Pool
	seen     *view.View
	removals []git.ID        // commits that are known to have removed files
	boundary map[git.ID]bool // commits whose parents a shallow clone lacks
	visited  map[string]bool
	links    []Link

	living map[string]bool   // caveats of files that are still there
	buried []standing.Caveat // caveats of versions that are not
}

func newTracer(pool *standing.Pool, seen *view.View) *tracer {
	return &tracer{
		pool: pool, seen: seen, boundary: pool.Repo.Boundary(),
		visited: map[string]bool{}, links: []Link{}, living: map[string]bool{},
	}
}

// recall notes an item's own commits, and the caveats of its earlier versions.
func (t *tracer) recall(life gate.Life) {
	var versions []git.File
	for _, e := range life.Events {
		t.removals = append(t.removals, e.Commit)
		versions = append(versions, t.pool.Archive.Find(e.Commit, e.Path))
	}
	t.pool.Archive.Preload(versions)
	for i, f := range versions {
		t.bury(f.Path+" in commit "+life.Events[i].Commit.Short(), new(t.pool.Archive.Meta(f).Ties()))
	}
}

func (t *tracer) bury(where string, ties *item.Ties) {
	for _, text := range ties.Caveats {
		t.buried = append(t.buried, standing.Caveat{Source: where, Text: text})
	}
}

// follow adds the links of the file at path, as the commit has it.
func (t *tracer) follow(path string, ties *item.Ties, commit git.ID, depth int) {
	for i, entries := range [][]string{ties.Sources, ties.Replaces} {
		for _, entry := range entries {
			link := Link{From: path, Via: []string{item.KeySources, item.KeyReplaces}[i], Name: entry, Depth: depth}
			target, inPool := t.pool.Policy.Resolve(path, entry)
			switch {
			case !inPool:
				t.links = append(t.links, link)
			case t.seen.SeesPath(target):
				link.Name = target
				link.Tier = t.pool.Policy.Place(target).Shelf.Tier()
				t.visit(link, commit)
			}
		}
	}
}

func (t *tracer) visit(link Link, commit git.ID) {
	versions := t.pool.Versions(link.Name)
	alive := link.Via == item.KeySources && len(versions) > 0
	key := fmt.Sprint(alive, link.Name)
	repeated := t.visited[key]
	t.visited[key] = true
	if alive {
		link.Tier = versions[0].Tier()
		link.Reason = versions[0].Reason
		t.links = append(t.links, link)
		if !repeated {
			for _, text := range versions[0].Ties.Caveats {
				t.living[text] = true
			}
			t.follow(link.Name, versions[0].Ties, t.pool.Head, link.Depth+1)
		}
		return
	}
	if repeated { // a summary also lists what its inputs had replaced
		return
	}
	archive := t.pool.Archive
	link.Removed = t.removal(commit, link.Name)
	if link.Removed == "" {
		link.Kept = captures.FindOriginal(t.pool.Repo, t.pool.Policy, link.Name)
		t.links = append(t.links, link)
		return
	}
	link.Grounds = provenance.ParseMessage(archive.Message(link.Removed)).Grounds
	t.links = append(t.links, link)
	before := archive.Parents(link.Removed)[0]
	ties := new(archive.Meta(archive.Find(before, link.Name)).Ties())
	t.bury(link.Name, ties)
	t.follow(link.Name, ties, before, link.Depth+1)
}

// removal returns the commit that removed a file. One commit often removed many,
// so Git is asked only about a file that none of the known ones did.
func (t *tracer) removal(commit git.ID, path string) git.ID {
	archive := t.pool.Archive
	removed := func(removal git.ID) bool {
		parents := archive.Parents(removal)
		if len(parents) == 0 || t.boundary[removal] {
			return false
		}
		return archive.Find(parents[0], path).IsFile() && !archive.Find(removal, path).Exists()
	}
	for _, removal := range slices.Backward(t.removals) {
		if removed(removal) {
			return removal
		}
	}
	for _, from := range slices.Compact([]git.ID{commit, t.pool.Tip}) {
		if from == "" {
			continue
		}
		if removal := archive.Removal(from, path); removal != "" && removed(removal) {
			t.removals = append(t.removals, removal)
			return removal
		}
	}
	return ""
}

// lost returns the caveats that were dropped on the way to an item that shows these.
func (t *tracer) lost(shown []string) []standing.Caveat {
	lost := []standing.Caveat{}
	for _, c := range t.buried {
		if !t.living[c.Text] && !slices.Contains(shown, c.Text) {
			t.living[c.Text] = true
			lost = append(lost, c)
		}
	}
	return lost
}
