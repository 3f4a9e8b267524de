// Command release builds the archives of a release, with their checksums. Run it in a checkout:
//
//	go run ./internal/release v1.2.3
//
// The same source, version and Go toolchain give the same bytes on any machine.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const allPlatforms = "darwin/amd64,darwin/arm64,linux/amd64,linux/arm64,windows/amd64,windows/arm64"

// versionPattern also keeps a version harmless in file names and in the linker's flags.
var versionPattern = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[\w.-]+)?$`)

func main() {
	folder := flag.String("o", "dist", "the `folder` to write to")
	platforms := flag.String("platforms", allPlatforms, "the targets, as a `list` of GOOS/GOARCH")
	flag.Parse()
	if flag.NArg() != 1 || !versionPattern.MatchString(flag.Arg(0)) {
		fmt.Fprintln(os.Stderr, "usage: release [-o FOLDER] [-platforms LIST] VERSION, with a version such as v1.2.3")
		os.Exit(2)
	}

	if err := release(flag.Arg(0), strings.Split(*platforms, ","), *folder); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version string, platforms []string, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}

	var sums strings.Builder
	for _, platform := range platforms {
		system, architecture, _ := strings.Cut(platform, "/")
		members, err := target{system, architecture}.contents(version)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}

		stem := fmt.Sprintf("magneto-%s-%s-%s", version, system, architecture)
		name, pack := stem+".tar.gz", packTar
		if system == "windows" {
			name, pack = stem+".zip", packZip
		}
		archive, err := pack(stem, members)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), archive, 0o644)
		}
		if err != nil {
			return err
		}

		fmt.Println(filepath.Join(folder, name))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o644)
}
