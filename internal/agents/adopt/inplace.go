package adopt

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// mapInPlace adds the arguments to the policy's tiers, and commits the files that Git does not hold yet.
func (a *adoption) mapInPlace(args []argument, originals []original) error {
	if a.Into != "" {
		return errors.New("--in-place moves nothing, so it takes no --into")
	}
	var globs []string
	for _, arg := range args {
		switch glob := tiers.Literal(arg.path); {
		case arg.outside || arg.path == ".":
			return fmt.Errorf("--in-place takes files and folders inside the repository, not %s", plain.Line(arg.file))
		case arg.folder:
			globs = append(globs, glob+"/**")
		default:
			globs = append(globs, glob)
		}
	}
	text, err := withTiers(a.c.Read(tiers.PolicyFile).Data, a.To, globs)
	policy, problems := tiers.Parse(text)
	if err != nil || problems != nil {
		return verbs.Refuse("%s cannot be edited safely; add %q to tiers.%s by hand", tiers.PolicyFile, globs, a.To)
	}
	a.c.Write(tiers.PolicyFile, text)
	for _, o := range originals {
		a.mapOne(o, policy.Place(o.path))
	}
	if a.meta.HasCondition() || a.meta.HasProvenance() || a.meta.Scope.Declared() {
		a.c.Note("files that are mapped keep their own format, " +
			"so the sources, conditions and scope were not written into them")
	}
	return nil
}

func (a *adoption) mapOne(o original, place tiers.Place) {
	switch {
	case place.Surface:
		a.leave(o.path, "agents load it by themselves, so it can be an item only if it is adopted without --in-place")
		return
	case !place.Item():
		a.leave(o.path, "the policy takes it out of the tier")
		return
	}
	a.report.Adopted++
	if !a.head.File(o.path).Exists() {
		a.c.Name(o.path)
		a.c.Write(o.path, o.data)
	}
	a.reportStatus(o.path, a.statusOf(o))
}

// withTiers returns a policy file with more globs for a shelf. It keeps every comment.
func withTiers(policy []byte, shelf tiers.Shelf, globs []string) ([]byte, error) {
	text := bytes.ReplaceAll(plain.Decode(policy), []byte("\r\n"), []byte("\n"))
	var doc yaml.Node
	if err := yaml.Unmarshal(text, &doc); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if len(doc.Content) == 0 || member(doc.Content[0], "tiers") == nil && doc.Content[0].Style&yaml.FlowStyle == 0 {
		// A new key goes at the end, which also keeps the blank lines.
		out.Write(bytes.TrimLeft(append(bytes.TrimRight(text, "\n"), '\n'), "\n"))
		doc = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	list := need(need(doc.Content[0], "tiers", yaml.MappingNode), shelf.String(), yaml.SequenceNode)
	for _, glob := range globs {
		if !slices.ContainsFunc(list.Content, func(n *yaml.Node) bool { return n.Value == glob }) {
			entry := &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: glob}
			list.Content = append(list.Content, entry)
		}
	}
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
		if fields.Name(pair[0].Value) == key {
			return pair[1]
		}
	}
	return nil
}

// need returns a key's value as a node of that kind. One value becomes a list that holds it.
func need(mapping *yaml.Node, key string, kind yaml.Kind) *yaml.Node {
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
