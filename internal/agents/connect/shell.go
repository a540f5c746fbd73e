package connect

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const loginShellRemark = "Codex runs commands in a login shell, and yours drops poolgit from PATH. " +
	"So .codex/config.toml says allow_login_shell = false, unless you had set that."

// loginShellLimit is how long a shell's start-up files may take.
const loginShellLimit = 5 * time.Second

// loginShellLosesProgram reports whether poolgit is on PATH here, but not in the user's login shell.
// Debian's /etc/profile, for one, sets PATH afresh.
func loginShellLosesProgram() bool {
	shell := os.Getenv("SHELL")
	_, err := exec.LookPath("poolgit")
	if err != nil || !slices.Contains([]string{"sh", "bash", "zsh"}, filepath.Base(shell)) {
		return false
	}
	ctx, cancel := context.WithTimeout(context.Background(), loginShellLimit)
	defer cancel()
	login := exec.CommandContext(ctx, shell, "-lc", "command -v poolgit") //nolint:forbidigo // It is not Git.
	_ = login.Run()                                                       // Only the shell's own answer counts.
	return login.ProcessState != nil && login.ProcessState.ExitCode() > 0
}
