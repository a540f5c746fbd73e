package tiers

import (
	"bytes"
	"cmp"
	"slices"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
)

// editPolicy returns a policy file in which change has edited the mapping under one top-level key.
// It keeps every comment. A key that is new goes at the end, which also keeps the blank lines.
func editPolicy(policy []byte, key string, change func(value *yaml.Node)) ([]byte, error) {
	text := bytes.ReplaceAll(plain.Decode(policy), []byte("\r\n"), []byte("\n"))
	var doc yaml.Node
	if err := yaml.Unmarshal(text, &doc); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if len(doc.Content) == 0 || member(doc.Content[0], key) == nil && doc.Content[0].Style&yaml.FlowStyle == 0 {
		if kept := bytes.Trim(text, "\n"); len(kept) > 0 {
			out.WriteString(string(kept) + "\n")
		}
		doc = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	change(ensure(doc.Content[0], key, yaml.MappingNode))
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := cmp.Or(encoder.Encode(&doc), encoder.Close())
	if bytes.Contains(policy, []byte("\r\n")) {
		return bytes.ReplaceAll(out.Bytes(), []byte("\n"), []byte("\r\n")), err
	}
	return out.Bytes(), err
}

func member(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if fields.Name(pair[0].Value) == fields.Name(key) {
			return pair[1]
		}
	}
	return nil
}

// ensure returns a key's value as a node of that kind. One value becomes a list that holds it.
func ensure(mapping *yaml.Node, key string, kind yaml.Kind) *yaml.Node {
	value := member(mapping, key)
	switch {
	case value == nil:
		value = &yaml.Node{Kind: kind}
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
	case value.Tag == "!!null":
		*value = yaml.Node{Kind: kind}
	case value.Kind != kind:
		one := *value
		*value = yaml.Node{Kind: kind, Content: []*yaml.Node{&one}}
	}
	return value
}

// WithTiers returns a policy file with more globs for a shelf.
func WithTiers(policy []byte, shelf Shelf, globs []string) ([]byte, error) {
	return editPolicy(policy, "tiers", func(tiers *yaml.Node) {
		list := ensure(tiers, shelf.String(), yaml.SequenceNode)
		for _, glob := range globs {
			if !slices.ContainsFunc(list.Content, func(n *yaml.Node) bool { return n.Value == glob }) {
				quoted := &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: glob}
				list.Content = append(list.Content, quoted)
			}
		}
	})
}

// WithKeys returns a policy file in which a person has just these keys. With none, the person is taken out.
func WithKeys(policy []byte, name string, keys []PublicKey) ([]byte, error) {
	return editPolicy(policy, "keys", func(people *yaml.Node) {
		list := ensure(people, name, yaml.SequenceNode)
		lacking := slices.Clone(keys)
		list.Content = slices.DeleteFunc(list.Content, func(entry *yaml.Node) bool {
			key, _ := ParsePublicKey(entry.Value) // one that cannot be read goes
			lacking = slices.DeleteFunc(lacking, func(other PublicKey) bool { return other == key })
			return !slices.Contains(keys, key)
		})
		for _, key := range lacking {
			list.Content = append(list.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: string(key)})
		}
		if len(keys) == 0 {
			at := slices.Index(people.Content, list)
			people.Content = slices.Delete(people.Content, at-1, at+1)
		}
	})
}
