package connect

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"poolgit/internal/agents/settings"
	"poolgit/internal/git"
	"poolgit/internal/item"
	"poolgit/internal/plain"
	"poolgit/internal/tiers"
	"poolgit/internal/verbs"
)

// memorySettings are what a settings file of Claude Code says of its memory.
type memorySettings struct {
	Enabled *bool  `json:"autoMemoryEnabled"`
	Folder  string `json:"autoMemoryDirectory"`
}

// readMemorySettings reads a settings file. One that cannot be read sets nothing.
func readMemorySettings(file string) (s memorySettings) {
	data, _ := os.ReadFile(file)
	standard, _ := hujson.Standardize(plain.Decode(data))
	_ = json.Unmarshal(standard, &s)
	return s
}

// claudeHome returns the folder of Claude Code's files for all projects.
func claudeHome() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude"))
}

func usersSettings() memorySettings {
	return readMemorySettings(filepath.Join(claudeHome(), "settings.json"))
}

// memoryIsOn reports whether Claude Code would use its own memory in a project.
func memoryIsOn(repo *git.Repo) bool {
	if slices.Contains([]string{"1", "true"}, os.Getenv("CLAUDE_CODE_DISABLE_AUTO_MEMORY")) {
		return false
	}
	personal := readMemorySettings(repo.File(settings.ClaudePersonal))
	shared := readMemorySettings(repo.File(settings.ClaudeShared))
	return *cmp.Or(personal.Enabled, shared.Enabled, usersSettings().Enabled, new(true))
}

// longestFolderName is where Claude Code cuts the name of a project's folder, and adds a hash.
const longestFolderName = 200

// memoryFolder returns where Claude Code keeps its notes on a project. All work trees share those of the first.
// A folder that the project's own settings name is not followed, since they may come from anyone.
func memoryFolder(repo *git.Repo) string {
	if chosen := usersSettings().Folder; chosen != "" {
		home, _ := os.UserHomeDir()
		if rest, inHome := strings.CutPrefix(chosen, "~/"); inHome {
			return filepath.Join(home, rest)
		}
		return chosen
	}
	root := repo.Dir
	if filepath.Base(repo.CommonDir) == ".git" {
		root = filepath.Dir(repo.CommonDir)
	}
	name := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(root, "-")
	projects := filepath.Join(claudeHome(), "projects")
	if len(name) > longestFolderName {
		if cut, _ := fs.Glob(os.DirFS(projects), name[:longestFolderName]+"-*"); len(cut) == 1 {
			name = cut[0]
		}
	}
	return filepath.Join(projects, name, "memory")
}

// memoryNotes returns Claude Code's notes on a project, for capture.
func memoryNotes(repo *git.Repo) (notes []verbs.Input, err error) {
	folder := memoryFolder(repo)
	files := os.DirFS(folder)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !item.Markdown(name) {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil || onlyAnIndex(string(plain.Decode(data))) {
			return err
		}
		source := "Claude Code's memory " + plain.Line(name)
		notes = append(notes, verbs.Input{Name: name, Data: data, Sources: []string{source}, Series: source})
		return nil
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read Claude Code's memory in %s: %w", folder, err)
	}
	return notes, nil
}

// onlyAnIndex reports whether a note holds nothing but headings and links to other notes, as MEMORY.md usually does.
func onlyAnIndex(text string) bool {
	listing := regexp.MustCompile(`^\s*(#.*|[-*] \[[^]]*\]\([^:)]+\.md\).*)?\s*$`)
	for line := range strings.Lines(text) {
		if !listing.MatchString(line) {
			return false
		}
	}
	return true
}

// replaceMemory plans to take in Claude Code's notes, since its memory is being turned off.
func (p *Plan) replaceMemory() (err error) {
	p.memories, err = memoryNotes(p.repo)
	remark := "Claude Code's own memory is off in this project, because it is injected and passes no gate."
	if len(p.memories) > 0 {
		remark += " Its notes are copied into the pool as private captures, to consult."
	}
	p.Remarks = append(p.Remarks, remark+" --keep-memory leaves it on.")
	return err
}

func (p *Plan) keepMemories() ([]verbs.Note, error) {
	if len(p.memories) == 0 {
		return nil, nil
	}
	caveat := "An agent's own note, which nobody has checked"
	k := verbs.Capture{To: tiers.Provisional, Auto: true, Caveats: []string{caveat}}
	return k.Keep(p.repo, p.memories...)
}
