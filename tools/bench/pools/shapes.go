// Package pools generates the repositories that the benchmark runs on. The same
// shape always gives the same files, but for the dates in signatures, and the gate accepts all of them.
package pools

// A Shape says what a generated repository is like.
type Shape struct {
	Name, About string

	Items      int  // at the first commit
	Commits    int  // after it: captures, appends, rewrites, promotions and code
	MergeEvery int  // one commit in this many comes through a merge; by default 20
	Code       int  // files outside the pool; by default 200
	Branches   int  // besides the trunk, each with a commit of its own
	Chain      int  // notes that each name the one before as their source
	Appends    int  // commits that each add a line to one relied-on log
	Promotions int  // commits that each promote a note, after all the others
	Signed     bool // the policy has a key, which signs every approval
	Documents  bool // the items' texts are the user's own files, one item for each
}

// Sizes differ in size alone.
var Sizes = []Shape{
	{Name: "100", About: "100 items, 20 commits", Items: 100, Commits: 20},
	{Name: "10k", About: "10,000 items, 1,000 commits", Items: 10_000, Commits: 1_000},
	{Name: "100k", About: "100,000 items, 1,000 commits", Items: 100_000, Commits: 1_000},
}

// Histories stretch what lies behind the pool.
var Histories = []Shape{
	{Name: "commits", About: "1,000 items, then 100,000 commits that add 45,000 more", Items: 1_000, Commits: 100_000},
	{Name: "merges", About: "1,000 items, 5,000 merges", Items: 1_000, Commits: 5_000, MergeEvery: 1},
	{Name: "refs", About: "1,000 items, 5,000 branches", Items: 1_000, Commits: 100, Branches: 5_000},
	{Name: "log", About: "100 items, one relied-on log appended 10,000 times", Items: 100, Appends: 10_000},
}

// Contents stretch what lies in and around it.
var Contents = []Shape{
	{Name: "documents", About: "the Markdown files of -documents, 1,000 commits", Commits: 1_000, Documents: true},
	{
		Name: "monorepo", About: "100 items among 200,000 other files, 100 commits",
		Items: 100, Commits: 100, Code: 200_000,
	},
	{
		Name: "chains", About: "1,000 items, and chains of sources: 5,000 notes, 1,000 canonical items",
		Items: 1_000, Commits: 100, Chain: 5_000,
	},
}

// Approvals differ only in whether they are signed.
var Approvals = []Shape{
	{Name: "warrants", About: "100 items, then 1,000 promotions", Items: 100, Promotions: 1_000},
	{Name: "signed", About: "100 items, then 1,000 signed promotions", Items: 100, Promotions: 1_000, Signed: true},
}

// The refs that every repository has besides main. All but Start build on main.
const (
	Start     = "refs/bench/start"     // the first commit
	Capture   = "refs/bench/capture"   // one new note
	Promotion = "refs/bench/promotion" // one promotion
	Rewrite   = "refs/bench/rewrite"   // one log rewritten that nothing relies on
	Pull      = "refs/bench/pull"      // ten commits of all kinds
	Rules     = "refs/bench/rules"     // 250 rules in RulesFolder
	NoPolicy  = "refs/bench/no-policy" // the policy removed
)

// The paths that every repository has on main.
const (
	Settled     = "canonical/subject.md"   // rests on Log, and on the chains
	Draft       = "provisional/subject.md" // fit to be promoted
	Log         = "raw/log.md"
	Watched     = "src/0/0.go" // in the scope of a push item
	RulesFolder = ".cursor/rules"
)

// Spare are two notes that nothing relies on.
var Spare = [2]string{"raw/spare-a.md", "raw/spare-b.md"}

// Terms occur in the generated text, each less often than the one before.
var Terms = []string{"token", "refresh", "timeout"}
