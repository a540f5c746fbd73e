// Command release writes an archive for each supported platform to dist/, with their checksums.
//
//	go run ./tools/release [VERSION]
package main

import (
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"poolgit/internal/version"
	"poolgit/tools/internal/kit"
)

var platforms = []kit.Platform{
	{OS: "linux", Arch: "amd64"}, {OS: "linux", Arch: "arm64"},
	{OS: "darwin", Arch: "amd64"}, {OS: "darwin", Arch: "arm64"},
	{OS: "windows", Arch: "amd64"}, {OS: "windows", Arch: "arm64"},
}

var versionPattern = regexp.MustCompile(`^\d+\.\d+\.\d+([-+][0-9A-Za-z.+-]+)?$`)

func main() {
	hostOnly := flag.Bool("host", false, "build for this machine's platform alone")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/release [-host] [VERSION]")
		flag.PrintDefaults()
	}
	flag.Parse()
	if *hostOnly {
		platforms = []kit.Platform{kit.Host}
	}
	kit.Main("release", func() error { return run(cmp.Or(strings.Join(flag.Args(), " "), version.String())) })
}

func run(release string) error {
	release = strings.TrimPrefix(release, "v")
	if !versionPattern.MatchString(release) {
		return fmt.Errorf("%q is not a version such as 1.2.3 or 1.2.3-rc.1", release)
	}
	root, err := kit.Root()
	if err != nil {
		return err
	}
	dist := filepath.Join(root, "dist")
	if err := cmp.Or(os.RemoveAll(dist), os.Mkdir(dist, 0o777)); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := pack(root, platform, release)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dist, name), archive, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println("dist/" + name)
	}
	fmt.Println("dist/SHA256SUMS")
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o666)
}
