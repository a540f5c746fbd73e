//go:build unix

package conversation

import "syscall"

// detached starts a process in a session of its own, which the agent's end does not reach.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
