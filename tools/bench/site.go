package main

import (
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"poolgit/tools/bench/pools"
)

const trunk = "refs/heads/main"

// A site is one shape on disk: a server's repository and a clone of it. Both are kept between runs.
type site struct {
	dir, server, clone string
	ids                map[string]string // the server's commits, by ref
}

func openSite(o *options, shape pools.Shape) (*site, error) {
	recipe := fmt.Sprint(shape)
	if shape.Documents {
		recipe += o.documents
	}
	dir := filepath.Join(o.dir, fmt.Sprintf("%s-%08x", shape.Name, crc32.ChecksumIEEE([]byte(recipe))))
	s := &site{dir, filepath.Join(dir, "server.git"), filepath.Join(dir, "clone"), map[string]string{}}
	ready := filepath.Join(dir, "ready")
	if _, err := os.Stat(ready); err != nil {
		fmt.Fprintf(os.Stderr, "Generating %s in %s\n", shape.About, dir)
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		// A child's peak memory counts from its parent's, so this process must not grow by generating.
		if _, err := inTurn(
			remove(dir), write(filepath.Join(dir, "about"), shape.About),
			process{argv: []string{self, "-shapes", shape.Name, "-documents", o.documents, "-generate", s.server}}.run,
			process{argv: []string{"git", "clone", "-q", s.server, s.clone}}.run,
			write(ready, ""),
		)(); err != nil {
			return nil, err
		}
	}
	const format = "--format=%(refname) %(objectname)"
	refs, err := exec.Command("git", "-C", s.server, "for-each-ref", format, trunk, "refs/bench").Output()
	for line := range strings.Lines(string(refs)) {
		ref, id, _ := strings.Cut(strings.TrimSpace(line), " ")
		s.ids[ref] = id
	}
	return s, err
}

// in runs a command in the clone.
func (s *site) in(argv ...string) job { return s.feed("", argv...) }

func (s *site) feed(stdin string, argv ...string) job {
	return process{dir: s.clone, argv: argv, stdin: stdin}.run
}

// reset puts the clone at one of the server's refs, with no hooks and nothing uncommitted.
func (s *site) reset(ref string) job {
	return inTurn(
		s.in("git", "reset", "-q", "--hard", s.ids[ref]),
		s.in("git", "clean", "-qfdx"),
		remove(filepath.Join(s.clone, ".git", "hooks")),
		remove(s.privateCaptures()),
	)
}

func (s *site) privateCaptures() string { return filepath.Join(s.clone, ".git", "poolgit-captures") }

// warm brings the caches of poolgit and of Git up to date.
func (s *site) warm() job { return inTurn(s.in("poolgit", "status"), s.status()) }

func (s *site) dropCache() job { return remove(filepath.Join(s.clone, ".git", "poolgit")) }

// The baselines.

func (s *site) status() job { return s.in("git", "status", "--short") }

func (s *site) log(from, to string) job {
	commits := s.ids[from] + ".." + s.ids[to]
	return process{dir: s.server, argv: []string{"git", "log", "--raw", "--no-renames", "--format=%B", commits}}.run
}

func (s *site) scan() job {
	return s.in("rg", "-il", strings.Join(pools.Terms, "|"), "raw", "provisional", "canonical", "push")
}

// recommit takes back a command's commit, and times Git committing the same change on ref.
func (s *site) recommit(ref string) job {
	return inTurn(
		untimed(remove(filepath.Join(s.clone, ".git", "hooks")), s.in("git", "reset", "-q", s.ids[ref])),
		s.in("git", "add", "-A"), s.in("git", "commit", "-q", "--allow-empty", "-m", "The same change"),
	)
}
