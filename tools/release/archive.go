package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"poolgit/tools/internal/kit"
)

// pack builds one platform's archive: a folder with both programs and the documents.
func pack(root string, platform kit.Platform, release string) (name string, data []byte, err error) {
	stage, err := os.MkdirTemp("", "poolgit-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage) //nolint:errcheck // a temporary folder
	name = fmt.Sprintf("poolgit_%s_%s_%s", release, platform.OS, platform.Arch)
	folder := filepath.Join(stage, name)
	if err := copyDocuments(root, folder); err != nil {
		return "", nil, err
	}
	if err := kit.Build(root, folder, platform, release); err != nil {
		return "", nil, err
	}
	write, extension := writeTarGz, ".tar.gz"
	if platform.OS == "windows" {
		write, extension = writeZip, ".zip"
	}
	var archive bytes.Buffer
	err = write(&archive, os.DirFS(stage))
	return name + extension, archive.Bytes(), err
}

// copyDocuments copies docs/, the licence and the top-level pages, which link to one another.
func copyDocuments(root, folder string) error {
	pages, err := fs.Glob(os.DirFS(root), "*.md")
	if err := cmp.Or(err, os.CopyFS(filepath.Join(folder, "docs"), os.DirFS(filepath.Join(root, "docs")))); err != nil {
		return err
	}
	for _, name := range append(pages, "LICENSE") {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), text, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func writeTarGz(out io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return cmp.Or(archive.AddFS(files), archive.Close(), compressed.Close())
}

func writeZip(out io.Writer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return cmp.Or(archive.AddFS(files), archive.Close())
}
