package magneto

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"math"
	"strings"

	"github.com/magneto/magneto/internal/guest"
	"github.com/magneto/magneto/internal/system"
)

// Option configures a [Runtime]. Those that add something may be given more than once.
type Option struct{ apply func(*config) error }

type config struct {
	guest.Config
	sources  []source
	folders  []folder
	settings []Keyword
	modules  map[string]map[string]any
	logger   *slog.Logger
}

type folder struct {
	path     string
	writable bool
}

func option(apply func(*config)) Option {
	return Option{func(c *config) error {
		apply(c)
		return nil
	}}
}

func refused(format string, args ...any) Option {
	return Option{func(*config) error { return fmt.Errorf(format, args...) }}
}

// WithPath adds a folder of Python source, or of installed packages. Python imports from it and may read all that is
// under it. Sources are searched in order, and the first is Python's working directory.
func WithPath(dir string) Option {
	return option(func(c *config) { c.sources = append(c.sources, source{folder: dir}) })
}

// WithFS is [WithPath] for a file system such as an [embed.FS], which may hold weights and configuration too.
// A pattern of go:embed needs the prefix "all:" to take files such as __init__.py.
func WithFS(fsys fs.FS) Option {
	if fsys == nil {
		return refused("WithFS: the file system is nil")
	}
	return option(func(c *config) { c.sources = append(c.sources, source{tree: fsys}) })
}

// WithReadable lets Python read all that is under a folder. A link or a ".." that leads out of every granted folder is
// refused with a PermissionError.
func WithReadable(dir string) Option {
	return option(func(c *config) { c.folders = append(c.folders, folder{dir, false}) })
}

// WithWritable is [WithReadable], and also lets Python make, change and remove files there. The folder must exist.
func WithWritable(dir string) Option {
	return option(func(c *config) { c.folders = append(c.folders, folder{dir, true}) })
}

// WithEnv adds variables, each of the form "name=value", to the runtime's environment, which is otherwise empty.
// Pass os.Environ()... to share the process's. What Python sets stays in the runtime.
func WithEnv(variables ...string) Option {
	for _, variable := range variables {
		if !strings.Contains(variable, "=") {
			return refused("WithEnv: %q is not of the form name=value", variable)
		}
	}
	return option(func(c *config) { c.Environment = append(c.Environment, variables...) })
}

// WithNetwork lets Python open connections, as it must to download from a model hub.
func WithNetwork() Option { return option(func(c *config) { c.Network = true }) }

// WithFullAccess gives Python all that the process has: its files, its environment, the network, and starting other
// processes.
func WithFullAccess() Option { return option(func(c *config) { c.Everything = true }) }

// WithOutput sets Python's sys.stdout and sys.stderr. What is written to a nil writer is dropped, as it is by default.
// The runtime makes one write at a time, mostly under its lock, so a writer must not call the runtime.
func WithOutput(stdout, stderr io.Writer) Option {
	return option(func(c *config) { c.Stdout, c.Stderr = stdout, stderr })
}

// WithLogger logs what the compiler does: graphs at level Debug, graph breaks and recompiles at Info, and falling back
// to eager mode at Warn. Unless [WithOutput] takes sys.stderr, its lines, such as warnings, are logged at Warn too.
// The handler must not call the runtime.
func WithLogger(logger *slog.Logger) Option { return option(func(c *config) { c.logger = logger }) }

// WithThreads sets how many threads share one operator's work. The default, or 0, is one for each core. It does not
// bound how many goroutines compute at once: a call that finds the helpers taken works alone.
func WithThreads(n int) Option {
	if n < 0 || n > system.MostThreads {
		return refused("WithThreads: %d is not between 0 and %d", n, system.MostThreads)
	}
	return option(func(c *config) { c.Threads = n })
}

// WithMemoryLimit bounds the bytes in the runtime's tensors, scratch memory and Python objects. A call that needs more
// fails with an error that wraps [ErrOutOfMemory], and the runtime stays usable. The default, or 0, is no limit.
//
// Large blocks are refused before they are made. Small objects are measured as they pile up, so they can pass the
// limit by a fraction. Garbage that Go has yet to collect does not count: see [runtime/debug.SetMemoryLimit].
func WithMemoryLimit(bytes int64) Option {
	if bytes < 0 {
		return refused("WithMemoryLimit: %d is negative", bytes)
	}
	return option(func(c *config) { c.MemoryLimit = int(min(bytes, math.MaxInt/4)) })
}

// WithSetting sets one name in torch._dynamo.config, such as "recompile_limit". The command "magneto config" lists them.
func WithSetting(name string, value any) Option {
	return option(func(c *config) { c.settings = append(c.settings, Kw(name, value)) })
}

// WithModule lets Python import a module whose members are Go functions and values.
func WithModule(name string, members map[string]any) Option {
	return Option{func(c *config) error {
		if name == "" || strings.Contains(name, ".") {
			return fmt.Errorf("WithModule: %q is not the name of a top-level module", name)
		} else if name == "torch" {
			return errors.New("WithModule: torch cannot be replaced")
		}
		if c.modules[name] == nil {
			c.modules[name] = map[string]any{}
		}
		maps.Copy(c.modules[name], members)
		return nil
	}}
}
