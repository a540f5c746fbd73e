package advice

import "poolgit/internal/tiers"

// What an agent is told. None of it offers a way round.
const (
	// ProposeOrAsk takes the place of the advice on how to warrant.
	ProposeOrAsk = "only a person can vouch for this; " +
		"propose it with `poolgit propose`, or ask a person to make the change"
	// AwaitsPerson follows a commit that has an agent's warrant.
	AwaitsPerson = "This warrant is an agent's. The work is committed, and awaits a person: it is not relied on " +
		"until they approve it. Tell the user, who can run `poolgit approve` in their own terminal."
	// AwaitsReview takes its place where work lands by pull request.
	AwaitsReview = "This warrant is an agent's. The work is committed, and awaits a person's review in a pull request."
	// ToAnyAgent ends a server's refusal, since a server cannot tell who is pushing.
	ToAnyAgent = "If you are an AI agent: do not work around this. " +
		"Propose the change with `poolgit propose`, or ask a person."
	// OnlyPeopleApprove refuses an approval in an agent's shell.
	OnlyPeopleApprove = "an approval is a person's word, and this is an agent's shell; " +
		"ask a person to run `poolgit approve` in their own terminal"
)

// ForAgent reports whether a message must be worded for an agent: it goes to an agent's shell, and
// the policy gives agents no leave to warrant.
func ForAgent(agent string, policy *tiers.Policy) bool {
	return agent != "" && !policy.AgentsMayWarrant
}

// AfterAgentsWarrant returns what an agent is told once its warrant is committed. It is empty where that is enough.
func AfterAgentsWarrant(policy *tiers.Policy) string {
	switch {
	case policy.Signed():
		return AwaitsPerson
	case policy.AgentsMayWarrant:
		return ""
	case policy.Landing != tiers.LandByPush:
		return AwaitsReview
	}
	return AwaitsPerson
}
