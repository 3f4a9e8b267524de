package torch

import (
	"github.com/magneto/magneto/internal/pytensor"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/torch/meta"
)

// TreatCUDAAsCPU makes a runtime put on the CPU what its programs send to a GPU. It must come before they run.
func TreatCUDAAsCPU(t *object.Thread) error {
	meta.TreatCUDAAsCPU(t)
	return nil
}

func init() {
	addDirect(internals, map[string]pytensor.Body{
		"_runs_on_cpu": func(t *object.Thread, args object.Args) object.Value {
			var device object.Value
			unpack(t, args, "_runs_on_cpu(device)", &device)
			return object.Bool(meta.RunsOnCPU(t, device))
		},
		// Libraries report to this hook, which has no listener.
		"_log_api_usage_once": func(*object.Thread, object.Args) object.Value { return object.None },
	})
}
