package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// nobody is the user and the group that the agents run as.
const nobody = 65534

// enter prepares the new namespaces, and runs the third stage in them.
func enter(o options, name, dir string) error {
	if os.Getpid() != 1 {
		return errors.New("this stage runs only in namespaces of its own")
	}
	if err := raiseLoopback(); err != nil {
		return fmt.Errorf("bring up loopback: %w", err)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// The programs may lie where the unprivileged user cannot reach, so they are mounted in the run's folder.
	mounts := map[string]string{
		nodeFolder: o.node, packagesFolder: o.packages, binFolder: o.bin, "self": filepath.Dir(self),
	}
	for folder, source := range mounts {
		if err := mountReadOnly(source, filepath.Join(dir, folder)); err != nil {
			return fmt.Errorf("mount %s: %w", source, err)
		}
	}
	if err := os.Chown(dir, nobody, nobody); err != nil {
		return err
	}
	cmd := exec.Command("env", "-i", filepath.Join(dir, "self", filepath.Base(self)), "-stage", stageTalk, name, dir)
	cmd.Dir = dir
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	return cmd.Run()
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	request, err := unix.NewIfreq("lo")
	if err == nil {
		request.SetUint16(unix.IFF_UP)
		err = unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
	}
	return errors.Join(err, unix.Close(socket))
}

func mountReadOnly(source, target string) error {
	if err := os.Mkdir(target, 0o755); err != nil {
		return err
	}
	if err := unix.Mount(source, target, "", unix.MS_BIND, ""); err != nil {
		return err
	}
	return unix.Mount("", target, "", unix.MS_BIND|unix.MS_REMOUNT|unix.MS_RDONLY, "")
}
