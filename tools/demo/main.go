// Command demo builds both programs and shows the main job in a scratch folder,
// against a server with the real hook. It fails if a step does not go as told.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"poolgit/internal/console"
	"poolgit/tools/internal/kit"
)

func main() {
	programs := flag.String("programs", "", "run the programs in `DIR`, and build none")
	keep := flag.Bool("keep", false, "leave the scratch folder, to look around in")
	flag.Parse()
	kit.Main("demo", func() error { return run(*programs, *keep) })
}

func run(programs string, keep bool) error {
	bin, err := kit.Programs(programs)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "poolgit-demo-")
	if err != nil {
		return err
	}
	if keep {
		defer fmt.Println("The server and the clone are in", scratch)
	} else {
		defer os.RemoveAll(scratch) //nolint:errcheck // a temporary folder
	}
	if scratch, err = filepath.EvalSymlinks(scratch); err != nil {
		return err
	}
	if err := kit.Isolate(scratch, bin); err != nil {
		return err
	}
	s := &stage{scratch: scratch, dir: scratch, style: console.StyleFor(os.Stdout)}
	if play(s); s.err == nil {
		fmt.Printf("\nEvery step went as told. The programs are in %s:\nput them on your PATH, and run `poolgit init` in a repository of your own.\n", bin)
	}
	return s.err
}

func play(s *stage) {
	s.scene("A team starts a pool, and puts the gate on its Git server.")
	s.run(command("git", "init", "-q", "--bare", "server.git"))
	s.run(command("git", "init", "-q", "team"))
	s.cd("team")
	s.run(command("git", "remote", "add", "origin", "../server.git"))
	s.run(command("poolgit", "init"))
	s.run(command("poolgit", "hooks", "install", "--server", "../server.git"))

	s.scene("Anyone captures anything. That needs no warrant.")
	log := s.run(command("poolgit", "capture", "--title", "Load test", "--caveat", "Measured on staging only", "--commit").
		reading("With tokens that last 15 minutes, 5,000 users saw no failed refresh."))
	s.run(command("poolgit", "capture", "--to", "provisional", "--title", "Longer tokens", "--commit").
		reading("Perhaps tokens could last a whole day."))
	s.run(command("git", "push", "-q", "-u", "origin", "main"))

	s.scene("An agent turns a guess into a standing rule and skips the local hooks. The server refuses it.")
	s.write("AGENTS.md", "Tokens last a whole day.")
	s.run(command("git", "add", "AGENTS.md"))
	s.run(command("git", "commit", "-q", "--no-verify", "-m", "Remember the token lifetime"))
	s.run(command("git", "push", "-q", "--no-verify").refusedAs("warrant-missing"))
	s.run(command("git", "reset", "-q", "--hard", "origin/main"))

	s.scene("What was measured is promoted, with a warrant, a source and an end date. The server accepts it.")
	s.run(command("poolgit", "promote", "--text", "Access tokens last 15 minutes.", "--to", "canonical", "--into", "canonical/tokens.md",
		"--source", log, "--warrant", "the load test passed", "--valid-until", "90d").showing("canonical/tokens.md"))
	s.run(command("git", "push").showing("main -> main"))

	s.scene("The next agent gets a slice that says what it may rely on, and what it may only consult.")
	s.run(command("poolgit", "compile", "how long do tokens last?").
		showing("Access tokens last 15 minutes.", "Measured on staging only", "Perhaps tokens could last a whole day."))
}
