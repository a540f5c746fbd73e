package git

import (
	"runtime"
	"sync"
)

const (
	// objectsPerProcess is how many objects take longer to inflate than another Git takes to start.
	objectsPerProcess = 300
	maxProcesses      = 4
)

// processesFor returns how many processes are worth starting for some jobs, if each should get that many.
func processesFor(jobs, each int) int { return min(jobs/each, runtime.GOMAXPROCS(0), maxProcesses) }

// share is objects for a long list. Git inflates on one processor, so the list is
// divided among several processes. read still runs for one object at a time.
func (s *Store) share(ids []ID, read func(int, object)) {
	count := processesFor(len(ids), objectsPerProcess)
	if count < 2 || s.err != nil {
		s.objects(ids, read)
		return
	}
	for len(s.helpers) < count-1 {
		helper := NewStore(s.Repo)
		helper.drafts, s.helpers = s.drafts, append(s.helpers, helper)
	}
	var reading sync.Mutex
	var group sync.WaitGroup
	for n, store := range append([]*Store{s}, s.helpers[:count-1]...) {
		from, to := n*len(ids)/count, (n+1)*len(ids)/count
		group.Go(func() {
			widen(store.pipe)
			store.objects(ids[from:to], func(i int, o object) {
				reading.Lock()
				defer reading.Unlock()
				read(from+i, o)
			})
		})
	}
	group.Wait()
	for _, helper := range s.helpers {
		s.Fail(helper.err)
	}
}
