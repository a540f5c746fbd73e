package tiers

import (
	"slices"

	"go.yaml.in/yaml/v3"
)

// WithFollow returns a policy file that follows a pool, in place of any that it follows under that name.
func WithFollow(policy []byte, f Follow) ([]byte, error) {
	return editPolicy(policy, "follows", func(follows *yaml.Node) {
		follows.Style = 0
		entry := ensure(follows, f.Name, yaml.MappingNode)
		setText(entry, "url", f.URL)
		setText(entry, "ref", f.Ref)
		if len(f.Paths) == 0 {
			drop(entry, "paths")
			return
		}
		list := ensure(entry, "paths", yaml.SequenceNode)
		if slices.EqualFunc(list.Content, f.Paths, func(n *yaml.Node, glob string) bool { return n.Value == glob }) {
			return
		}
		list.Content = nil
		for _, glob := range f.Paths {
			quoted := &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: glob}
			list.Content = append(list.Content, quoted)
		}
	})
}

// WithoutFollow returns a policy file that follows no pool of that name.
func WithoutFollow(policy []byte, name string) ([]byte, error) {
	return editPolicy(policy, "follows", func(follows *yaml.Node) { drop(follows, name) })
}

// setText gives a key one value. An empty one removes the key.
func setText(mapping *yaml.Node, key, text string) {
	if text == "" {
		drop(mapping, key)
		return
	}
	value := ensure(mapping, key, yaml.ScalarNode)
	value.Tag = "!!str"
	value.Value = text
}

func drop(mapping *yaml.Node, key string) {
	if at := slices.Index(mapping.Content, member(mapping, key)); at > 0 {
		mapping.Content = slices.Delete(mapping.Content, at-1, at+1)
	}
}
