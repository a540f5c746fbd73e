package git

import (
	"os"

	"golang.org/x/sys/unix"
)

// widen lets Git write well ahead of its reader. Where the system refuses, the pipe stays as it is.
func widen(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, 512<<10) })
	}
}
