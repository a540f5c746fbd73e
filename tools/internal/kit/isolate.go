package kit

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"poolgit/internal/provenance"
)

// GitConfig is a Git configuration that names an author, and starts no work in the background.
const GitConfig = `[user]
name = Example
email = example@example.com
[init]
defaultBranch = main
[gc]
auto = 0
[maintenance]
auto = false
`

// Isolate sets this process's environment so that whatever it starts finds the
// programs in bin first, Git reads no configuration but a new file in home, and
// poolgit takes the shell for a person's even when an agent started the tool.
func Isolate(home, bin string) error {
	config := filepath.Join(home, "gitconfig")
	errs := []error{os.WriteFile(config, []byte(GitConfig), 0o666)}
	for _, setting := range os.Environ() {
		if key, _, _ := strings.Cut(setting, "="); strings.HasPrefix(key, "GIT_") && key != "GIT_EXEC_PATH" {
			errs = append(errs, os.Unsetenv(key))
		}
	}
	for _, variable := range provenance.AgentVariables() {
		errs = append(errs, os.Unsetenv(variable))
	}
	for key, value := range map[string]string{
		"GIT_CONFIG_GLOBAL":   config,
		"GIT_CONFIG_NOSYSTEM": "1",
		"XDG_CONFIG_HOME":     home,
		"PATH":                bin + string(os.PathListSeparator) + os.Getenv("PATH"),
	} {
		errs = append(errs, os.Setenv(key, value))
	}
	return errors.Join(errs...)
}
