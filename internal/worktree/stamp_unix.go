//go:build unix

package worktree

import (
	"os"

	"golang.org/x/sys/unix"
)

// A statter stats the files of one folder without walking its path each time.
type statter struct{ fd int }

func openStatter(dir string) (statter, error) {
	fd, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	return statter{fd}, os.NewSyscallError("open", err)
}

func (s statter) close() { _ = unix.Close(s.fd) } // it was only read

func (s statter) stat(name string) (stat, error) {
	var st unix.Stat_t
	err := unix.Fstatat(s.fd, name, &st, unix.AT_SYMLINK_NOFOLLOW)
	return stat{
		size: st.Size, modified: st.Mtim.Nano(), changed: st.Ctim.Nano(), inode: st.Ino,
		regular: st.Mode&unix.S_IFMT == unix.S_IFREG,
	}, err
}
