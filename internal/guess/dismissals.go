package guess

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"poolgit/internal/plain"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// Dismissals are what the team has asked not to see again. Each is a file of its own, so two people
// never conflict. It names texts by their digests alone, so it gives away nothing of a private one.
type Dismissals map[dismissed][][]Digest

// A dismissal is listed under each of its texts.
type dismissed struct {
	kind Kind
	text Digest
}

func dismissalsFolder(policy *tiers.Policy) string {
	return path.Join(policy.Folder(tiers.Provisional), ".dismissed")
}

// Dismissal returns the path and the content of the note that hides what is said of some texts.
func Dismissal(policy *tiers.Policy, kind Kind, texts []Digest) (name string, data []byte) {
	line := string(kind)
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		line += fmt.Sprintf(" %016x", uint64(text))
	}
	name = fmt.Sprintf("%s/%s-%.6x.txt", dismissalsFolder(policy), kind, sha256.Sum256([]byte(line)))
	const remark = "This hides an entry of `poolgit inbox` until one of its texts changes. " +
		"Delete it to see the entry again."
	return name, []byte(line + "\n\n" + remark + "\n")
}

// ReadDismissals reads the dismissals in the work tree. One that cannot be read hides nothing.
func ReadDismissals(pool *standing.Pool) Dismissals {
	dismissals := Dismissals{}
	folder := dismissalsFolder(pool.Policy)
	files, _ := os.ReadDir(pool.Repo.File(folder))
	for _, file := range files {
		if !file.Type().IsRegular() {
			continue
		}
		data, _, _ := worktree.Read(pool.Repo, folder+"/"+file.Name())
		line, _, _ := strings.Cut(string(plain.Decode(data)), "\n")
		kind, digests, _ := strings.Cut(line, " ")
		var texts []Digest
		for word := range strings.FieldsSeq(digests) {
			digest, _ := strconv.ParseUint(word, 16, 64) // Zero is no text's digest.
			texts = append(texts, Digest(digest))
		}
		for _, text := range texts {
			key := dismissed{Kind(kind), text}
			dismissals[key] = append(dismissals[key], texts)
		}
	}
	return dismissals
}

// Hide reports whether what is said of some texts was dismissed. What recurs stays hidden when
// one more capture says it, and for a teammate who has only some of the captures.
func (d Dismissals) Hide(kind Kind, texts ...Digest) bool {
	within := func(some, all []Digest) bool {
		return !slices.ContainsFunc(some, func(text Digest) bool { return !slices.Contains(all, text) })
	}
	return slices.ContainsFunc(texts, func(text Digest) bool {
		return slices.ContainsFunc(d[dismissed{kind, text}], func(listed []Digest) bool {
			return within(texts, listed) || kind == Recurring && within(listed, texts)
		})
	})
}
