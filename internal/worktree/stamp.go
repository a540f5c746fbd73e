package worktree

import "time"

type stat struct {
	size, modified, changed int64
	inode                   uint64
	regular                 bool
}

// stamp returns a number that changes whenever the file does. It is zero, which
// matches nothing, while the file could still change within the same tick of its clock.
func (s stat) stamp(now time.Time) uint64 {
	tick := 20 * time.Millisecond
	if s.changed%int64(time.Millisecond) == 0 {
		tick = 2 * time.Second // a file system with coarse times
	}
	if age := now.UnixNano() - s.changed; age < int64(tick) {
		return 0
	}
	stamp := s.inode
	for _, part := range []int64{s.size, s.modified, s.changed} {
		stamp = (stamp<<29 | stamp>>35 ^ uint64(part)) * 0x9E3779B97F4A7C15
	}
	return stamp | 1
}
