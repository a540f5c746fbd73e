package verbs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"poolgit/internal/captures"
	"poolgit/internal/commit"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/redact"
	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// MaxCapture is the size of the largest input that a capture takes.
const MaxCapture = 256 << 20

// An Input is something to capture.
type Input struct {
	Name string // of its file; empty for standard input
	Data []byte

	// What a converted input says of itself.
	Title   string
	Sources []string
	Remark  string
	// Series is the same for captures of one growing text. An automatic capture
	// that only adds to an earlier one of its series is written over that, and one
	// that begins with a forgotten one leaves those words out.
	Series string
}

// A Capture says where inputs go, and what is recorded with them.
type Capture struct {
	To      tiers.Shelf // raw by default
	Title   string
	Tags    []string
	Sources []string
	Caveats []string

	Keywords    []string
	Contradicts []string // the paths of items; see Contradicted

	KeepSecrets bool
	// Auto marks what no person asked for. It stays private, and its sources are taken as they are.
	Auto bool
}

// A Note is a capture that is ready to be written, under a name that no other branch will pick.
type Note struct {
	Path    string
	Data    []byte
	Remarks []string // for the user

	private *captures.Store // nil for a note that goes to the work tree
	extends bool
}

// Prepare turns inputs into notes. It writes none of them.
func (k Capture) Prepare(repo *git.Repo, inputs []Input, now time.Time) ([]Note, error) {
	policy, err := standing.HomePolicy(repo)
	if err != nil {
		return nil, err
	}
	if k.To.Gated() {
		return nil, errors.New(
			"a capture goes to raw or provisional; `poolgit promote` takes it further, with a warrant")
	}
	folder := policy.Folder(max(k.To, tiers.Raw))
	var private *captures.Store
	if k.Auto {
		folder = captures.AutoFolder(policy, max(k.To, tiers.Raw))
		private = new(captures.Private(repo, policy))
		private.TakeInEverywhere()
	} else {
		k.Sources = Sources(repo, policy, k.Sources)
	}
	var notes []Note
	for _, in := range inputs {
		if len(bytes.TrimSpace(in.Data)) == 0 {
			return nil, fmt.Errorf("%s is empty, so nothing was captured",
				plain.Line(cmp.Or(in.Name, "standard input")))
		}
		meta := item.Meta{
			Title: cmp.Or(strings.TrimSpace(k.Title), in.Title), Tags: slices.Clone(k.Tags),
			Sources: plain.Union(in.Sources, k.Sources), Caveats: slices.Clone(k.Caveats),
			Keywords: slices.Clone(k.Keywords), Contradicts: k.Contradicts,
		}
		secrets := 0
		if !k.KeepSecrets {
			secrets = redactAll(&in, &meta)
		}
		if k.Auto && in.Series != "" && !leaveOutForgotten(private, &in, &meta) {
			continue
		}
		note, stem, ext := prepare(in, meta)
		if secrets > 0 {
			note.Remarks = append(note.Remarks, "redacted "+plain.Count(secrets, "secret"))
		}
		note.Path = path.Join(folder, fmt.Sprintf("%s-%s-%s%s", item.DateOf(now), plain.Slug(stem), unique(), ext))
		note.private = private
		if k.Auto && in.Series != "" {
			note.join(repo, in.Series)
		}
		if _, err := commit.OnDisk(repo, note.Path); err != nil && !k.Auto {
			return nil, err
		}
		if err := CheckName(policy, note.Path); err != nil {
			return nil, err
		}
		notes = append(notes, note)
	}
	return notes, nil
}

// redactAll takes the secrets out of all that a note is made from, and counts them.
func redactAll(in *Input, meta *item.Meta) int {
	text := string(plain.Decode(in.Data))
	before := text
	name := filepath.Base(in.Name)
	texts := []*string{&text, &meta.Title, &name}
	for _, list := range [][]string{meta.Tags, meta.Sources, meta.Caveats, meta.Keywords} {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	secrets := redact.All(texts...)
	if text != before {
		in.Data = []byte(text)
	}
	if in.Name != "" {
		in.Name = name
	}
	return secrets
}

// prepare returns a note's content, and the words and the ending of its name.
func prepare(in Input, meta item.Meta) (note Note, stem, ext string) {
	base := filepath.Base(in.Name)
	ext = filepath.Ext(base)
	stem = strings.TrimSuffix(base, ext)
	doc := item.Parse(".md", in.Data)
	if in.Name == "" {
		stem, _, _ = strings.Cut(strings.TrimSpace(string(doc.Body[:min(len(doc.Body), 400)])), "\n")
		stem = cmp.Or(doc.Title, stem)
	}
	if len(ext) < 2 || plain.Slug(ext) != strings.ToLower(ext[1:]) {
		ext = ""
	}
	if !doc.Binary && (ext == "" || says(meta) && !item.Markdown(ext)) {
		ext = ".md"
	}
	note.Data = in.Data
	if in.Remark != "" {
		note.Remarks = []string{in.Remark}
	}
	if doc.TooLarge {
		note.Remarks = append(note.Remarks,
			"it is "+item.OverLimit+", so it is kept, but no search or slice will hold it")
	}
	if says(meta) {
		e := item.Edit(ext, in.Data)
		AddMeta(e, meta)
		if data, err := e.Bytes(); err == nil && doc.Problems == nil {
			note.Data = data
		} else {
			note.Remarks = append(note.Remarks, "it is not text, or its frontmatter does not parse, "+
				"so it was kept as it is, without what the flags say")
		}
	}
	return note, redact.Title(cmp.Or(meta.Title, stem)), ext
}

// Contradicted returns the paths of the items that a capture says it contradicts. A name that is no
// item in view is refused, since the contradiction would reach nobody.
func Contradicted(pool *standing.Pool, sees func(*standing.Item) bool, names []string) ([]string, error) {
	var paths []string
	for _, name := range names {
		versions, err := pool.FindAmong(name, sees)
		if err != nil {
			return nil, fmt.Errorf("contradicts: %w", err)
		}
		paths = append(paths, versions[0].Path)
	}
	return paths, nil
}
