package host

import (
	"strings"

	"github.com/magneto/magneto/internal/python/codec"
	"github.com/magneto/magneto/internal/python/object"
)

// A Path receives a str, bytes or os.PathLike through Args.Unpack.
type Path string

// Unpack converts a value to a name for the file system.
func (p *Path) Unpack(t *object.Thread, v object.Value) error {
	name, err := FSPath(t, v)
	if err != nil {
		return err
	}
	switch name := object.Unwrap(name).(type) {
	case object.Bytes:
		*p = Path(name)
	case *object.Str:
		encoded, err := codec.UTF8().Encode(name.String(), "surrogateescape")
		if err != nil {
			return object.ValueError.Errorf("cannot encode path: %v", err)
		}
		*p = Path(encoded)
	}
	if strings.Contains(string(*p), "\x00") {
		return object.ValueError.Errorf("embedded null byte")
	}
	return nil
}

// FSPath is os.fspath.
func FSPath(t *object.Thread, v object.Value) (object.Value, error) {
	isName := func(v object.Value) bool {
		return object.HasType(v, object.StrType) || object.HasType(v, object.BytesType)
	}
	if isName(v) {
		return v, nil
	}
	name, err := object.CallSpecial(t, v, "__fspath__")
	if err == nil && (name == nil || !isName(name)) {
		return nil, object.TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", object.TypeName(v))
	}
	return name, err
}

// Text decodes what the operating system gave, keeping bytes that are not UTF-8 as os.fsdecode does.
func Text(name string) *object.Str {
	decoded, _ := codec.UTF8().Decode(name, "surrogateescape") // this handler accepts anything
	return object.NewStr(decoded)
}
