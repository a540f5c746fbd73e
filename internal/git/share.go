package git

import (
	"runtime"
	"sync"
)

const (
	// objectsPerProcess is the number of objects from which starting another Git costs less than inflating them.
	objectsPerProcess = 300
	maxProcesses      = 4
)

// share reads a long list of objects. Git inflates on one processor, so the list is divided among several
// processes. read still runs for one object at a time.
func (s *Store) share(ids []ID, read func(int, object)) {
	count := min(len(ids)/objectsPerProcess, runtime.GOMAXPROCS(0), maxProcesses)
	if count < 2 || s.err != nil {
		s.objects(ids, read)
		return
	}
	for len(s.helpers) < count-1 {
		helper := NewStore(s.Repo)
		helper.drafts = s.drafts
		s.helpers = append(s.helpers, helper)
	}
	var reading sync.Mutex
	var group sync.WaitGroup
	for n, store := range append([]*Store{s}, s.helpers[:count-1]...) {
		from, to := n*len(ids)/count, (n+1)*len(ids)/count
		group.Go(func() {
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
