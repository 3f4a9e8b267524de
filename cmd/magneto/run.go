package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/distributed"
	"github.com/magneto/magneto/internal/python"
	"github.com/magneto/magneto/internal/torch"
	"github.com/magneto/magneto/internal/torch/ranks"
)

type runCommand struct {
	Code       *string  `short:"c" placeholder:"CODE" xor:"program" help:"Run this source text."`
	Module     string   `short:"m" placeholder:"MODULE" xor:"program" help:"Run this module."`
	Unbuffered bool     `short:"u" help:"Write output at once, also to a pipe or a file."`
	Venv       string   `placeholder:"DIR" help:"Import packages from this virtual environment, not from the active one."`
	CUDAAsCPU  bool     `name:"cuda-as-cpu" help:"Put on the CPU what the program sends to a GPU."`
	Compile    bool     `help:"Compile each outermost call of a module, as torch.compile would."`
	Ranks      int      `name:"nproc-per-node" aliases:"nproc_per_node" placeholder:"N" help:"Run as N ranks, under mpirun."`
	CPUProfile string   `name:"cpuprofile" env:"MAGNETO_CPUPROFILE" hidden:"" help:"Write a Go CPU profile here."`
	File       string   `arg:"" optional:"" help:"The program, or - to read it from standard input. Without one, a prompt starts."`
	Args       []string `arg:"" optional:"" help:"The program's own arguments."`

	programArgs []string
	// watch is set by the commands that report on the run.
	watch *watch
}

// takesValue lists the flags whose next argument is no program.
var takesValue = []string{"--venv", "--nproc-per-node", "--nproc_per_node", "--html", "--csv", "--trace", "--rows"}

// splitProgramArgs cuts a run command after the program that it names. What follows is never a flag of ours.
func splitProgramArgs(args []string) (own, program []string) {
	for i := 1; slices.Contains([]string{"run", "explain", "profile"}, args[0]) && i < len(args); i++ {
		switch arg := args[i]; {
		case slices.Contains([]string{"-c", "--code", "-m", "--module"}, arg) && i+1 < len(args):
			flag := "--code="
			if strings.HasPrefix(strings.TrimLeft(arg, "-"), "m") {
				flag = "--module="
			}
			return append(args[:i:i], flag+args[i+1]), args[i+2:]
		case slices.Contains(takesValue, arg):
			i++
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			return args[:i+1], args[i+1:]
		}
	}
	return args, nil
}

// program is something to run, with what Python puts first in sys.argv and in sys.path for it. Zero is the prompt.
type program struct {
	name, directory string
	run             func(in *python.Interpreter, ctx context.Context) error
}

func fromText(name, source string) program {
	return program{name, "", func(in *python.Interpreter, ctx context.Context) error { return in.RunCode(ctx, source) }}
}

func (c *runCommand) program() (program, error) {
	switch {
	case c.Code != nil:
		return fromText("-c", *c.Code), nil
	case c.Module != "":
		directory, err := os.Getwd()
		run := func(in *python.Interpreter, ctx context.Context) error { return in.RunModule(ctx, c.Module) }
		return program{"-m", directory, run}, err
	case c.File == "-":
		source, err := io.ReadAll(os.Stdin)
		return fromText("-", strings.TrimPrefix(string(source), "\ufeff")), err
	case c.File == "":
		return program{}, nil
	}
	directory, err := scriptDirectory(c.File)
	run := func(in *python.Interpreter, ctx context.Context) error { return in.RunFile(ctx, c.File) }
	return program{c.File, directory, run}, err
}

func scriptDirectory(file string) (string, error) {
	info, err := os.Stat(file)
	if err != nil {
		return "", fmt.Errorf("can't open file '%s': %w", file, errors.Unwrap(err))
	}
	if target, err := filepath.EvalSymlinks(file); err == nil {
		file = target
	}
	if !info.IsDir() {
		file = filepath.Dir(file)
	}
	return filepath.Abs(file)
}

func (c *runCommand) Run() error {
	place, isRank := distributed.Locate(os.Getenv)
	switch {
	case isRank:
		return runAsRank(place, c.run)
	case c.Ranks == 1:
		return runAsRank(distributed.Place{Size: 1, LocalSize: 1}, c.run)
	case c.Ranks != 0:
		return launch(c.Ranks)
	}
	return c.run()
}

func (c *runCommand) run() error {
	program, err := c.program()
	if err != nil {
		return err
	}
	packages, err := sitePackages(c.Venv)
	if err != nil {
		return err
	}
	stopProfile, err := startProfile(c.CPUProfile)
	if err != nil {
		return err
	}
	defer stopProfile()
	defer runtime.KeepAlive(heapFloor())

	out := newOutput(c.watch.programOutput(), c.Unbuffered || os.Getenv("PYTHONUNBUFFERED") != "")
	interpreter := python.New(python.Config{
		OneThread: true,
		Modules:   torch.Modules(),
		Sources:   []fs.FS{torch.Sources()},
		Path:      append([]string{program.directory}, searchPath()...),
		Packages:  packages,
		Argv:      slices.Concat([]string{program.name}, c.Args, c.programArgs),
		Stdin:     os.Stdin,
		Stdout:    out,
		Stderr:    after{out, os.Stderr},
	})
	interrupts := watchInterrupts()
	failure := c.prepare(interrupts.Context(), interpreter)
	if failure == nil && program.run == nil {
		failure = interact(interpreter, out, interrupts)
	} else if failure == nil {
		failure = program.run(interpreter, interrupts.Context())
	}
	status := interpreter.Exit(interrupts.Context(), failure)
	if err := out.Flush(); err != nil && status == 0 {
		return fmt.Errorf("writing the output: %w", err)
	}
	if err := c.watch.finish(interpreter); err != nil {
		return err
	}
	return exitStatus(status)
}

func (c *runCommand) prepare(ctx context.Context, interpreter *python.Interpreter) error {
	if err := interpreter.Do(ctx, ranks.Allow); err != nil {
		return err
	}
	if c.CUDAAsCPU {
		if err := interpreter.Do(ctx, torch.TreatCUDAAsCPU); err != nil {
			return err
		}
	}
	if err := c.watch.begin(ctx, interpreter); err != nil || !c.Compile {
		return err
	}
	// This leaves no name behind in __main__.
	return interpreter.RunCode(ctx, "__import__('torch._dynamo._auto', fromlist=['_']).install()")
}

func searchPath() (directories []string) {
	for _, entry := range filepath.SplitList(os.Getenv("PYTHONPATH")) {
		if absolute, err := filepath.Abs(entry); err == nil {
			directories = append(directories, absolute)
		}
	}
	return directories
}

// heapFloor is memory that is never touched, and so costs nothing. It makes the collector wait for tens of megabytes
// of garbage in place of four, but unlike a higher GOGC it does not multiply the memory of a large model.
func heapFloor() []byte {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	return make([]byte, 32<<20)
}

func startProfile(path string) (stop func(), err error) {
	if path == "" {
		return func() {}, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return func() {
		pprof.StopCPUProfile()
		file.Close()
	}, pprof.StartCPUProfile(file)
}
