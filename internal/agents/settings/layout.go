package settings

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// add appends a member to an object, or an element to a list. Comments at the
// end stay with what they followed, and so does the habit of a trailing comma.
func (n node) add(name string, value any) {
	line := func(depth int) []byte { return []byte(n.doc.newline + strings.Repeat(n.doc.indent, depth)) }
	fresh := n.encode(value)
	end := n.end()
	comments, closing := split(*end)
	if siblings := n.children(); len(siblings) == 0 {
		closing = line(n.depth)
	} else if siblings[len(siblings)-1].AfterExtra != nil {
		fresh.AfterExtra = hujson.Extra{}
	}
	before := slices.Concat(comments, line(n.depth+1))
	*end = closing
	switch v := n.Value.Value.(type) {
	case *hujson.Object:
		fresh.BeforeExtra = hujson.Extra(" ")
		key := hujson.Value{BeforeExtra: before, Value: hujson.String(name)}
		v.Members = append(v.Members, hujson.ObjectMember{Name: key, Value: fresh})
	case *hujson.Array:
		fresh.BeforeExtra = before
		v.Elements = append(v.Elements, fresh)
	}
}

// prune removes the children that drop accepts, but no comment before them. It
// reports whether that left the node with nothing in it.
func (n node) prune(drop func(node) bool) (emptied bool) {
	for i, child := range slices.Backward(n.children()) {
		if !drop(child) {
			continue
		}
		comments, _ := split(*n.before(i))
		trailingComma := child.AfterExtra != nil
		switch v := n.Value.Value.(type) {
		case *hujson.Object:
			v.Members = slices.Delete(v.Members, i, i+1)
		case *hujson.Array:
			v.Elements = slices.Delete(v.Elements, i, i+1)
		}
		left := n.children()
		next := n.end()
		if i < len(left) {
			next = n.before(i)
		} else if i > 0 && trailingComma {
			left[i-1].AfterExtra = append(hujson.Extra{}, left[i-1].AfterExtra...) // Anything but nil keeps the comma.
		} else if i > 0 {
			comments = slices.Concat(left[i-1].AfterExtra, comments)
			left[i-1].AfterExtra = nil
		}
		if len(comments) > 0 && !bytes.HasPrefix(bytes.TrimPrefix(*next, []byte("\r")), []byte("\n")) {
			comments = slices.Concat(comments, []byte(n.doc.newline)) // A line comment needs its end.
		}
		*next = slices.Concat(comments, *next)
		emptied = len(left) == 0 && len(bytes.TrimSpace(*next)) == 0
		if emptied {
			*next = nil
		}
	}
	return emptied
}

// remove takes a member out of an object, and reports whether that left the object with nothing in it.
func (n node) remove(name string) (emptied bool) {
	return n.prune(func(member node) bool { return member.name == name })
}

// before returns the space and the comments before a child.
func (n node) before(i int) *hujson.Extra {
	if v, ok := n.Value.Value.(*hujson.Object); ok {
		return &v.Members[i].Name.BeforeExtra
	}
	return &n.children()[i].BeforeExtra
}

// end returns the space and the comments before the closing bracket.
func (n node) end() *hujson.Extra {
	if v, ok := n.Value.Value.(*hujson.Object); ok {
		return &v.AfterExtra
	}
	return &n.Value.Value.(*hujson.Array).AfterExtra
}

// split cuts the white space off the end of comments.
func split(extra hujson.Extra) (comments, space []byte) {
	comments = bytes.TrimRight(extra, " \t\r\n")
	return comments, extra[len(comments):]
}
