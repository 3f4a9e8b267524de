package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"magneto": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			examples, err := filepath.Abs("../../examples")
			env.Setenv("EXAMPLES", examples)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": checkStatus, "await": awaitFile, "saveas": saveAs,
		},
	})
}

// checkStatus is "status N COMMAND...": it runs the command, which must exit with N.
func checkStatus(script *testscript.TestScript, _ bool, args []string) {
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](script.Exec(args[1], args[2:]...)); ok {
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		script.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// awaitFile is "await FILE": it waits for a command in the background to make the file.
func awaitFile(script *testscript.TestScript, _ bool, args []string) {
	for range 6000 {
		if _, err := os.Stat(script.MkAbs(args[0])); err == nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	script.Fatalf("%s never appeared", args[0])
}

// saveAs is "saveas FROM TO": it copies a source file as a Windows editor might save it.
func saveAs(script *testscript.TestScript, _ bool, args []string) {
	text := "\ufeff" + strings.NewReplacer("\n", "\r\n", "    ", "\t").Replace(script.ReadFile(args[0]))
	script.Check(os.WriteFile(script.MkAbs(args[1]), []byte(text), 0o666))
}
