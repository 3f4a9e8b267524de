package check

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// sourceFile is a file of the project, or an installed one that it imports.
type sourceFile struct {
	shown, absolute string
	// path comes before PYTHONPATH. guesses come last, since we cannot know where the program will be started.
	path, guesses []string
	installed     bool
}

func listFiles(paths []string) (files []*sourceFile, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("can't open '%s': %w", path, errors.Unwrap(err))
		}
		root, names := filepath.Dir(path), []string{path}
		if info.IsDir() {
			root = path
			if names, err = sourcesIn(path); err != nil {
				return nil, err
			}
		}

		for _, name := range names {
			files = append(files, projectFile(name, absolute(root)))
		}
	}
	return files, nil
}

func sourcesIn(folder string) (names []string, err error) {
	// The separator makes the walk follow a link to the folder.
	err = filepath.WalkDir(folder+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		isRoot := filepath.Clean(name) == filepath.Clean(folder)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && !isRoot && isForeign(name):
			return filepath.SkipDir
		case !entry.IsDir() && filepath.Ext(name) == ".py" && !strings.HasPrefix(entry.Name(), "."):
			names = append(names, name)
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("there is no Python file in '%s'", folder)
	}
	return names, err
}

// isForeign reports whether a folder holds an environment or a tool's files, and so no part of a project.
func isForeign(folder string) bool {
	name := filepath.Base(folder)
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"site-packages", "node_modules", "__MACOSX"}, name) ||
		exists(folder, "pyvenv.cfg") || exists(folder, "conda-meta")
}

func projectFile(name, root string) *sourceFile {
	file := &sourceFile{shown: name, absolute: absolute(name)}
	home := filepath.Dir(file.absolute)
	for exists(home, "__init__.py") && home != filepath.Dir(home) {
		home = filepath.Dir(home)
	}
	file.path = []string{home}

	for folder := filepath.Dir(file.absolute); len(folder) > len(root); folder = filepath.Dir(folder) {
		file.guesses = append(file.guesses, folder)
	}
	file.guesses = append(file.guesses, root, filepath.Join(root, "src"), absolute("."))
	return file
}

func exists(folder, name string) bool {
	_, err := os.Stat(filepath.Join(folder, name))
	return err == nil
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// packageName gives the dotted name that a folder would be imported by.
func packageName(folder string) string {
	if parent := filepath.Dir(folder); parent != folder && exists(parent, "__init__.py") {
		return packageName(parent) + "." + filepath.Base(folder)
	}
	return filepath.Base(folder)
}
