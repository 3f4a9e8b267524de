// Command magneto runs PyTorch programs.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/alecthomas/kong"

	"github.com/magneto/magneto/internal/backend"
)

type commandLine struct {
	Run        runCommand        `cmd:"" help:"Run a Python program, as the python command does."`
	Explain    explainCommand    `cmd:"" help:"Run a program, and list its graphs, graph breaks, recompiles and costliest kernels."`
	Profile    profileCommand    `cmd:"" help:"The same, with a longer list of kernels."`
	Check      checkCommand      `cmd:"" help:"List the imports and names in a project that Magneto lacks, without running it."`
	Inspect    inspectCommand    `cmd:"" help:"List the tensors in a file of weights."`
	Config     configCommand     `cmd:"" help:"Print the settings of torch._dynamo.config."`
	Version    versionCommand    `cmd:"" help:"Print the version, and the instruction set in use."`
	Completion completionCommand `cmd:"" help:"Print a shell's completion script."`
}

// exitStatus is an outcome that has been reported already.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

// usageStatus is what Python exits with for a bad command line.
const usageStatus = 2

func main() { os.Exit(execute(os.Args[1:])) }

func execute(args []string) int {
	var line commandLine
	parser := kong.Must(&line, kong.Name("magneto"),
		kong.Description("Magneto runs and compiles PyTorch programs, without Python or libtorch."))
	if len(args) == 0 {
		args = []string{"run"}
	}
	args, line.Run.programArgs = splitProgramArgs(args)
	line.Explain.programArgs, line.Profile.programArgs = line.Run.programArgs, line.Run.programArgs
	command, err := parser.Parse(args)
	if err == nil {
		err = backend.CheckInstructionSet()
	}
	if err == nil {
		err = command.Run()
	}
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	parser.Errorf("%v", err)
	return usageStatus
}

// releasedAs is set by the linker, in a release's archives.
var releasedAs string

type versionCommand struct{}

func (versionCommand) Run() error {
	version := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		version = build.Main.Version
	}
	_, err := fmt.Printf("magneto %s %s/%s, instruction set %s\n",
		cmp.Or(releasedAs, version), runtime.GOOS, runtime.GOARCH, backend.InstructionSet())
	return err
}
