package provenance

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hiddeco/sshsig"

	"poolgit/internal/git"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
)

// Namespace keeps signatures of approvals apart from those of commits and of anything else.
const Namespace = "poolgit-approval"

// MaxApprovalBytes is the size of the largest file that is read as a signed approval.
const MaxApprovalBytes = git.MaxRead

const (
	approvalHeading = "poolgit approval 1\n"
	signatureStart  = "-----BEGIN SSH SIGNATURE-----"
)

// A Statement is what an approver signs about one path.
type Statement struct {
	Path          string
	Before, After git.Entry   // zero where there is no gated file
	Follows       StatementID // the approval that gave the path its content before; empty if none did
	Ratifies      bool        // it takes in a ratification of the path
}

// A StatementID names a statement, whoever signs it.
type StatementID string

// ID returns the statement's name.
func (s Statement) ID() StatementID { return StatementID(digest(s.line())) }

// JoinIDs returns the one name for the approvals that a merge has brought together.
func JoinIDs(ids []StatementID) StatementID {
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	if len(ids) > 1 {
		return StatementID(digest(fmt.Sprint(ids)))
	}
	return cmp.Or(ids...)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

func (s Statement) line() string {
	return fmt.Sprintf("%s %s from %s to %s follows %s\n",
		extent(s.Ratifies), quotePath(s.Path), formatEntry(s.Before), formatEntry(s.After), cmp.Or(s.Follows, none))
}

func parseStatement(line string) (Statement, error) {
	var s Statement
	var kind, before, after string
	_, err := fmt.Sscanf(line, "%s %q from %s to %s follows %s", &kind, &s.Path, &before, &after, &s.Follows)
	if err != nil {
		return s, fmt.Errorf("the line %q is no statement", plain.Short(line, 60))
	}
	s.Ratifies = kind == asRatified
	if s.Follows == none {
		s.Follows = ""
	}
	var beforeErr, afterErr error
	s.Before, beforeErr = parseEntry(before)
	s.After, afterErr = parseEntry(after)
	return s, cmp.Or(beforeErr, afterErr)
}

// TextToSign returns what an approver signs. The time makes each signing a new one.
func TextToSign(statements []Statement, now time.Time) string {
	var text strings.Builder
	text.WriteString(approvalHeading + "at " + now.UTC().Format(time.RFC3339Nano) + "\n")
	for _, s := range statements {
		text.WriteString(s.line())
	}
	return text.String()
}

// A SignedApproval is a file in the folder of approvals whose signature is good.
// Whether its key is an approver's is for the policy to say.
type SignedApproval struct {
	Name       string // of this one signing, wherever its file is copied to
	Key        tiers.PublicKey
	Statements []Statement
}

// File returns where the approval is kept.
func (a SignedApproval) File() string { return tiers.ApprovalsFolder + "/" + a.Name }

// VerifyApproval reads a text that is followed by its signature. It needs no other program.
func VerifyApproval(data []byte) (SignedApproval, error) {
	// A checkout or an editor may have given the file other line ends.
	file := strings.ReplaceAll(string(plain.Decode(data)), "\r\n", "\n")
	at := strings.Index(file, "\n"+signatureStart) + 1
	if !strings.HasPrefix(file, approvalHeading) || at == 0 {
		return SignedApproval{}, errors.New("it is not an approval and its signature")
	}
	text := file[:at]
	signature, err := sshsig.Unarmor([]byte(file[at:]))
	if err == nil {
		err = sshsig.Verify(strings.NewReader(text), signature, signature.PublicKey, signature.HashAlgorithm, Namespace)
	}
	if err != nil {
		return SignedApproval{}, errors.New("its signature does not match its text")
	}
	approval := SignedApproval{Key: tiers.PublicKeyOf(signature.PublicKey)}
	approval.Name = digest(string(approval.Key) + text)
	for line := range strings.Lines(strings.TrimPrefix(text, approvalHeading)) {
		if strings.HasPrefix(line, "at ") {
			continue
		}
		statement, err := parseStatement(line)
		if err != nil {
			return SignedApproval{}, err
		}
		approval.Statements = append(approval.Statements, statement)
	}
	return approval, nil
}
