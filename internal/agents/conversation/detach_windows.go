package conversation

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached starts a process without the agent's console, so that closing that does not end it.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}
