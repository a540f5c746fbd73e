//go:build ruleguard

package lint

import "github.com/quasilyte/go-ruleguard/dsl"

// assignmentInHeader allows only `x := ...` before the semicolon of an if or a switch.
// Calls and increments there are found by gocritic's initClause.
func assignmentInHeader(m dsl.Matcher) {
	m.Match(`$*_ = $*_`, `$_ += $_`, `$_ -= $_`, `$_ *= $_`, `$_ /= $_`, `$_ |= $_`, `$_ &= $_`).
		Where(m["$$"].Node.Parent().Is("IfStmt") ||
			m["$$"].Node.Parent().Is("SwitchStmt") ||
			m["$$"].Node.Parent().Is("TypeSwitchStmt")).
		Report("give this assignment a line of its own, before the if or switch")
}
