package advice

import (
	"fmt"
	"strings"

	"poolgit/internal/plain"
	"poolgit/internal/standing"
)

// Command returns the shell command that carries out some repairs. It has a placeholder
// for the grounds, which only a person can give.
func Command(repairs ...standing.Repair) string {
	commands := make([]string, len(repairs))
	for i, r := range repairs {
		commands[i] = repairCommand(r)
	}
	return strings.Join(commands, " && ")
}

func repairCommand(r standing.Repair) string {
	switch r.Kind {
	case standing.Ratify:
		return ratifyCommand(r)
	case standing.Approve:
		return "poolgit approve " + PathArg(r.Path)
	case standing.Retract:
		return "poolgit retract " + PathArg(r.Path) + " --warrant '<why it no longer holds>'"
	case standing.FetchTrunk:
		return fetchTrunkCommand(r)
	case standing.MakeTrunk:
		return "git branch main"
	case standing.UpdateFollowed:
		return "poolgit follow --update"
	case standing.Deepen:
		return "git fetch --unshallow"
	}
	return ""
}

func ratifyCommand(r standing.Repair) string {
	command := "poolgit ratify " + PathArg(r.Path) + " --warrant '<why it holds>'"
	if r.NeedsSource {
		command += " --source '<where it came from>'"
	}
	if r.NeedsClaim {
		command += " --holds-while '<what is true now>'"
	}
	if r.NeedsWatch {
		command += " --watch '<what to watch>'"
	}
	if r.NeedsDate {
		command += " --valid-until 90d"
	}
	if r.NeedsEdit {
		command = "${EDITOR:-vi} " + PathArg(r.Path) + " && " + command
	}
	return command
}

func fetchTrunkCommand(r standing.Repair) string {
	fetch := "git fetch"
	if r.Shallow {
		fetch += " --unshallow"
	}
	allBranches := plain.Arg("+refs/heads/*:refs/remotes/" + r.Remote + "/*")
	return fmt.Sprintf("%s %s %s && git remote set-branches %[2]s '*' && git remote set-head %[2]s --auto",
		fetch, plain.Arg(r.Remote), allBranches)
}

// PathArg quotes a path as an argument of a poolgit command.
func PathArg(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return plain.Arg(path)
}
