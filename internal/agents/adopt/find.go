package adopt

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"poolgit/internal/agents/rulefile"
	"poolgit/internal/commit"
	"poolgit/internal/decision"
	"poolgit/internal/disk"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// An original is a file that may be adopted.
type original struct {
	rulefile.Origin
	path    string // from the repository root; of a file outside it, from the folder above the named one
	file    string // on disk
	below   string // its path below the folder that was named, or its name
	outside bool   // of the repository
	named   bool   // by itself, not through its folder
	data    []byte

	amongSettings bool // it was reached through an agent's own folder, such as .claude
}

// An argument is a file or a folder that the user named.
type argument struct {
	path    string // as an original's
	file    string // on disk
	folder  bool
	outside bool
}

func locate(w *verbs.Writer, name string) (argument, error) {
	spellings := w.Pool.Spellings(name)
	for _, spelling := range spellings[:min(2, len(spellings))] {
		arg := argument{path: spelling, file: w.Repo.File(spelling), outside: !filepath.IsLocal(spelling)}
		if arg.outside {
			if filepath.IsAbs(name) {
				arg.file = name
			}
			arg.path = filepath.Base(arg.file)
		}
		if info, err := os.Lstat(arg.file); err == nil {
			arg.folder = info.IsDir()
			return arg, nil
		}
	}
	return argument{}, fmt.Errorf("%s does not exist", plain.Line(name))
}

// original describes a file that is the argument or lies in it.
func (arg argument) original(file string) original {
	below, _ := filepath.Rel(arg.file, file) // The file lies below the argument, so this cannot fail.
	o := original{file: file, below: filepath.ToSlash(below), outside: arg.outside, named: !arg.folder}
	o.path = path.Join(arg.path, o.below)
	o.Origin = rulefile.Locate(o.path)
	if o.named {
		o.below = path.Base(o.path)
	}
	o.amongSettings = rulefile.InAgentFolder(path.Join(path.Base(arg.path), path.Dir(o.below)))
	return o
}

// find reads what the arguments hold. A file that was named and cannot be adopted
// is an error; one in a folder is left where it is, and listed.
func (a *adoption) find(args []argument) ([]original, error) {
	var found []original
	seen := map[string]bool{}
	for _, arg := range args {
		err := filepath.WalkDir(arg.file, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || seen[file] {
				return err
			}
			seen[file] = true
			if entry.IsDir() {
				if entry.Name() == ".git" || file != arg.file && disk.Exists(filepath.Join(file, ".git")) {
					return fs.SkipDir
				}
				return nil
			}
			o := arg.original(file)
			why, err := a.read(&o, entry)
			switch {
			case err != nil:
				return err
			case why == "":
				found = append(found, o)
			case entry.Type()&fs.ModeSymlink != 0 && leadsToOneOf(file, args):
				a.leave(o.path, "it is a link to another of these files")
			case o.named:
				return commit.Refuse("%s cannot be adopted: %s", plain.Line(o.path), why)
			case why != hidden && why != exported:
				a.leave(o.path, why)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return a.withoutIgnored(found)
}

// leadsToOneOf reports whether a link leads to a regular file that the user named too.
func leadsToOneOf(link string, args []argument) bool {
	target, err := os.Stat(link)
	return err == nil && slices.ContainsFunc(args, func(arg argument) bool {
		named, err := os.Lstat(arg.file)
		return err == nil && !arg.folder && os.SameFile(named, target)
	})
}

// Reasons that are not worth listing for the files of a folder.
const (
	hidden   = "it is a dotfile"
	exported = "poolgit exported it"
)

// read loads a file, or says why it is not for adopting.
func (a *adoption) read(o *original, entry fs.DirEntry) (why string, err error) {
	info, err := entry.Info()
	switch place := a.place(*o); {
	case err != nil:
		return "", err
	case place.Policy || !o.named && !o.Always && strings.HasPrefix(entry.Name(), "."):
		return hidden, nil
	case place.Shelf != tiers.Outside:
		return "it is in the pool already; `poolgit promote` moves it up", nil
	case !info.Mode().IsRegular():
		return "it is a link; name the file itself", nil
	case !o.named && !o.Rule && o.amongSettings:
		return "it is no rule, and a tool may need it there; name it to adopt it", nil
	case !o.named && !decision.IsProse(o.path) && (!o.Always || entry.Name()[0] != '.'):
		return "it is not Markdown or plain text", nil
	case info.Size() > item.MaxBytes:
		return "it is over the limit of 8 MiB", nil
	}
	o.data, err = os.ReadFile(o.file)
	if err != nil {
		return "", err
	}
	switch text := plain.Decode(o.data); {
	case plain.Binary(text):
		return "it is not text", nil
	case rulefile.Exported(text):
		return exported, nil
	}
	return "", nil
}

// withoutIgnored leaves out what Git ignores, unless it was named.
func (a *adoption) withoutIgnored(found []original) ([]original, error) {
	var untracked []string
	for _, o := range found {
		if !o.outside && !o.named && !a.head.File(o.path).Exists() {
			untracked = append(untracked, o.path)
		}
	}
	paths, err := a.w.Repo.Ignored(untracked)
	ignored := map[string]bool{}
	for _, name := range paths {
		ignored[name] = true
		a.leave(name, "Git ignores it; name it to adopt it")
	}
	return slices.DeleteFunc(found, func(o original) bool { return !o.outside && ignored[o.path] }), err
}

func (a *adoption) place(o original) tiers.Place {
	if o.outside {
		return tiers.Place{}
	}
	return a.w.Policy.Place(o.path)
}
