package git

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/ssh"

	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// A SigningKey is the SSH key that the user signs with, and the program that does it.
type SigningKey struct {
	Public tiers.PublicKey

	repo    *Repo
	program string
	file    string // of the key; empty if the setting holds the public key itself
}

// ErrNoSigningKey says that Git's settings name no key.
var ErrNoSigningKey = errors.New("no signing key is set; name your SSH key, as in " +
	"`git config poolgit.signingkey ~/.ssh/id_ed25519`, or set user.signingkey as for signed commits")

// SigningKey finds the key that Git signs with. The setting poolgit.signingkey comes first, for
// those who sign commits with GPG, or who keep for approvals a key that no agent can use.
func (r *Repo) SigningKey() (*SigningKey, error) {
	config, err := r.Config(`^((poolgit|user)\.signingkey|gpg\.ssh\.(program|defaultkeycommand))$`)
	if err != nil {
		return nil, err
	}
	setting := cmp.Or(config["poolgit.signingkey"], config["user.signingkey"])
	if command := strings.Fields(config["gpg.ssh.defaultkeycommand"]); setting == "" && len(command) > 0 {
		keys, _ := exec.CommandContext(r.ctx, command[0], command[1:]...).Output() // if it fails there is no key
		setting, _, _ = strings.Cut(string(keys), "\n")
	}
	if setting == "" {
		return nil, ErrNoSigningKey
	}
	key := &SigningKey{repo: r, program: cmp.Or(config["gpg.ssh.program"], "ssh-keygen")}
	key.Public, err = tiers.ParsePublicKey(strings.TrimPrefix(setting, "key::"))
	if err == nil {
		return key, nil
	}
	key.file = r.expand(setting)
	key.Public, err = ReadPublicKey(key.file)
	if err != nil {
		return nil, fmt.Errorf("the signing key in Git's settings is no SSH key (%w); "+
			"name one with `git config poolgit.signingkey FILE`", err)
	}
	return key, nil
}

// expand returns the file that a path in Git's settings means.
func (r *Repo) expand(name string) string {
	if rest, inHome := strings.CutPrefix(name, "~/"); inHome {
		home, _ := os.UserHomeDir() // without one, reading the file says what is wrong
		return filepath.Join(home, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.Dir, name)
}

// ReadPublicKey returns the public key in a .pub file, or that of a private key's file.
func ReadPublicKey(file string) (tiers.PublicKey, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	signer, err := ssh.ParsePrivateKey(data)
	if err == nil {
		return tiers.PublicKeyOf(signer.PublicKey()), nil
	}
	if locked, isLocked := errors.AsType[*ssh.PassphraseMissingError](err); isLocked && locked.PublicKey != nil {
		return tiers.PublicKeyOf(locked.PublicKey), nil
	}
	if public, err := os.ReadFile(file + ".pub"); err == nil { // a hardware key's file cannot be read here
		data = public
	}
	return tiers.ParsePublicKey(string(plain.Decode(data)))
}

// Sign returns the armoured signature of a text. It calls the program as Git does, so whatever
// signs commits can sign this. The program's prompts go to prompts.
func (k *SigningKey) Sign(text, namespace string, prompts io.Writer) ([]byte, error) {
	dir, err := os.MkdirTemp("", "poolgit-sign-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // only scratch files
	textFile := filepath.Join(dir, "approval")
	err = os.WriteFile(textFile, []byte(text), 0o600)
	args := []string{"-Y", "sign", "-n", namespace, "-f", k.file}
	if k.file == "" { // the private half is in an agent
		publicFile := filepath.Join(dir, "key.pub")
		err = cmp.Or(err, os.WriteFile(publicFile, []byte(k.Public+"\n"), 0o600))
		args = []string{"-Y", "sign", "-n", namespace, "-f", publicFile, "-U"}
	}
	if err != nil {
		return nil, err
	}
	if k.program == "ssh-keygen" { // it would name the scratch files
		args = append(args, "-q")
	}
	sign := exec.CommandContext(k.repo.ctx, k.program, append(args, textFile)...)
	sign.Stderr = prompts
	if err := sign.Run(); err != nil {
		return nil, fmt.Errorf("%s: %w", plain.Line(k.program), err)
	}
	signature, err := os.ReadFile(textFile + ".sig")
	if err != nil {
		return nil, fmt.Errorf("%s wrote no signature", plain.Line(k.program))
	}
	return signature, nil
}
