// Package claims checks what an item says of the repository: its holds_while, and what it watches.
//
// Everything here is a function of commits. Nothing is executed, free files never count, and a result
// that is brought up to date from an earlier one equals the one that is worked out afresh.
package claims

// A Kind is one of the ways in which a condition fires.
type Kind uint8

// The kinds of lapse.
const (
	FileChanged       Kind = iota + 1 // a watched file differs from the pin
	DefinitionChanged                 // a watched definition does
	DefinitionGone                    // it is neither in its file nor, unchanged, in another
	ChangedOnTheWay                   // what is watched changed between the check and the commit that landed it
	TextGone                          // no file has the text of a "has"
	TextFound                         // a file has the text of a "lacks"
	FileGone                          // no file matches a "has" or an "exists"
)

// A Lapse is a condition that has fired.
type Lapse struct {
	Kind  Kind
	Entry string // of watch or holds_while, as it is written
	Path  string // the file, where one can be named
	Line  int    // in that file, where one can be named
	Name  string // of the definition
}

// A Flaw is why a condition does less than it says.
type Flaw uint8

// The flaws.
const (
	NoMatch     Flaw = iota + 1 // it matches no file
	OnlyFree                    // it matches only free files, which never count
	InSubmodule                 // it leads into the submodule at Path, whose files this repository does not hold
	Untold                      // its definition cannot be told, so the whole file at Path is watched
)

// A Weak condition is a watch or a "lacks" that does less than it says. Unless it is Untold, it cannot fire.
type Weak struct {
	Flaw  Flaw
	Key   string // watch or holds_while
	Entry string // as it is written
	Glob  string
	Path  string
}

// Dead reports whether the condition cannot fire.
func (w Weak) Dead() bool { return w.Flaw != Untold }
