package standing

import (
	"slices"

	"poolgit/internal/claims"
	"poolgit/internal/gate"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/tiers"
)

// hasConditions reports whether a file's watch and holds_while are judged in this repository.
func (f *Facts) hasConditions() bool { return f.Place.Item() }

// prepareWatches compares, once for all the files, the pins of those that watch something.
func (x *examiner) prepareWatches(all []Facts, lives []gate.Life) {
	var pins []git.ID
	var watches tiers.Globs
	for i := range all {
		if f := &all[i]; f.hasConditions() && len(f.Meta.Watch) > 0 {
			watches = append(watches, f.Meta.Watch...)
			for _, pin := range lives[i].Pins {
				pins = append(pins, pin.Commit)
			}
		}
	}
	slices.SortFunc(pins, x.ledger.Order)
	x.watcher = claims.NewWatcher(x.tree, slices.Compact(pins), watches)
}

// watched compares what a file watches with the world in which it was checked.
func (x *examiner) watched(f *Facts, pin gate.Pin, checked claims.Fingerprint) claims.Watched {
	if !f.hasConditions() || len(f.Meta.Watch) == 0 {
		return claims.Watched{}
	}
	return x.watcher.Check(x.pools.At(pin.Commit), f.Meta.Watch, checked)
}

// fingerprint returns the fingerprint that a command wrote when it made a pin, or an empty one. What an
// earlier command left in the item says nothing of a pin that was made by hand.
func (x *examiner) fingerprint(pin gate.Pin) claims.Fingerprint {
	textAt := func(commit git.ID) string { return x.archive.Meta(x.archive.Find(commit, pin.Path)).CheckedAgainst }
	text := textAt(pin.Commit)
	checked := claims.ParseFingerprint(text)
	if !checked.IsOf(pin.Path) {
		return claims.Fingerprint{}
	}
	// A squash may join a promotion with a later ratification by hand. That of a folder may have come before it.
	if checked.Round == 0 && tiers.NewPathSet(x.ledger.Warrants[pin.Commit].Ratifies...).Has(pin.Path) {
		return claims.Fingerprint{}
	}
	inherited := slices.ContainsFunc(x.archive.Parents(pin.Commit), func(parent git.ID) bool {
		return x.ledger.Has(parent) && textAt(parent) == text
	})
	if inherited && !checked.NamedIn(x.archive.Message(pin.Commit)) {
		return claims.Fingerprint{}
	}
	return checked
}

// judgeClaims gives each file the verdicts on its holds_while. It starts from an older record's.
func judgeClaims(files []Facts, old *record, tree *claims.Tree, changes *claims.Changes) {
	var questions []claims.Question
	for i := range files {
		if f := &files[i]; f.hasConditions() {
			for _, entry := range f.Meta.HoldsWhile {
				earlier := old.verdict(f.Path, entry)
				questions = append(questions, claims.Question{Item: f.Path, Entry: entry, Earlier: earlier})
			}
		}
	}
	verdicts := tree.Judge(questions, changes)
	for i := range files {
		if f := &files[i]; f.hasConditions() && len(f.Meta.HoldsWhile) > 0 {
			f.Claims = verdicts[:len(f.Meta.HoldsWhile)]
			verdicts = verdicts[len(f.Claims):]
		}
	}
}

func (r *record) verdict(path, entry string) *claims.Verdict {
	f := r.find(path)
	if f == nil {
		return nil
	}
	if i := slices.IndexFunc(f.Claims, func(v claims.Verdict) bool { return v.Entry == entry }); i >= 0 {
		return &f.Claims[i]
	}
	return nil
}

// falseClaim returns the first entry of holds_while that is false, or nil.
func (f *Facts) falseClaim() *claims.Lapse {
	for _, v := range f.Claims {
		if lapse := v.Lapse(); lapse != nil {
			return lapse
		}
	}
	return nil
}

// stale returns the first condition that has fired, or nil.
func (f *Facts) stale() *Cause {
	if lapse := f.falseClaim(); lapse != nil {
		return &Cause{Kind: ClaimFalse, Path: lapse.Path, Lapse: lapse}
	}
	if lapse := f.Watched.Lapse; lapse != nil {
		return &Cause{Kind: WatchChanged, Path: lapse.Path, Commit: f.Pin.Commit, Lapse: lapse}
	}
	return nil
}

// Weak returns the item's conditions that do less than they say, but for those whose files are still to come.
func (i *Item) Weak() []claims.Weak {
	if i.Origin != FromTrunk || i.Facts.Watched.Weak == nil && i.Facts.Claims == nil {
		return nil
	}
	return claims.WeakOf(&i.Facts.Meta, i.Facts.Watched, i.Facts.Claims)
}

// Dead returns the item's conditions that cannot fire.
func (i *Item) Dead() []claims.Weak {
	return slices.DeleteFunc(i.Weak(), func(w claims.Weak) bool { return !w.Dead() })
}

// Mend returns the repair for an item's dead conditions. A ratification follows files that have moved,
// but a move makes the item stale, so the dead watch of a sound item needs another in its place.
func (i *Item) Mend(today item.Date) Repair {
	repair := i.Facts.ratification(today)
	isWatch := func(w claims.Weak) bool { return w.Key == item.KeyWatch }
	repair.NeedsWatch = i.Sound() && slices.ContainsFunc(i.Dead(), isWatch)
	return repair
}
