package tiers

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"poolgit/internal/plain"
)

// ApprovalsFolder holds the signed approvals. It is no part of the pool, whatever the policy maps.
const ApprovalsFolder = ".poolgit/approvals"

// Vouching is the part of a policy that says what counts as a person's approval.
type Vouching struct {
	Landing          Landing
	AgentsMayWarrant bool
	Approvers        []string
	Owners           []Owner
	Keys             map[PublicKey]string // whose each key is
}

// An Owner takes the place of the approvers for some paths.
type Owner struct {
	Paths     Globs
	Approvers []string
	Quorum    int
}

// A PublicKey is an SSH key's type and base64 text, without its comment.
type PublicKey string

// PublicKeyOf returns the one spelling of an SSH key.
func PublicKeyOf(key ssh.PublicKey) PublicKey {
	return PublicKey(bytes.TrimSpace(ssh.MarshalAuthorizedKey(key)))
}

// ParsePublicKey reads one line of a .pub file.
func ParsePublicKey(text string) (PublicKey, error) {
	if strings.Contains(text, "PRIVATE KEY") {
		return "", errors.New("this is a private key; give the text of the .pub file beside it")
	}
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(strings.Join(strings.Fields(text), " ")))
	if err != nil {
		return "", fmt.Errorf("%q is not an SSH public key; give the whole line of a .pub file, "+
			"which begins with a type such as ssh-ed25519", plain.Short(text, 30))
	}
	return PublicKeyOf(key), nil
}

// Signed reports whether approvals are signatures.
func (v *Vouching) Signed() bool { return len(v.Keys) > 0 }

// Reviewed reports whether the policy names people who must approve.
func (v *Vouching) Reviewed() bool { return len(v.Approvers)+len(v.Owners) > 0 }

// ByPullRequest reports whether work must be reviewed on the host before it counts.
func (v *Vouching) ByPullRequest() bool {
	return v.Landing != LandByPush || v.Reviewed() && !v.Signed()
}

// Same reports whether two policies take the same things for approvals.
func (v *Vouching) Same(other *Vouching) bool { return reflect.DeepEqual(v, other) }

// ApproversOf returns who may approve a change at a path, and how many of them must.
// Where the policy names nobody, that is anyone who has a key.
func (v *Vouching) ApproversOf(path string) (names []string, quorum int) {
	for _, owner := range slices.Backward(v.Owners) {
		if owner.Paths.Match(path) {
			return v.orKeyHolders(owner.Approvers), owner.Quorum
		}
	}
	return v.orKeyHolders(v.Approvers), 1
}

func (v *Vouching) orKeyHolders(names []string) []string {
	if len(names) > 0 {
		return names
	}
	return v.KeyHolders()
}

// KeyHolders returns the sorted names of those who have a key.
func (v *Vouching) KeyHolders() []string { return slices.Compact(slices.Sorted(maps.Values(v.Keys))) }

// Signers returns the approvers of a path who hold one of the keys, and how many more must sign.
func (v *Vouching) Signers(path string, keys []PublicKey) (names []string, lacking int) {
	approvers, quorum := v.ApproversOf(path)
	for _, key := range keys {
		if holder := v.Keys[key]; holder != "" && Listed(approvers, holder) && !Listed(names, holder) {
			names = append(names, holder)
		}
	}
	slices.Sort(names)
	return names, max(0, quorum-len(names))
}

// Listed reports whether a person is among some names, in any letter case, and with or without an @.
func Listed(names []string, person string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return strings.EqualFold(strings.TrimPrefix(name, "@"), strings.TrimPrefix(person, "@"))
	})
}

// KeysOf returns a person's sorted keys.
func (v *Vouching) KeysOf(person string) []PublicKey {
	var keys []PublicKey
	for key, holder := range v.Keys {
		if Listed([]string{holder}, person) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// Fingerprint returns the key's name as ssh-keygen -l prints it.
func (k PublicKey) Fingerprint() string {
	key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(k))
	if err != nil {
		return string(k)
	}
	return ssh.FingerprintSHA256(key)
}
