package stdlib

import (
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"unicode"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/vm"
)

// The release of Python whose behaviour the runtime follows.
const (
	pythonMajor, pythonMinor = 3, 13
	pythonVersion            = "3.13.0"
)

var (
	versionInfoType = builtin.NewRecordType("sys.version_info", "major", "minor", "micro", "releaselevel", "serial")
	floatInfoType   = builtin.NewRecordType("sys.float_info",
		"max", "max_exp", "max_10_exp", "min", "min_exp", "min_10_exp", "dig", "mant_dig", "epsilon", "radix", "rounds")
	hashInfoType = builtin.NewRecordType("sys.hash_info", "width", "modulus", "inf", "nan", "imag", "algorithm")
	intInfoType  = builtin.NewRecordType("sys.int_info",
		"bits_per_digit", "sizeof_digit", "default_max_str_digits", "str_digits_check_threshold")
	flagNames = []string{
		"debug", "inspect", "interactive", "optimize", "verbose", "bytes_warning", "quiet", "dev_mode",
		"no_site", "isolated", "ignore_environment", "utf8_mode", "hash_randomization",
	}
	flagsType          = builtin.NewRecordType("sys.flags", flagNames...)
	implementationType = builtin.NewRecordType("sys.implementation", "name", "version", "cache_tag")
)

var sysModule = &object.ModuleDef{Name: "sys", Init: initSys, Members: members{
	"version":                   object.NewStr(pythonVersion + " (Magneto)"),
	"hexversion":                object.Int(pythonMajor<<24 | pythonMinor<<16 | 0xf0),
	"platform":                  object.NewStr(platformName),
	"byteorder":                 object.NewStr("little"),
	"maxsize":                   object.Int(math.MaxInt),
	"maxunicode":                object.Int(unicode.MaxRune),
	"getdefaultencoding":        returns(object.NewStr("utf-8")),
	"getfilesystemencoding":     returns(object.NewStr("utf-8")),
	"getfilesystemencodeerrors": returns(object.NewStr("surrogateescape")),
	"float_repr_style":          object.NewStr("short"),
	"dont_write_bytecode":       object.True,
	"audit":                     returns(object.None), // no hook can be added
	"getprofile":                returns(object.None),
	"gettrace":                  returns(object.None),
	"exit":                      object.Func(exit).Pure(),
	"intern":                    object.Func(intern).Pure(),
	"exception":                 object.Func0(handledException).Pure(),
	"exc_info":                  object.Func0(exceptionInfo).Pure(),
	"excepthook":                object.Func3(exceptHook),
	"__excepthook__":            object.Func3(exceptHook),
	"_getframe":                 object.Func(getFrame),
	"getrecursionlimit": object.Func0(func(t *thread) (value, error) {
		return object.Int(t.Runtime.RecursionLimit), nil
	}),
	"breakpointhook":         builtin.Delegate("_support", "enter_debugger"),
	"__breakpointhook__":     builtin.Delegate("_support", "enter_debugger"),
	"getsizeof":              builtin.Delegate("_sizes", "getsizeof"),
	"displayhook":            builtin.Delegate("_support", "display"),
	"set_int_max_str_digits": object.Func1(setDigitLimit),
	"get_int_max_str_digits": object.Func0(func(t *thread) (value, error) {
		return object.Int(object.State[builtin.DigitLimit](t).Get()), nil
	}),
	"setrecursionlimit": object.Func1(setRecursionLimit),
}}

