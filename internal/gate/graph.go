package gate

import (
	"cmp"
	"slices"

	"poolgit/internal/git"
)

// A Graph is the shape of a history. It answers questions of ancestry without Git.
type Graph struct {
	Nodes Nodes

	index map[git.ID]int32
	// The spine is the longest line of descent. landed gives, for each node, the
	// first commit on the spine that it leads to, which settles most questions at once.
	landed []int32
}

// Has reports whether the graph holds a commit.
func (g *Graph) Has(commit git.ID) bool {
	_, ok := g.find(commit)
	return ok
}

func (g *Graph) find(commit git.ID) (int32, bool) {
	if g.index == nil {
		g.index = make(map[git.ID]int32, len(g.Nodes))
		for i, node := range g.Nodes {
			g.index[node.ID] = int32(i)
		}
	}
	i, ok := g.index[commit]
	return i, ok
}

func (g *Graph) add(c git.Commit) {
	node := Node{ID: c.ID, Cut: c.Cut}
	for _, parent := range c.Parents {
		if !g.Has(parent) {
			g.push(Node{ID: parent, Outside: true})
		}
		node.Parents = append(node.Parents, g.index[parent])
		node.Depth = max(node.Depth, g.Nodes[g.index[parent]].Depth+1)
	}
	g.push(node)
}

func (g *Graph) push(node Node) {
	if g.Has(node.ID) {
		return
	}
	g.index[node.ID] = int32(len(g.Nodes))
	g.Nodes = append(g.Nodes, node)
	g.landed = nil
}

// Order sorts commits with ancestors first, in a way that depends on the history alone.
func (g *Graph) Order(a, b git.ID) int {
	i, _ := g.find(a)
	j, _ := g.find(b)
	return cmp.Or(cmp.Compare(g.Nodes[i].Depth, g.Nodes[j].Depth), cmp.Compare(a, b))
}

// Before reports whether a is an ancestor of b.
func (g *Graph) Before(a, b git.ID) bool { return a != b && g.Leads(a, b) }

// Leads reports whether a is b or one of its ancestors.
func (g *Graph) Leads(a, b git.ID) bool {
	from, okA := g.find(a)
	to, okB := g.find(b)
	return a == b || okA && okB && g.leads(from, to)
}

// concurrent reports whether neither of two commits leads to the other.
func (g *Graph) concurrent(a, b git.ID) bool { return !g.Leads(a, b) && !g.Leads(b, a) }

func (g *Graph) leads(from, to int32) bool {
	if from >= to {
		return from == to
	}
	if g.landed == nil {
		g.land()
	}
	if g.landed[to] == to { // it is on the spine
		return g.landed[from] <= to
	}
	seen := map[int32]bool{}
	for stack := []int32{to}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case at < from || g.landed[at] < g.landed[from] || seen[at]:
			continue
		case at == from || g.landed[at] == at:
			return true
		}
		seen[at] = true
		stack = append(stack, g.Nodes[at].Parents...)
	}
	return false
}

func (g *Graph) land() {
	last := int32(len(g.Nodes) - 1)
	g.landed = slices.Repeat([]int32{last + 1}, len(g.Nodes))
	byDepth := func(a, b int32) int { return cmp.Compare(g.Nodes[a].Depth, g.Nodes[b].Depth) }
	for spine := last; ; {
		g.landed[spine] = spine
		if len(g.Nodes[spine].Parents) == 0 {
			break
		}
		spine = slices.MaxFunc(g.Nodes[spine].Parents, byDepth)
	}
	for i := last; i >= 0; i-- {
		for _, parent := range g.Nodes[i].Parents {
			g.landed[parent] = min(g.landed[parent], g.landed[i])
		}
	}
}

// keepAncestors drops the nodes that do not lead to tip, and returns them.
func (g *Graph) keepAncestors(tip git.ID) map[git.ID]bool {
	keep := make([]bool, len(g.Nodes))
	if i, ok := g.find(tip); ok {
		keep[i] = true
	}
	dropped := map[git.ID]bool{}
	for i, node := range slices.Backward(g.Nodes) {
		if !keep[i] {
			dropped[node.ID] = true
			continue
		}
		for _, parent := range node.Parents {
			keep[parent] = true
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	moved := make([]int32, len(g.Nodes))
	nodes := g.Nodes[:0]
	for i, node := range g.Nodes {
		if keep[i] {
			for k, parent := range node.Parents {
				node.Parents[k] = moved[parent]
			}
			moved[i] = int32(len(nodes))
			nodes = append(nodes, node)
		}
	}
	*g = Graph{Nodes: nodes}
	return dropped
}
