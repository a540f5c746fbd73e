package pools

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
)

// A mark names a commit of a stream. Zero is none.
type mark int

// A change is a commit without its parents. An empty text removes its file.
type change struct {
	message string
	files   map[string]string
}

// A stream writes commits in the format of git fast-import.
type stream struct {
	out  *bufio.Writer
	last mark
}

func (s *stream) commit(ref string, c change, parents ...mark) mark {
	s.last++
	fmt.Fprintf(s.out, "commit %s\nmark :%d\n", ref, s.last)
	fmt.Fprintf(s.out, "committer Example <example@example.com> %d +0000\n", 1_750_000_000+60*int(s.last))
	fmt.Fprintf(s.out, "data %d\n%s\n", len(c.message), c.message)
	for i, parent := range parents {
		fmt.Fprintf(s.out, "%s :%d\n", []string{"from", "merge"}[i], parent)
	}
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		if text := c.files[path]; text == "" {
			fmt.Fprintf(s.out, "D %s\n", path)
		} else {
			fmt.Fprintf(s.out, "M 100644 inline %s\ndata %d\n%s\n", path, len(text), text)
		}
	}
	return s.last
}

// importInto makes a bare repository of the commits that write gives, packed as a host would keep it.
func importInto(dir string, write func(*stream)) error {
	git := func(args ...string) *exec.Cmd {
		cmd := exec.Command("git", append([]string{"--git-dir", dir}, args...)...)
		cmd.Stderr = os.Stderr
		return cmd
	}
	if err := git("init", "-q", "--bare", "-b", "main").Run(); err != nil {
		return err
	}
	importer := git("-c", "pack.compression=1", "fast-import", "--quiet")
	in, err := importer.StdinPipe()
	if err := cmp.Or(err, importer.Start()); err != nil {
		return err
	}
	s := &stream{out: bufio.NewWriterSize(in, 1<<20)}
	write(s)
	if err := cmp.Or(s.out.Flush(), in.Close(), importer.Wait()); err != nil {
		return fmt.Errorf("git fast-import: %w", err)
	}
	return cmp.Or(git("repack", "-adfq", "--no-write-bitmap-index").Run(), git("pack-refs", "--all").Run())
}
