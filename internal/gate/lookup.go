package gate

import (
	"maps"
	"slices"

	"poolgit/internal/git"
	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A lookup finds a ledger's entries by path. It is built when first needed.
type lookup struct {
	events    map[string][]Event
	movesFrom map[string][]Event
	ratifiers map[tiers.Key][]git.ID // by the path or folder that they name
	approvals map[string]*approvalLog
	damaged   []Signature
	repeated  []string // see repeatedPaths
}

// At returns the ledger as it was at one of its commits. The result is only for reading.
func (l *Ledger) At(commit git.ID) *Ledger {
	l.byPath()
	earlier := *l
	earlier.horizon = commit
	return &earlier
}

// counts reports whether a commit lies within the horizon.
func (l *Ledger) counts(commit git.ID) bool { return l.horizon == "" || l.Leads(commit, l.horizon) }

func (l *Ledger) byPath() *lookup {
	if l.lookup != nil {
		return l.lookup
	}
	l.lookup = &lookup{
		events: map[string][]Event{}, movesFrom: map[string][]Event{},
		ratifiers: map[tiers.Key][]git.ID{}, approvals: map[string]*approvalLog{},
	}
	for _, e := range l.Events {
		l.lookup.events[e.Path] = append(l.lookup.events[e.Path], e)
		if e.From != "" {
			l.lookup.movesFrom[e.From] = append(l.lookup.movesFrom[e.From], e)
		}
	}
	for commit, w := range l.Warrants {
		for _, name := range w.Ratifies {
			key := tiers.KeyOf(name)
			l.lookup.ratifiers[key] = append(l.lookup.ratifiers[key], commit)
		}
	}
	l.indexApprovals()
	return l.lookup
}

// eventsAt returns the events at a path, in the order of the nodes. The caller must not change them.
func (l *Ledger) eventsAt(path string) []Event { return l.within(l.byPath().events[path]) }

// movesFrom returns the events by which a file left a path for another gated one.
func (l *Ledger) movesFrom(path string) []Event { return l.within(l.byPath().movesFrom[path]) }

func (l *Ledger) within(events []Event) []Event {
	if l.horizon == "" {
		return events
	}
	return slices.DeleteFunc(slices.Clone(events), func(e Event) bool { return !l.counts(e.Commit) })
}

// An approvalLog holds the entries of one path, in the order of the nodes.
type approvalLog struct {
	requests   []Request
	grants     []Grant
	signatures map[provenance.StatementID][]Signature // by the approval that they follow
}

func (l *Ledger) indexApprovals() {
	for _, r := range l.Requests {
		log := l.logFor(r.Path)
		log.requests = append(log.requests, r)
	}
	for _, g := range l.Grants {
		log := l.logFor(g.Path)
		log.grants = append(log.grants, g)
	}
	for _, s := range l.Signatures {
		if s.Damage != "" {
			l.lookup.damaged = append(l.lookup.damaged, s)
			continue
		}
		log := l.logFor(s.Path)
		log.signatures[s.Follows] = append(log.signatures[s.Follows], s)
	}
}

// logFor returns the log of a path, which it starts if there is none.
func (l *Ledger) logFor(path string) *approvalLog {
	logs := l.byPath().approvals
	if logs[path] == nil {
		logs[path] = &approvalLog{signatures: map[provenance.StatementID][]Signature{}}
	}
	return logs[path]
}

// approvalPaths returns the sorted paths that have a request, a grant or a signature.
func (l *Ledger) approvalPaths() []string { return slices.Sorted(maps.Keys(l.byPath().approvals)) }

func (l *Ledger) addRequest(r Request) {
	log := l.logFor(r.Path)
	log.requests = append(log.requests, r)
	l.Requests = append(l.Requests, r)
}

func (l *Ledger) addGrant(g Grant) {
	log := l.logFor(g.Path)
	log.grants = append(log.grants, g)
	l.Grants = append(l.Grants, g)
}
