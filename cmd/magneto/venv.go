package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sitePackages returns the directories of installed packages in the named environment, or else in the active one.
func sitePackages(named string) (directories []string, err error) {
	environment := named
	if environment == "" {
		if environment = os.Getenv("VIRTUAL_ENV"); environment == "" {
			return nil, nil
		}
	}
	if environment, err = filepath.Abs(environment); err != nil {
		return nil, err
	}
	candidates := []string{filepath.Join(environment, "Lib")}
	versions := namesIn(filepath.Join(environment, "lib"), "python*")
	slices.Reverse(versions) // conda links python3.1 to python3.13
	for _, version := range versions {
		candidates = append(candidates, filepath.Join(environment, "lib", version))
	}
	for _, candidate := range candidates {
		if site := filepath.Join(candidate, "site-packages"); isDirectory(site) {
			return append([]string{site}, linkedDirectories(site)...), nil
		}
	}
	if named != "" {
		return nil, fmt.Errorf("--venv: '%s' is not a virtual environment: it has no lib/python*/site-packages", named)
	}
	return nil, nil
}

// linkedDirectories returns those that .pth files name, as editable installs do. Their lines of code are not run.
func linkedDirectories(site string) (directories []string) {
	for _, name := range namesIn(site, "*.pth") {
		contents, _ := os.ReadFile(filepath.Join(site, name)) // Python also passes over one that cannot be read
		for line := range strings.Lines(strings.TrimPrefix(string(contents), "\ufeff")) {
			directory := strings.TrimSpace(line)
			if !filepath.IsAbs(directory) {
				directory = filepath.Join(site, directory)
			}
			if directory != site && isDirectory(directory) {
				directories = append(directories, directory)
			}
		}
	}
	return directories
}

func namesIn(directory, pattern string) (names []string) {
	entries, _ := os.ReadDir(directory) // a missing directory has none
	for _, entry := range entries {
		if matched, _ := filepath.Match(pattern, entry.Name()); matched {
			names = append(names, entry.Name())
		}
	}
	return names
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
