// Package host is the one way from a runtime to the machine's files, environment and network, so that an embedder can
// grant or deny them. It also keeps each runtime's working directory apart from the process's.
package host

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
)

// Policy says what a runtime may reach. The zero value allows nothing.
type Policy struct {
	Grants []*Grant
	// Directory is the first working directory, and is absolute.
	Directory string
	// Environment has entries of the form "name=value". The last for a name counts.
	Environment []string
	Network     bool
	// Everything adds all that the process has: its files, its environment, the network, and starting others.
	Everything bool
}

// guest is a runtime's state in this package. The zero value has all that the process has.
type guest struct {
	files  Files
	policy *Policy
}

// Apply puts a thread's runtime under a policy. It comes before any program runs.
func (p Policy) Apply(t *object.Thread) {
	if p.Everything {
		p.Environment, p.Network = append(os.Environ(), p.Environment...), true
	}
	*object.State[guest](t) = guest{Files{grants: p.Grants, restricted: !p.Everything, directory: p.Directory}, &p}
}

// Environ returns the environment that a runtime starts with.
func Environ(t *object.Thread) []string {
	if policy := object.State[guest](t).policy; policy != nil {
		return policy.Environment
	}
	return os.Environ()
}

// Getenv returns a variable of the runtime's environment, with the program's changes to os.environ, or "".
func Getenv(t *object.Thread, name string) string {
	if module := t.Runtime.Modules.GetStr(t, "os"); module != nil {
		value, _ := object.CallMethod(t, module, "getenv", object.NewStr(name)) // if that is broken, nothing is set
		if text, ok := value.(*object.Str); ok {
			return text.String()
		}
		return ""
	}
	for _, entry := range slices.Backward(Environ(t)) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// MayConnect refuses, with a PermissionError, a runtime that has not been granted the network.
func MayConnect(t *object.Thread, address string) error {
	if policy := object.State[guest](t).policy; policy != nil && !policy.Network {
		return &fs.PathError{Op: "connect", Path: address, Err: object.Refusal("the runtime has not been granted the network")}
	}
	return nil
}

// HasEverything reports whether a runtime may reach all that the process can.
func HasEverything(t *object.Thread) bool {
	policy := object.State[guest](t).policy
	return policy == nil || policy.Everything
}
