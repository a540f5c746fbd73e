package tiers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"poolgit/internal/fields"
	"poolgit/internal/plain"
)

// readVouching reads the keys of a policy that say who approves. The keys come first,
// since the other entries are checked against them.
func readVouching(r *fields.Reader, all []fields.Field, v *Vouching) {
	for _, f := range all {
		if f.Name == "keys" {
			v.Keys = readKeys(r, f)
		}
	}
	keysAreWhole := len(r.Problems) == 0
	for _, f := range all {
		switch f.Name {
		case "landing":
			v.Landing = oneOf(r, f, r.Text(f), LandByPush, LandByMerge, LandBySquash)
		case "agents_may_warrant":
			answer := oneOf(r, f, r.Text(f), "true", "false", "yes", "no")
			v.AgentsMayWarrant = answer == "true" || answer == "yes"
		case "approvers":
			v.Approvers = readNames(r, f)
			if keysAreWhole {
				checkQuorum(r, f, v, v.Approvers, 1)
			}
		case "owners":
			for _, entry := range entriesOf(f) {
				owner := readOwner(r, entry)
				v.Owners = append(v.Owners, owner)
				if keysAreWhole {
					checkQuorum(r, entry, v, owner.Approvers, owner.Quorum)
				}
			}
		}
	}
}

func readNames(r *fields.Reader, f fields.Field) []string {
	return fields.Split(strings.Join(r.List(f), ","))
}

// entriesOf returns each entry of a list as a field of its own. One value stands for a list.
func entriesOf(f fields.Field) []fields.Field {
	if f.Value.Kind != yaml.SequenceNode {
		if f.Value.Tag == "!!null" {
			return nil
		}
		return []fields.Field{f}
	}
	entries := make([]fields.Field, len(f.Value.Content))
	for i, node := range f.Value.Content {
		entries[i] = fields.Field{Name: f.Name, Key: node, Value: cmp.Or(node.Alias, node)}
	}
	return entries
}

func readKeys(r *fields.Reader, f fields.Field) map[PublicKey]string {
	holders := map[PublicKey]string{}
	for _, person := range r.Fields(r.Mapping(f), nil) {
		name := strings.TrimSpace(person.Key.Value)
		texts := r.List(person)
		if len(texts) == 0 || name == "" {
			r.Fail(person, "expected a name and a public key, as in `alice: ssh-ed25519 AAAA...`")
		}
		for _, text := range texts {
			key, err := ParsePublicKey(text)
			switch other := holders[key]; {
			case err != nil:
				r.Fail(person, "%v", err)
			case other != "" && other != name:
				r.Fail(person, "this is also the key of %s; give each person a key of their own", other)
			default:
				holders[key] = name
			}
		}
	}
	if len(holders) == 0 {
		return nil
	}
	return holders
}

func readOwner(r *fields.Reader, entry fields.Field) Owner {
	owner := Owner{Quorum: 1}
	before := len(r.Problems)
	for _, f := range r.Only(r.Mapping(entry), "paths", "approvers", "quorum") {
		switch f.Name {
		case "paths":
			owner.Paths = ReadGlobs(r, f)
		case "approvers":
			owner.Approvers = readNames(r, f)
		case "quorum":
			quorum, err := strconv.Atoi(r.Text(f))
			if err != nil || quorum < 1 {
				r.Fail(f, "expected how many people must approve, as in `quorum: 2`")
			}
			owner.Quorum = max(1, quorum)
		}
	}
	if len(owner.Paths) == 0 && len(r.Problems) == before {
		r.Fail(entry, "each entry needs paths, as in `- {paths: [push/security/**], approvers: [carol]}`")
	}
	return owner
}

// checkQuorum refuses approvers who could never sign enough approvals between them.
func checkQuorum(r *fields.Reader, f fields.Field, v *Vouching, approvers []string, quorum int) {
	if !v.Signed() {
		return
	}
	holders := v.KeyHolders()
	approvers = v.orKeyHolders(approvers)
	able := slices.DeleteFunc(slices.Clone(holders), func(name string) bool { return !Listed(approvers, name) })
	if len(able) >= quorum {
		return
	}
	for _, name := range approvers {
		if !Listed(holders, name) {
			r.Fail(f, "%s has no entry under keys, so the quorum of %d cannot be met; add the key with "+
				"`poolgit keys add %s`%s", name, quorum, plain.Arg(name), plain.Suggest(name, holders, 1))
			return
		}
	}
	r.Fail(f, "a quorum of %d needs that many approvers, and there are %d; name more, or lower it", quorum, len(able))
}
