package verbs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"poolgit/internal/commit"
	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A KeyChange adds a person's key to the policy, or takes keys away.
type KeyChange struct {
	Name    string
	File    string // of the key; if empty, the user's signing key is added, or all the person's keys are removed
	Replace bool   // the key that is added takes the place of the person's others
	Warrant string
}

// AddKey commits a policy that lists a person's key.
func (w *Writer) AddKey(k KeyChange) (*commit.Outcome, error) {
	key, err := w.readKey(k.File)
	if err != nil {
		return nil, err
	}
	keys := w.Policy.KeysOf(k.Name)
	if holder := w.Policy.Keys[key]; holder != "" && (!k.Replace || !slices.Contains(keys, key) || len(keys) == 1) {
		return nil, commit.Refuse("the policy lists this key already, as that of %s", plain.Line(holder))
	}
	if k.Replace {
		keys = nil
	}
	grounds := fmt.Sprintf("%s approves with the key %s", k.Name, key.Fingerprint())
	return w.setKeys("Add a key for "+k.Name, cmp.Or(k.Warrant, grounds), k.Name, append(keys, key))
}

// RemoveKey commits a policy without one of a person's keys, or without the person.
func (w *Writer) RemoveKey(k KeyChange) (*commit.Outcome, error) {
	keys := w.Policy.KeysOf(k.Name)
	if keys == nil {
		return nil, commit.Refuse("the policy lists no key of %s%s",
			plain.Line(k.Name), plain.Suggest(k.Name, w.Policy.KeyHolders(), 1))
	}
	var kept []tiers.PublicKey
	if k.File != "" {
		key, err := w.readKey(k.File)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(keys, key) {
			return nil, commit.Refuse("the policy does not list this key as one of %s", plain.Line(k.Name))
		}
		kept = slices.DeleteFunc(keys, func(other tiers.PublicKey) bool { return other == key })
	}
	return w.setKeys("Remove a key of "+k.Name, cmp.Or(k.Warrant, "the key is no longer in use"), k.Name, kept)
}

func (w *Writer) readKey(file string) (tiers.PublicKey, error) {
	if file != "" {
		key, err := git.ReadPublicKey(file)
		if err != nil {
			return "", fmt.Errorf("read the key in %s: %w", plain.Line(file), err)
		}
		return key, nil
	}
	own, err := w.Repo.SigningKey()
	if err != nil {
		return "", fmt.Errorf("%w; or name the key's .pub file", err)
	}
	return own.Public, nil
}

func (w *Writer) setKeys(subject, warrant, name string, keys []tiers.PublicKey) (*commit.Outcome, error) {
	if name == "" || strings.ContainsAny(name, ", ") || plain.Line(name) != name {
		return nil, fmt.Errorf("%q is not a name; write one word, as under approvers", name)
	}
	if !w.Head().File(tiers.PolicyFile).Exists() {
		return nil, commit.Refuse("this branch has no pool; run `poolgit init` first")
	}
	c := w.change(subject, warrant)
	text, err := tiers.WithKeys(c.Read(tiers.PolicyFile).Data, name, keys)
	if err != nil {
		return nil, fmt.Errorf("edit %s: %w", tiers.PolicyFile, err)
	}
	c.Write(tiers.PolicyFile, text)
	if policy, _ := tiers.Parse(text); policy != nil && w.Policy.Signed() && !policy.Signed() {
		c.Note("that was the last key, so approvals will no longer be signed")
	}
	return c.Commit()
}
