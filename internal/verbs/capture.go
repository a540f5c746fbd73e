package verbs

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"time"

	"poolgit/internal/disk"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/worktree"
)

// MaxCapture is the size of the largest input that a capture takes.
const MaxCapture = 256 << 20

// An Input is something to capture.
type Input struct {
	Name string // of its file; empty for standard input
	Data []byte
}

// A Capture says where inputs go, and what is recorded with them.
type Capture struct {
	To      tiers.Shelf // raw by default
	Title   string
	Tags    []string
	Sources []string
	Caveats []string
}

// A Note is a capture that is ready to be written, under a name that no other branch will pick.
type Note struct {
	Path   string
	Data   []byte
	Remark string // for the user
}

// Prepare turns inputs into notes. It writes nothing.
func (k Capture) Prepare(repo *git.Repo, inputs []Input, now time.Time) ([]Note, error) {
	policy, err := worktree.Policy(repo)
	if err != nil {
		return nil, err
	}
	if k.To.Gated() {
		return nil, errors.New("a capture goes to raw or provisional; `poolgit promote` takes it further, with a warrant")
	}
	meta := item.Meta{Title: strings.TrimSpace(k.Title), Tags: k.Tags, Sources: Sources(repo, policy, k.Sources), Caveats: k.Caveats}
	notes := make([]Note, len(inputs))
	for i, in := range inputs {
		note, stem, ext := prepare(in, meta)
		if len(bytes.TrimSpace(in.Data)) == 0 {
			return nil, fmt.Errorf("%s is empty, so nothing was captured", plain.Line(cmp.Or(in.Name, "standard input")))
		}
		note.Path = path.Join(policy.Folder(max(k.To, tiers.Raw)), fmt.Sprintf("%s-%s-%s%s", item.DateOf(now), Slug(stem), unique(), ext))
		if _, err := onDisk(repo, note.Path); err != nil {
			return nil, err
		}
		if err := CheckName(policy, note.Path); err != nil {
			return nil, err
		}
		notes[i] = note
	}
	return notes, nil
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
	if len(ext) < 2 || Slug(ext) != strings.ToLower(ext[1:]) {
		ext = ""
	}
	if !doc.Binary && (ext == "" || says(meta) && !item.Markdown(ext)) {
		ext = ".md"
	}
	note.Data = in.Data
	if says(meta) {
		e := item.Edit(ext, in.Data)
		AddMeta(e, meta)
		if data, err := e.Bytes(); err == nil && doc.Problems == nil {
			note.Data = data
		} else {
			note.Remark = "it is not text, or its frontmatter does not parse, so it was kept as it is, without the title, tags, sources and caveats"
		}
	}
	return note, cmp.Or(meta.Title, stem), ext
}

// Save writes notes to the work tree, all or none. It never overwrites.
func Save(repo *git.Repo, notes []Note) error {
	for i, note := range notes {
		if err := disk.Create(repo.File(note.Path), note.Data); err != nil {
			for _, written := range notes[:i] {
				err = errors.Join(err, put(repo, written.Path, Content{}))
			}
			return err
		}
	}
	return nil
}

// Record writes notes and commits them.
func (w *Writer) Record(notes []Note) (*Outcome, error) {
	var paths []string
	for _, note := range notes {
		paths = append(paths, note.Path)
	}
	c := w.Change("Capture "+describe(paths), "")
	for _, note := range notes {
		if c.Taken(note.Path) {
			c.Fail(Refuse("%s exists", plain.Line(note.Path)))
		}
		c.Write(note.Path, note.Data)
	}
	return c.Commit()
}
