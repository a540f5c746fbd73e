package view

import "poolgit/internal/standing"

// Bounded reports whether the actor may not see some of the pool. The cause of a reason may then name a hidden file.
func (v *View) Bounded() bool { return v.bounded() }

// Doubts returns the free items in view that contradict a canonical one.
func (d Disputes) Doubts(it *standing.Item) []*standing.Item { return d.doubts[it] }
