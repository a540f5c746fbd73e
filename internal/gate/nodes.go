package gate

import (
	"encoding/binary"

	"poolgit/internal/git"
)

// A Node is one commit of a Graph.
type Node struct {
	ID      git.ID
	Parents []int32
	Depth   int32 // the length of its longest line of ancestors
	Outside bool  // a parent of the judged commits, whose own parents are not known
	Cut     bool  // a shallow clone lacks its parents
	Regime  int32 // what counts as an approval after it: an index into the ledger's Regimes
}

// Nodes are the commits of a Graph, parents first. They are most of a stored ledger, so they have
// a flat encoding of their own: on 100,000 commits it loads in a fifth of the time that gob's takes.
type Nodes []Node

// The bits of a node's flags.
const (
	outsideFlag = 1 << iota
	cutFlag
)

// MarshalBinary writes the count and the length of the IDs, the IDs, and then each node's numbers.
func (nodes Nodes) MarshalBinary() ([]byte, error) {
	var ids, numbers []byte
	put := func(n int32) { numbers = binary.LittleEndian.AppendUint32(numbers, uint32(n)) }
	for _, node := range nodes {
		ids = append(ids, node.ID...)
		var flags int32
		if node.Outside {
			flags |= outsideFlag
		}
		if node.Cut {
			flags |= cutFlag
		}
		put(flags)
		put(node.Depth)
		put(node.Regime)
		put(int32(len(node.Parents)))
		for _, parent := range node.Parents {
			put(parent)
		}
	}
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(nodes)))
	data = binary.LittleEndian.AppendUint32(data, uint32(len(ids)))
	return append(append(data, ids...), numbers...), nil
}

// UnmarshalBinary reads what MarshalBinary wrote. The cache has checked that the bytes are whole.
func (nodes *Nodes) UnmarshalBinary(data []byte) error {
	next := func() int32 {
		n := binary.LittleEndian.Uint32(data)
		data = data[4:]
		return int32(n)
	}
	count := int(next())
	size := int(next())
	ids := git.ID(data[:size])
	data = data[size:]
	idLength := size / max(count, 1)
	parents := make([]int32, 0, len(data)/4-4*count)
	*nodes = make(Nodes, count, count+count/16) // with room for new commits
	for i := range *nodes {
		node := &(*nodes)[i]
		node.ID = ids[i*idLength:][:idLength]
		flags := next()
		node.Outside = flags&outsideFlag != 0
		node.Cut = flags&cutFlag != 0
		node.Depth = next()
		node.Regime = next()
		start := len(parents)
		for range next() {
			parents = append(parents, next())
		}
		node.Parents = parents[start:len(parents):len(parents)]
	}
	return nil
}
