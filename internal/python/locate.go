package python

// Location says what an import would load.
type Location struct {
	// Embedded marks a module of Magneto's own, which has no other field.
	Embedded bool
	// File is the source. Directories are those of a package, which has no File if it is a namespace.
	File        string
	Directories []string
}

// Locate finds a top-level module as if path and packages were those of the Config. It runs nothing.
// Its errors are those of an import.
func (in *Interpreter) Locate(name string, path, packages []string) (Location, error) {
	im := in.importer
	if !im.findEmbedded(name).exists() {
		return in.LocateIn(name, append(path[:len(path):len(path)], packages...))
	}
	if found := im.search(name, path); found.file != "" && !im.isFixed(name) {
		return Location{File: found.file, Directories: found.directories}, nil
	}
	return Location{Embedded: true}, nil
}

// LocateIn finds a module by the last part of its name, in the directories of its package.
func (in *Interpreter) LocateIn(name string, directories []string) (Location, error) {
	found, err := in.importer.require(name, directories)
	return Location{File: found.file, Directories: found.directories}, err
}
