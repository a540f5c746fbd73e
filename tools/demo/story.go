package main

const (
	fact = "canonical/tokens.md"
	task = "how long do tokens last?"
)

func play(s *stage) {
	startPool(s)
	log := captureNotes(s)
	refuseGuess(s)
	grantProposal(s, log)
	approveRule(s)

	s.scene("The next agent is told what it may rely on, and what it may only consult.")
	s.run(command("poolgit", "compile", task).
		showing("[RELY] canonical: "+fact, "Measured on staging only", "[CONSULT] provisional", "a whole day"))

	falsifyClaim(s)
}

func startPool(s *stage) {
	s.scene("A team starts a pool in its repository, and puts the gate on its Git server.")
	s.run(command("git", "init", "-q", "--bare", "server.git"))
	s.run(command("git", "init", "-q", "team"))
	s.cd("team")
	s.run(command("git", "remote", "add", "origin", "../server.git"))
	s.write("auth.js", "const tokenMinutes = 15")
	s.run(command("git", "add", "auth.js"))
	s.run(command("git", "commit", "-q", "-m", "Add tokens"))
	s.run(command("poolgit", "init"))
	s.run(command("poolgit", "hooks", "install", "--server", "../server.git"))
}

// captureNotes returns the path of the log that the team's fact will rest on.
func captureNotes(s *stage) string {
	s.scene("Anyone may capture anything, a measurement or a guess.")
	log := s.run(command("poolgit", "capture", "--title", "Load test", "--commit",
		"--caveat", "Measured on staging only").
		reading("With tokens that last 15 minutes, 5,000 users saw no failed refresh."))
	s.run(command("poolgit", "capture", "--to", "provisional", "--title", "Longer tokens", "--commit").
		reading("Perhaps tokens could last a whole day."))
	s.run(command("git", "push", "-q", "-u", "origin", "main"))
	return log
}

func refuseGuess(s *stage) {
	s.scene("Someone writes the guess into AGENTS.md and skips the local hooks. The server refuses it.")
	s.write("AGENTS.md", "Tokens last a whole day.")
	s.run(command("git", "add", "AGENTS.md"))
	s.run(command("git", "commit", "-q", "--no-verify", "-m", "Remember the token lifetime"))
	s.run(command("git", "push", "-q", "--no-verify").refusedAs("warrant-missing"))
	s.run(command("git", "reset", "-q", "--hard", "origin/main"))
}

func grantProposal(s *stage, log string) {
	s.scene("An agent proposes a fact, with its source and the line of code that bears it out. A person grants it.")
	proposal := s.run(command("poolgit", "propose", "--text", "Access tokens last 15 minutes.", "--into", fact,
		"--source", log, "--holds-while", "auth.js has tokenMinutes = 15",
		"--grounds", "the load test passed").byAgent())
	s.run(command("poolgit", "inbox").showing("proposal", "the load test passed"))
	s.run(command("poolgit", "promote", proposal, "--warrant", "I read the load test").showing("rely (warranted)"))
	s.run(command("git", "push", "-q"))
}

func approveRule(s *stage) {
	s.scene("An agent warrants a rule by itself. Its work is kept, but does not count until a person approves it.")
	s.run(command("poolgit", "promote", "--text", "Never log a token.", "--into", "push/logging.md",
		"--scope", "always", "--source", "the security review", "--valid-until", "90d",
		"--warrant", "the review asks for it").byAgent().showing("unapproved"))
	s.run(command("git", "push", "-q").byAgent().refusedAs("approval-missing"))
	s.run(command("poolgit", "approve", "--yes").showing("+ Never log a token."))
	s.run(command("git", "push", "-q"))
}

func falsifyClaim(s *stage) {
	s.scene("The code changes and the fact goes false. The author is told, and agents stop relying on it.")
	s.write("auth.js", "const tokenMinutes = 60")
	s.run(command("git", "commit", "-q", "-a", "-m", "Let tokens last an hour").showing(fact + " will be stale"))
	s.run(command("poolgit", "compile", task).showing("[CONSULT] canonical, stale: " + fact))
	s.run(command("poolgit", "inbox").showing("lapsed", fact))
}
