package standing

import (
	"slices"

	"poolgit/internal/follows/fetched"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// A followedPool is what this clone knows of a pool that the policy follows.
type followedPool struct {
	folder  fetched.Folder
	state   *fetched.State // nil until it has been fetched
	history func(commit string) bool
}

// Follow returns the followed pool of which the item is a copy, or nil.
func (p *Pool) Follow(it *Item) *tiers.Follow {
	if it.Origin != FromTrunk || it.Facts.Meta.Followed == nil {
		return nil
	}
	return p.Policy.FollowAt(it.Path, it.Facts.Meta.Followed.Pool)
}

func (p *Pool) followedPool(f *tiers.Follow) *followedPool {
	if p.followed == nil {
		p.followed = map[string]*followedPool{}
	}
	if p.followed[f.Name] == nil {
		folder := fetched.FolderOf(p.Repo, *f)
		p.followed[f.Name] = &followedPool{folder: folder, state: folder.Load()}
	}
	return p.followed[f.Name]
}

// originLapse says why a copy no longer stands for its original. It is nil for any other item.
func (p *Pool) originLapse(it *Item) *Cause {
	mark := it.Facts.Meta.Followed
	if mark == nil || !it.Place.Native() {
		return nil
	}
	follow := p.Follow(it)
	if follow == nil { // Nothing would ever tell that it had lapsed.
		return &Cause{Kind: OriginUnlisted, Text: mark.Pool}
	}
	cause := Cause{Text: follow.Name}
	until := mark.Until
	if origin := p.followedPool(follow); origin.state != nil {
		there, exists := origin.state.Items[mark.Path]
		switch {
		case exists && there.Reason == "" && there.Original == mark.Original:
			if there.Until != until && p.fetchedSince(origin, it) {
				until = there.Until
			}
		case !p.fetchedSince(origin, it):
		case !exists:
			cause.Kind = OriginWithdrew
		case there.Reason != "":
			cause.Kind = OriginUnsound
			cause.Reason = Reason(there.Reason)
		default:
			cause.Kind = OriginChanged
		}
	}
	if cause.Kind == 0 && until != "" && until < p.Today {
		cause.Kind = OriginUnsound
		cause.Reason = SourceLapsed
	}
	if cause.Kind == 0 {
		return nil
	}
	return new(cause)
}

// fetchedSince reports whether what this clone knows of an origin is at least as new as a copy. It is not
// when a teammate has updated the copy since, and then it says nothing about it. No clock is asked: either
// the fetch brought the commit that was copied, or the copy was here already when the fetch was made.
func (p *Pool) fetchedSince(origin *followedPool, it *Item) bool {
	mark := it.Facts.Meta.Followed
	if origin.history == nil {
		origin.history = origin.folder.History()
	}
	return origin.history(mark.Commit) || slices.ContainsFunc(origin.state.Here, func(here git.ID) bool {
		if p.Archive.Commit(string(here)) == "" {
			return false
		}
		then := p.Archive.Meta(p.Archive.Find(here, it.Path)).Followed
		return then != nil && then.Commit == mark.Commit
	})
}

// OriginCaveats returns the broken citations and dead conditions that a copy's original had when it was last fetched.
func (p *Pool) OriginCaveats(it *Item) []string {
	follow := p.Follow(it)
	if follow == nil || p.followedPool(follow).state == nil {
		return nil
	}
	mark := it.Facts.Meta.Followed
	there := p.followedPool(follow).state.Items[mark.Path]
	if there.Original != mark.Original {
		return nil
	}
	return there.Findings
}

// Renewal returns the repair that gives an item a later date.
func (p *Pool) Renewal(it *Item) Repair {
	if p.Follow(it) != nil {
		return Repair{Kind: UpdateFollowed}
	}
	return Repair{Kind: Ratify, Path: it.Path, NeedsDate: true}
}

// SourcesHoldUntil returns the last day of the first to expire of all that an item rests on, or none.
func (p *Pool) SourcesHoldUntil(it *Item) item.Date {
	var dates []item.Date
	seen := map[string]bool{it.Path: true}
	for queue := []*Facts{it.Facts}; len(queue) > 0; queue = queue[1:] {
		if mark := queue[0].Meta.Followed; mark != nil {
			dates = append(dates, mark.Until)
		}
		for _, path := range queue[0].GatedSources {
			if source := p.record.find(path); source != nil && !seen[path] {
				seen[path] = true
				dates = append(dates, source.Meta.ValidUntil)
				queue = append(queue, source)
			}
		}
	}
	dates = slices.DeleteFunc(dates, func(date item.Date) bool { return date == "" })
	if len(dates) == 0 {
		return ""
	}
	return slices.Min(dates)
}
