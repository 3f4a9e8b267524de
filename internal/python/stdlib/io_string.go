package stdlib

import (
	"io"
	"slices"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

var stringIOType = object.NewType("io.StringIO", textBaseType)

type stringFile struct {
	file
	newline  newline
	contents []rune
	position int
}

func init() {
	stringIOType.Define(members{
		"__new__": object.Constructor(func(t *thread, class *object.Type, _ object.Args) (value, error) {
			return &stringFile{file: newFile(t, class)}, nil
		}),
		"__init__": object.Method(initStringFile),
		"read":     sized("read", (*stringFile).read),
		"readline": sized("readline", (*stringFile).readLine),
		"truncate": sized("truncate", (*stringFile).truncate),
		"write":    object.Method1(writeString),
		"seek":     object.Method(seekString),
		"tell":     object.Query(func(f *stringFile) value { return object.Int(f.position) }),
		"getvalue": object.Method0(func(_ *thread, f *stringFile) (value, error) { return f.show(f.contents) }),
		"readable": returns(object.True),
		"writable": returns(object.True),
		"seekable": returns(object.True),
		"encoding": object.None,
	})
}

func initStringFile(t *thread, f *stringFile, args object.Args) (value, error) {
	var initial value = object.NewStr("")
	f.newline, f.contents, f.position = newline{true, "\n"}, nil, 0
	err := args.Unpack(t, "StringIO(initial_value??, newline?)", &initial, &f.newline)
	if err == nil {
		_, err = writeString(t, f, initial)
	}
	f.position = 0
	return object.Done(err)
}

func (f *stringFile) show(characters []rune) (value, error) {
	return object.Text(text.FromRunes(characters...), f.require(true, ""))
}

func (f *stringFile) unread() []rune { return f.contents[min(f.position, len(f.contents)):] }

func (f *stringFile) read(_ *thread, size int) (value, error) {
	taken := f.unread()
	taken = taken[:min(uint(size), uint(len(taken)))]
	f.position += len(taken)
	return f.show(taken)
}

func (f *stringFile) readLine(t *thread, size int) (value, error) {
	line := f.unread()
	if at := slices.Index(line, '\n'); at >= 0 && f.newline.ending != "\r" {
		line = line[:at+1]
	}
	candidate := text.FromRunes(line...)
	if end := f.newline.lineEnd(candidate); end >= 0 {
		candidate = candidate[:end]
	}
	return f.read(t, int(min(uint(size), uint(text.Unicode.Len(candidate)))))
}

func writeString(t *thread, f *stringFile, v value) (value, error) {
	s, err := textArgument(v)
	if err != nil {
		return nil, err
	} else if err := f.require(true, ""); err != nil {
		return nil, err
	} else if f.position > object.MaxItems {
		return nil, object.MemoryError.Errorf("cannot hold %d characters", f.position)
	} else if err := t.Reserve(4 * (f.position + s.Len() - len(f.contents))); err != nil {
		return nil, err
	}
	written := text.Runes(f.newline.outgoing(f.newline.incoming(s.String())))
	f.contents = append(f.contents, make([]rune, max(f.position+len(written)-len(f.contents), 0))...)
	f.position += copy(f.contents[f.position:], written)
	return object.Int(s.Len()), nil
}

func seekString(t *thread, f *stringFile, args object.Args) (value, error) {
	var offset, whence int
	switch err := args.Unpack(t, "seek(pos, whence?, /)", &offset, &whence); {
	case err != nil:
		return nil, err
	case offset < 0:
		return nil, object.ValueError.Errorf("Negative seek position %d", offset)
	case whence == io.SeekStart:
		f.position = offset
	case offset != 0:
		return nil, object.OSError.Errorf("Can't do nonzero cur-relative seeks")
	case whence == io.SeekEnd:
		f.position = len(f.contents)
	}
	return object.Result(object.Int(f.position), f.require(true, ""))
}

func (f *stringFile) truncate(_ *thread, size int) (value, error) {
	if size < 0 {
		size = f.position
	}
	f.contents = f.contents[:min(size, len(f.contents))]
	return object.Result(object.Int(size), f.require(true, ""))
}
