package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"poolgit/internal/standing"
	"poolgit/internal/tiers"
)

// maxWithNeighbours is the number of gated items past which written pages leave out neighbours.
// Each page's neighbours cost a search of all the others, which would take most of the time.
const maxWithNeighbours = 200

// Write writes the pages of the trunk's last commit to a folder, and returns how many items have one.
// It removes the pages that it wrote earlier and no longer needs, and changes no other file.
// It cuts the pool down to what is committed.
func Write(pool *standing.Pool, dir string, options Options) (items int, err error) {
	if err := checkPlace(pool, dir); err != nil {
		return 0, err
	}
	if err := pool.KeepCommitted(); err != nil {
		return 0, err
	}
	names := slices.Clone(fixedFiles)
	for _, it := range pool.Items {
		names = append(names, atTop.href(it))
	}
	stale, err := claim(dir, names)
	if err != nil {
		return 0, err
	}
	s, err := newSite(pool, options)
	if err != nil {
		return 0, err
	}
	defer s.close()
	s.showsNeighbours = len(s.gated()) <= maxWithNeighbours
	for _, name := range stale {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return 0, err
		}
	}
	return len(pool.Items), s.writeTo(dir)
}

// writeTo makes the pages one by one, and writes each while the next is made.
func (s *site) writeTo(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, itemFolder), 0o777); err != nil {
		return err
	}
	type file struct{ name, content string }
	made := make(chan file, 64)
	writing, failed := errgroup.WithContext(context.Background())
	writing.Go(func() error {
		for f := range made {
			if err := replace(filepath.Join(dir, f.name), f.content); err != nil {
				return err
			}
		}
		return nil
	})
	write := func(name string, content func() string) {
		if s.err != nil || failed.Err() != nil {
			return
		}
		select {
		case made <- file{name, content()}:
		case <-failed.Done():
		}
	}
	for _, name := range fixedFiles {
		write(name, func() string { return s.fixedFile(name) })
	}
	for _, it := range s.pool.Items {
		write(atTop.href(it), func() string { return s.itemPage(it) })
	}
	close(made)
	return cmp.Or(writing.Wait(), s.err, s.pool.Archive.Err())
}

// replace writes a new file in the place of an old one. Some file systems would wait for the disk
// after each file that was emptied and written again.
func replace(name, content string) error {
	if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(content)
	return cmp.Or(err, f.Close())
}

// checkPlace refuses a folder in which the pages would become items themselves.
func checkPlace(pool *standing.Pool, dir string) error {
	if dir == "" {
		return errors.New("the folder's name is empty")
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	fromRoot := pool.Spellings(absolute)[0]
	for _, name := range []string{overviewFile, itemFolder + "/" + overviewFile} {
		if pool.Policy.Place(path.Join(fromRoot, name)).Shelf != tiers.Outside {
			return fmt.Errorf("%s lies in the pool, so the pages would become items; name a folder outside it", dir)
		}
	}
	return nil
}
