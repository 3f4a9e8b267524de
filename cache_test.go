package magneto_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/magneto/magneto"
)

func TestOnlyFullAccessReachesTheCache(t *testing.T) {
	sources := fstest.MapFS{"job.py": {Data: []byte("import torch\ntorch.compile(torch.neg)(torch.ones(2))")}}
	for name, full := range map[string]bool{"writable": false, "full": true} {
		t.Run(name, func(t *testing.T) {
			folder, access := t.TempDir(), magneto.WithFullAccess()
			if !full {
				access = magneto.WithWritable(folder)
			}
			var output bytes.Buffer
			rt, err := magneto.New(magneto.WithFS(sources), access, magneto.WithOutput(&output, &output),
				magneto.WithEnv("MAGNETO_CACHE_DIR="+folder),
				magneto.WithSetting("caching_precompile", true), magneto.WithSetting("job_id", "job"))
			if err != nil {
				t.Fatal(err)
			}
			defer rt.Close()
			if _, err := rt.Import(t.Context(), "job"); err != nil {
				t.Fatal(err)
			}

			made, _ := os.ReadDir(folder)
			if len(made) > 0 != full || strings.Contains(output.String(), "not been granted") == full {
				t.Errorf("the folder has %v, and the output is %q", made, &output)
			}
		})
	}
}
