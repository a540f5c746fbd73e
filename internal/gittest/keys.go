package gittest

import (
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/pem"
	"os"
	"strings"
	"time"

	"github.com/hiddeco/sshsig"
	"golang.org/x/crypto/ssh"

	"poolgit/internal/provenance"
	"poolgit/internal/tiers"
)

// A Key is a made-up person's SSH key. The same name always gives the same key.
type Key struct{ private ed25519.PrivateKey }

// KeyOf returns the key of a name.
func KeyOf(name string) Key {
	seed := sha256.Sum256([]byte(name))
	return Key{ed25519.NewKeyFromSeed(seed[:])}
}

func (k Key) signer() ssh.Signer {
	signer, _ := ssh.NewSignerFromKey(k.private) // it takes any Ed25519 key
	return signer
}

// Public returns the key as a policy lists it.
func (k Key) Public() tiers.PublicKey { return tiers.PublicKeyOf(k.signer().PublicKey()) }

// PrivateFile returns the key as ssh-keygen stores it.
func (k Key) PrivateFile() []byte {
	block, _ := ssh.MarshalPrivateKey(k.private, "") // it takes any Ed25519 key
	return pem.EncodeToMemory(block)
}

// Approve returns the file of a signed approval.
func (k Key) Approve(statements ...provenance.Statement) string {
	text := provenance.TextToSign(statements, time.Now())
	signature, _ := sign(k.signer(), text, provenance.Namespace) // an Ed25519 key always signs
	return text + string(signature)
}

func sign(signer ssh.Signer, text, namespace string) ([]byte, error) {
	signature, err := sshsig.Sign(strings.NewReader(text), signer, sshsig.HashSHA512, namespace)
	if err != nil {
		return nil, err
	}
	return sshsig.Armor(signature), nil
}

// SignFile does what `ssh-keygen -Y sign -n NAMESPACE -f KEY FILE` does, so that tests need no OpenSSH.
func SignFile(keyFile, namespace, file string) error {
	key, keyErr := os.ReadFile(keyFile)
	text, textErr := os.ReadFile(file)
	signer, parseErr := ssh.ParsePrivateKey(key)
	if err := cmp.Or(keyErr, textErr, parseErr); err != nil {
		return err
	}
	signature, err := sign(signer, string(text), namespace)
	if err != nil {
		return err
	}
	return os.WriteFile(file+".sig", signature, 0o600)
}
