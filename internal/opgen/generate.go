package opgen

import (
	"fmt"
	"path/filepath"
)

// Generate reads the tables under root, the folder of package ops, and gives the generated files by path.
func Generate(root string) (map[string][]byte, error) {
	families, err := readFamilies(root)
	if err != nil {
		return nil, err
	}
	if err := linkLists(families); err != nil {
		return nil, err
	}
	if err := analyze(root, families); err != nil {
		return nil, err
	}

	files := map[string][]byte{}
	for _, f := range families {
		outputs := []struct {
			path, packageName string
			body              *source
		}{
			{filepath.Join(root, f.name+"_gen.go"), "ops", f.declarations()},
			{filepath.Join(root, f.name, "ops_gen.go"), f.name, f.links()},
			{filepath.Join(root, f.name, "derivatives_gen.go"), f.name, f.derivatives(families)},
		}
		for _, output := range outputs {
			if files[output.path], err = output.body.file(output.packageName); err != nil {
				return nil, fmt.Errorf("%s: %w", output.path, err)
			}
		}
	}

	public, err := publicFile(families)
	if err == nil {
		files[filepath.Join(root, "..", "..", "tensor", "operators_gen.go")], err = public.file("tensor")
	}
	return files, err
}
