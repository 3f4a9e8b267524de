package stdlib

import (
	"cmp"
	"os"
	"runtime"
	"strings"

	"github.com/magneto/magneto/internal/python/object"
)

var (
	systemName   = strings.ToUpper(runtime.GOOS[:1]) + runtime.GOOS[1:]
	platformName = strings.Replace(runtime.GOOS, "windows", "win32", 1)
	machineName  = cmp.Or(map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH], runtime.GOARCH)
)

var platformModule = &object.ModuleDef{Name: "platform", Members: object.Pure(members{
	"system": returns(object.NewStr(systemName)),
	"node": object.Func(func(*object.Thread, object.Args) (object.Value, error) {
		name, _ := os.Hostname() // An unknown name is empty.
		return object.NewStr(name), nil
	}),
	"machine":               returns(object.NewStr(machineName)),
	"processor":             returns(object.NewStr(machineName)),
	"platform":              returns(object.NewStr(systemName + "-" + machineName)),
	"python_implementation": returns(object.NewStr("Magneto")),
	"python_version":        returns(object.NewStr(pythonVersion)),
	"python_version_tuple":  returns(object.TupleOf(strings.Split(pythonVersion, "."), object.NewStr)),
})}
