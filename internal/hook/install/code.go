package install

import (
	"fmt"
	"path/filepath"

	"poolgit/internal/hook"
	"poolgit/internal/plain"
)

// fallbackTest begins the line with which a hook runs the program by its full path.
const fallbackTest = "elif [ -x "

// findProgram returns shell code that runs a local hook with whichever of the programs it finds.
func findProgram(name, fallback string) string {
	code := fmt.Sprintf("\tif command -v %[1]s >/dev/null 2>&1; then %[1]s %[2]s \"$@\"\n", hook.Program, name)
	code += fmt.Sprintf("\telif command -v poolgit >/dev/null 2>&1; then poolgit hook %s \"$@\"\n", name)
	if fallback != "" {
		program := plain.Arg(filepath.ToSlash(fallback))
		code += fmt.Sprintf("\t%s%s ]; then %[2]s hook %s \"$@\"\n", fallbackTest, program, name)
	}
	if name != hook.PrepareCommitMsg { // commit-msg says it for the same commit.
		code += "\telse echo 'poolgit: the program was not found on PATH, so this " + name + " check was skipped' >&2\n"
	}
	return code + "\tfi\n"
}

// gateCode returns shell code that ends the hook if the command refuses.
func (f folder) gateCode(name, command string) string {
	if f.shared {
		command = optInGuard + command
	}
	function := "poolgit_gate() {\n" + command + "}\n"
	if name == hook.PrePush || name == hook.PreReceive {
		return function + callWithInput
	}
	return function + `poolgit_gate "$@" || exit` + "\n"
}

// callWithInput hands a push hook's input on to the rest of the script, since Git gives it only once.
const callWithInput = `poolgit_input=$(cat)
printf '%s\n' "$poolgit_input" | poolgit_gate "$@" || exit
if [ -n "$poolgit_input" ]; then exec <<POOLGIT_INPUT
$poolgit_input
POOLGIT_INPUT
fi
`
