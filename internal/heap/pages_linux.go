package heap

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// UseHugePages asks for the next 20 MiB of the heap to come in huge pages. Faulting
// them in 4 KiB at a time is a sixth of the time that it takes to read a large
// pool. The block is freed untouched, so it costs no memory until it is reused.
func UseHugePages() {
	_ = unix.Madvise(make([]byte, 20<<20), unix.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
