// Package cache keeps disposable values under Git's own folder. A value comes
// back exactly as this very build stored it under the same key, or not at all.
// Nothing here can fail: what cannot be read or written is computed again.
package cache

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"poolgit/internal/disk"
)

// Dir returns poolgit's folder inside one of Git's.
func Dir(gitDir string) string { return filepath.Join(gitDir, "poolgit") }

// Write stores a file of a cache, if it can. The file appears whole or not at all, so readers
// need no lock. It may hold words of private notes, so only its owner can read it.
func Write(path string, data []byte) { _ = disk.Write(path, data, 0o600) }

// build tells apart builds of the program, whose rules may differ.
var build = sync.OnceValue(func() string {
	self, _ := os.Executable()
	info, err := os.Stat(self)
	if err != nil {
		return fmt.Sprint("process ", os.Getpid())
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

// ForProgram returns a name for a cache that both programs keep. They cannot read each other's, so each has its own.
func ForProgram(name string) string {
	program, _ := os.Executable() // Without the program's name the cache is merely shared.
	return name + "-for-" + filepath.Base(program)
}

// An Entry is one stored value. With no GitDir nothing is stored.
type Entry[T any] struct {
	GitDir, Name string
	Key          string // all that the value depends on and does not say itself
}

// Load returns the stored value, or nil.
func (e Entry[T]) Load() *T {
	if e.GitDir == "" {
		return nil
	}
	data, err := os.ReadFile(filepath.Join(Dir(e.GitDir), e.Name))
	if err == nil {
		data, err = Verify(e.label(), data)
	}
	value := new(T)
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(value) != nil {
		return nil
	}
	return value
}

// Store replaces the stored value, if it can.
func (e Entry[T]) Store(value *T) {
	var data bytes.Buffer
	if e.GitDir != "" && gob.NewEncoder(&data).Encode(value) == nil {
		Write(filepath.Join(Dir(e.GitDir), e.Name), AppendChecksum(e.label(), data.Bytes()))
	}
}

func (e Entry[T]) label() string { return e.Name + "\x00" + build() + "\x00" + e.Key }
