package stdlib

import (
	"io/fs"
	"reflect"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/host"
	"github.com/magneto/magneto/internal/python/object"
)

// statResultType shows whole seconds as a tuple, and exact times as attributes.
var statResultType = builtin.NewRecordType("os.stat_result",
	"st_mode", "st_ino", "st_dev", "st_nlink", "st_uid", "st_gid", "st_size", "st_atime", "st_mtime", "st_ctime",
).WithDict()

func init() {
	for _, name := range []string{"st_atime", "st_mtime", "st_ctime"} {
		statResultType.Define(members{name: object.Getter(func(t *thread, self value) (value, error) {
			nanoseconds, err := object.GetAttr(t, self, name+"_ns")
			if err != nil {
				return nil, err
			}
			return object.Binary(t, object.TrueDiv, nanoseconds, object.Int(1e9))
		})})
	}
}

// fileKinds gives the bits of st_mode for each type of file.
var fileKinds = map[fs.FileMode]object.Int{
	0: 0o100000, fs.ModeDir: 0o040000, fs.ModeSymlink: 0o120000, fs.ModeNamedPipe: 0o010000,
	fs.ModeSocket: 0o140000, fs.ModeDevice: 0o060000, fs.ModeDevice | fs.ModeCharDevice: 0o020000,
}

func statFunction(followsByDefault bool) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		path, follows, stat := host.Path(""), followsByDefault, host.Of(t).Lstat
		if err := args.Unpack(t, "stat(path, *, follow_symlinks?)", &path, &follows); err != nil {
			return nil, err
		} else if follows {
			stat = host.Of(t).Stat
		}
		return statResult(t)(stat(string(path)))
	})
}

func statDescriptor(t *thread, number object.Int) (value, error) {
	f, err := numberedFile(t, int(number))
	if err != nil {
		return nil, err
	}
	onDisk, ok := f.raw.(interface{ Stat() (fs.FileInfo, error) })
	if !ok {
		return nil, unsupportedOperation.Errorf("fstat")
	}
	return statResult(t)(onDisk.Stat())
}

func statResult(t *thread) func(fs.FileInfo, error) (value, error) {
	return func(info fs.FileInfo, err error) (value, error) {
		if err != nil {
			return nil, err
		}
		fields := []value{fileKinds[info.Mode().Type()] | object.Int(info.Mode().Perm())}
		for _, name := range []string{"Ino", "Dev", "Nlink", "Uid", "Gid"} {
			fields = append(fields, systemNumber(info, name))
		}
		times := [...]object.Int{systemTime(info, "Atim"), object.Int(info.ModTime().UnixNano()), systemTime(info, "Ctim")}
		fields = append(fields, object.Int(info.Size()), times[0]/1e9, times[1]/1e9, times[2]/1e9)
		result := builtin.NewRecord(t, statResultType, fields...)
		for i, name := range []string{"st_atime_ns", "st_mtime_ns", "st_ctime_ns"} {
			object.DictOf(result).SetStr(t, name, times[i])
		}
		return result, nil
	}
}

// systemField reads the system's own record by name, since its fields and their types differ on each platform.
func systemField(info fs.FileInfo, name string) reflect.Value {
	if system := reflect.Indirect(reflect.ValueOf(info.Sys())); system.Kind() == reflect.Struct {
		return system.FieldByName(name)
	}
	return reflect.Value{}
}

func systemNumber(info fs.FileInfo, name string) object.Int {
	if field := systemField(info, name); field.IsValid() {
		return object.Int(field.Convert(reflect.TypeFor[int64]()).Int())
	}
	return 0
}

// systemTime falls back on the time of the last change to the contents.
func systemTime(info fs.FileInfo, name string) object.Int {
	for _, spelling := range []string{name, name + "espec"} {
		if field := systemField(info, spelling); field.IsValid() {
			return object.Int(field.FieldByName("Sec").Int()*1e9 + field.FieldByName("Nsec").Int())
		}
	}
	return object.Int(info.ModTime().UnixNano())
}
