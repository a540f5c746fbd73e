package conversation

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"poolgit/internal/cache"
	"poolgit/internal/compile"
	"poolgit/internal/git"
)

const (
	// keptFor is how long a conversation is remembered after its last event. Agents can resume one for about as long.
	keptFor = 30 * 24 * time.Hour
	// sweepEvery is how often old conversations are looked for.
	sweepEvery = 24 * time.Hour
	// lockPatience is how long an event waits for the others of its conversation. Agents give a hook 30 s or more.
	lockPatience = 20 * time.Second
)

// A memory is what is remembered of one conversation, or of one of its subagents.
type memory struct {
	compile.Held

	// Restarted says that the last event began the conversation again after a compaction.
	Restarted bool `json:"restarted,omitempty"`
	// Compactions is how many of them the log had at the last event, for an agent that announces none.
	Compactions int `json:"compactions,omitempty"`
	// AtStart are the items that came at the last start, for an agent that drops those on resuming.
	AtStart   []string `json:"at_start,omitempty"`
	StartedAt string   `json:"started_at,omitempty"`

	file   string // empty if nothing can be remembered
	stored []byte
	lock   *flock.Flock
}

// openMemory returns the memory of an event's conversation, and keeps the conversation's other
// events waiting until close. Without a session, or a folder to write in, the memory is a blank one.
func openMemory(ctx context.Context, repo *git.Repo, e *event) (*memory, error) {
	m := &memory{}
	dir := filepath.Join(cache.Dir(repo.CommonDir), "conversations")
	if e.Session == "" || os.MkdirAll(dir, 0o777) != nil {
		return m, nil //nolint:nilerr // A clone that cannot be written still gets its answers.
	}
	key := sha256.Sum256([]byte(string(e.agent) + "\x00" + e.Session + "\x00" + e.Subagent))
	stem := filepath.Join(dir, fmt.Sprintf("%x", key[:16]))
	lock := flock.New(stem + ".lock")
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); ctx.Err() != nil && err != nil {
		return nil, fmt.Errorf("wait for another event of this conversation: %w", err)
	}
	if !lock.Locked() {
		return m, nil
	}
	stored, err := os.ReadFile(stem + ".json")
	if err != nil || json.Unmarshal(stored, m) != nil {
		m = &memory{}
		sweep(dir)
	}
	m.file = stem + ".json"
	m.stored = stored
	m.lock = lock
	return m, nil
}

// store writes the memory back, or only marks it as in use if it has not changed.
func (m *memory) store() {
	data, err := json.Marshal(m)
	switch {
	case m.file == "" || err != nil:
	case bytes.Equal(data, m.stored):
		touch(m.file)
	default:
		cache.Write(m.file, data)
	}
}

func (m *memory) close() {
	if m.lock != nil {
		_ = m.lock.Close() // The lock ends with the process in any case.
	}
}

// sweep removes the files of the conversations that have had no event for a long time.
func sweep(dir string) {
	stamp := filepath.Join(dir, "swept")
	if touchedWithin(stamp, sweepEvery) {
		return
	}
	touch(stamp)
	entries, _ := os.ReadDir(dir) // What cannot be listed is tried again at the next sweep.
	for _, entry := range entries {
		file := filepath.Join(dir, entry.Name())
		state := strings.TrimSuffix(file, ".lock") + ".json"
		if !touchedWithin(file, keptFor) && !touchedWithin(state, keptFor) {
			_ = os.Remove(file) // It is only litter.
		}
	}
}

func touchedWithin(file string, period time.Duration) bool {
	info, err := os.Stat(file)
	return err == nil && time.Since(info.ModTime()) < period
}

// touch sets a file's time of modification to now. It makes an empty file if there is none.
func touch(file string) {
	now := time.Now()
	if err := os.Chtimes(file, now, now); err != nil {
		cache.Write(file, nil)
	}
}