func initSys(t *thread, module *object.Module) error {
	r := t.Runtime
	version := builtin.NewRecord(t, versionInfoType,
		object.Int(pythonMajor), object.Int(pythonMinor), object.Int(0), object.NewStr("final"), object.Int(0))
	executable, _ := os.Executable() // empty if unknown, as in CPython
	module.Define(t, members{
		"modules": r.Modules,
		"path":    r.Path,
		"argv":    object.ListOf(t, r.Argv, host.Text),
		"flags":   builtin.NewRecord(t, flagsType, slices.Repeat([]value{object.Int(0)}, len(flagNames))...),
		"hash_info": builtin.NewRecord(t, hashInfoType,
			object.Int(64), object.Int(1<<61-1), object.Int(314159), object.Int(0), object.Int(1000003),
			object.NewStr("fnv1a")),
		"int_info": builtin.NewRecord(t, intInfoType,
			object.Int(bits.UintSize), object.Int(bits.UintSize/8),
			object.Int(builtin.DefaultMaxDigits), object.Int(builtin.LeastMaxDigits)),
		"prefix":         host.Text(filepath.Dir(executable)),
		"base_prefix":    host.Text(filepath.Dir(executable)),
		"meta_path":      object.NewList(t, nil),
		"warnoptions":    object.NewList(t, nil),
		"executable":     host.Text(executable),
		"version_info":   version,
		"implementation": builtin.NewRecord(t, implementationType, object.NewStr("magneto"), version, object.None),
		"float_info": builtin.NewRecord(t, floatInfoType,
			object.Float(math.MaxFloat64), object.Int(1024), object.Int(308),
			object.Float(0x1p-1022), object.Int(-1021), object.Int(-307),
			object.Int(15), object.Int(53), object.Float(0x1p-52), object.Int(2), object.Int(1)),
	})
	for descriptor, name := range []string{"stdin", "stdout", "stderr"} {
		stream := standardStream(t, descriptor)
		module.Define(t, members{name: stream, "__" + name + "__": stream})
	}
	return nil
}

func exit(t *thread, args object.Args) (value, error) {
	raised, err := object.CallArgs(t, object.SystemExit, args)
	if exception, ok := raised.(*object.Exception); ok {
		return nil, exception
	}
	return nil, err
}

func intern(t *thread, args object.Args) (value, error) {
	var text string
	if err := args.Unpack(t, "intern(string, /)", &text); err != nil {
		return nil, err
	}
	return t.Runtime.Intern(text), nil
}

func handledException(t *thread) (value, error) {
	if t.Handling == nil {
		return object.None, nil
	}
	return t.Handling, nil
}

func exceptionInfo(t *thread) (value, error) {
	if t.Handling == nil {
		return object.NewTuple(object.None, object.None, object.None), nil
	}
	return object.NewTuple(t.Handling.Type(), t.Handling, object.OrNone(t.Handling.Traceback)), nil
}

func exceptHook(t *thread, _, raised, _ value) (value, error) {
	exception, ok := raised.(*object.Exception)
	if !ok {
		return nil, object.TypeError.Errorf("excepthook() expected an exception, not %s", object.TypeName(raised))
	}
	stderr, err := t.ImportFrom("sys", "stderr")
	if err == nil {
		_, err = object.CallMethod(t, stderr, "write", object.NewStr(vm.FormatException(t, exception)))
	}
	return object.Done(err)
}

// reportUnraisable shows an error that has no caller to go to.
func reportUnraisable(t *thread, err error) {
	if err != nil && !object.Matches(err, object.SystemExit) {
		_, _ = exceptHook(t, nil, object.AsException(t, err), nil) // if even stderr fails, nothing is left to tell
	}
}

func getFrame(t *thread, args object.Args) (value, error) {
	var depth int
	if err := args.Unpack(t, "_getframe(depth?, /)", &depth); err != nil {
		return nil, err
	}
	if frame := vm.CurrentFrame(t, max(depth, 0)); frame != nil {
		return frame, nil
	}
	return nil, object.ValueError.Errorf("call stack is not deep enough")
}

func setDigitLimit(t *thread, v value) (value, error) {
	digits, err := object.Index(t, v)
	if err != nil {
		return nil, err
	} else if digits != 0 && digits < builtin.LeastMaxDigits {
		return nil, object.ValueError.Errorf("maxdigits must be 0 or larger than %d", builtin.LeastMaxDigits)
	}
	object.State[builtin.DigitLimit](t).Set(digits)
	return object.None, nil
}

func setRecursionLimit(t *thread, v value) (value, error) {
	const ceiling = 1 << 22 // frames take memory, and running out of that cannot be caught
	limit, err := object.Index(t, v)
	if err != nil {
		return nil, err
	} else if limit < 1 {
		return nil, object.ValueError.Errorf("recursion limit must be greater or equal than 1")
	}
	t.Runtime.RecursionLimit = min(limit, ceiling)
	return object.None, nil
}
