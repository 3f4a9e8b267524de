package stdlib

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/codec"
	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/python/text"
)

var textFileType = object.NewType("io.TextIOWrapper", textBaseType)

// A newline is the argument of that name. Its zero value is None: all endings are read as "\n".
type newline struct {
	given  bool
	ending string
}

func (n *newline) Unpack(t *thread, v value) error {
	if v == object.None {
		*n = newline{}
		return nil
	}
	s, ok := object.As[*object.Str](v)
	if !ok || !slices.Contains([]string{"", "\n", "\r", "\r\n"}, s.String()) {
		return object.ValueError.Errorf("illegal newline value: %s", object.Describe(t, v))
	}
	*n = newline{true, s.String()}
	return nil
}

// lineEnd returns where the first line of s ends, or -1.
func (n newline) lineEnd(s string) int {
	at, size := strings.Index(s, n.ending), len(n.ending)
	if size == 0 {
		if at, size = strings.IndexAny(s, "\r\n"), 1; at >= 0 && strings.HasPrefix(s[at:], "\r\n") {
			size = 2
		}
	}
	if at < 0 {
		return -1
	}
	return at + size
}

// prefixEnd returns where the first count characters of s end once read, or -1 if it has too few.
func (n newline) prefixEnd(s string, count int) int {
	for offset := range text.Unicode.All(s) {
		if !n.given && offset > 0 && s[offset-1] == '\r' && s[offset] == '\n' {
			continue
		} else if count--; count < 0 {
			return offset
		}
	}
	if count > 0 {
		return -1
	}
	return len(s)
}

func (n newline) incoming(s string) string {
	if n.given || !strings.Contains(s, "\r") {
		return s
	}
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

func (n newline) outgoing(s string) string {
	return strings.ReplaceAll(s, "\n", cmp.Or(n.ending, "\n"))
}

type textOptions struct {
	encoding, handler string
	newline           newline
}

// A textFile decodes any binary file.
type textFile struct {
	file
	textOptions
	buffer  value
	codec   *codec.Codec
	decoder codec.Decoder
	ahead   string // decoded, with its line endings as they are in the file
}

func init() {
	table := members{
		"__new__": object.Constructor(func(t *thread, class *object.Type, _ object.Args) (value, error) {
			f := &textFile{file: newFile(t, class), buffer: object.None}
			return object.Result(f, f.configure(textOptions{}))
		}),
		"__init__":    object.Method(initTextFile),
		"reconfigure": object.Method(reconfigure),
		"read":        sized("read", (*textFile).read),
		"readline":    sized("readline", (*textFile).readLine),
		"truncate":    sized("truncate", (*textFile).truncate),
		"write":       object.Method1(writeText),
		"seek":        object.Method(seekText),
		"tell":        object.Method0(tellText),
		"close":       object.Method0(closeText),
		"buffer":      object.Computed(func(f *textFile) value { return f.buffer }),
		"encoding":    object.Computed(func(f *textFile) value { return object.NewStr(f.encoding) }),
		"errors":      object.Computed(func(f *textFile) value { return object.NewStr(f.handler) }),
	}
	for _, name := range []string{"flush", "fileno", "isatty", "readable", "writable", "seekable"} {
		table[name] = object.Method0(func(t *thread, f *textFile) (value, error) {
			return object.CallMethod(t, f.buffer, name)
		})
	}
	for _, name := range []string{"name", "mode", "closed"} {
		table[name] = object.Getter(func(t *thread, f *textFile) (value, error) {
			return object.GetAttr(t, f.buffer, name)
		})
	}
	textFileType.Define(table)
}

func standardStream(t *thread, descriptor int) value {
	f := &textFile{file: newFile(t, textFileType), buffer: object.None}
	if buffer, err := numberedFile(t, descriptor); err == nil {
		f.buffer = buffer
	}
	f.use(codec.UTF8(), textOptions{handler: [...]string{"surrogateescape", "strict", "backslashreplace"}[descriptor]})
	return f
}

func (f *textFile) configure(options textOptions) error {
	c, err := builtin.LookupCodec(options.encoding)
	if err == nil {
		f.use(c, options)
	}
	return err
}

func (f *textFile) use(c *codec.Codec, options textOptions) {
	f.textOptions = textOptions{cmp.Or(options.encoding, "utf-8"), cmp.Or(options.handler, "strict"), options.newline}
	f.codec, f.decoder = c, codec.Decoder{Codec: c, Handler: f.handler}
}

func initTextFile(t *thread, f *textFile, args object.Args) (value, error) {
	if len(args.Positional()) == 0 {
		return nil, object.TypeError.Errorf("TextIOWrapper() missing required argument 'buffer' (pos 1)")
	}
	f.buffer = args.Values[0]
	return reconfigure(t, f, args.Rest())
}

// reconfigure has no use for the options about buffering, since writes always go through.
func reconfigure(t *thread, f *textFile, args object.Args) (value, error) {
	options, unused := f.textOptions, false
	err := args.Unpack(t, "TextIOWrapper(encoding??, errors??, newline?, line_buffering?, write_through?)",
		&options.encoding, &options.handler, &options.newline, &unused, &unused)
	if err == nil {
		err = f.configure(options)
	}
	return object.Done(err)
}

// fill decodes more of the file, or all of it, and reports whether there was any.
func (f *textFile) fill(t *thread, all bool) (bool, error) {
	method, size := "read1", chunkSize
	if _, native := f.buffer.(*binaryFile); all {
		method, size = "read", -1
	} else if !native {
		method = "read"
	}
	data, err := callExpecting[object.Bytes](t, f.buffer, method, object.Int(size))
	if err != nil {
		return false, err
	}
	subject := object.Bytes(f.decoder.Pending()) + data
	decoded, err := f.decoder.Decode(string(data), all || data == "")
	f.ahead += decoded
	return !all && data != "", builtin.CodecError(t, err, subject)
}

// take decodes until findEnd says how much is wanted, or the file ends. Without findEnd it takes everything.
func (f *textFile) take(t *thread, findEnd func() int) (value, error) {
	end, more, err := -1, true, f.require(true, "")
	for err == nil {
		if findEnd != nil {
			end = findEnd()
		}
		splitEnding := end == len(f.ahead) && strings.HasSuffix(f.ahead, "\r")
		if !more || end >= 0 && !splitEnding {
			break
		}
		more, err = f.fill(t, findEnd == nil)
	}
	if err != nil {
		return nil, err
	} else if end < 0 {
		end = len(f.ahead)
	}
	taken := f.ahead[:end]
	f.ahead = f.ahead[end:]
	return object.NewStr(f.newline.incoming(taken)), nil
}

func (f *textFile) read(t *thread, size int) (value, error) {
	if size < 0 {
		return f.take(t, nil)
	}
	return f.take(t, func() int { return f.newline.prefixEnd(f.ahead, size) })
}

func (f *textFile) readLine(t *thread, size int) (value, error) {
	return f.take(t, func() int {
		end := f.newline.lineEnd(f.ahead)
		if size >= 0 { // as unsigned numbers, "none" comes last
			end = int(min(uint(end), uint(f.newline.prefixEnd(f.ahead, size))))
		}
		return end
	})
}

// encode leaves out the byte order mark.
func (f *textFile) encode(t *thread, s string) (string, error) {
	data, err := f.codec.Encode(s, f.handler)
	if err != nil {
		return "", builtin.CodecError(t, err, object.NewStr(s))
	}
	return data[len(f.codec.Mark()):], nil
}

func tellText(t *thread, f *textFile) (value, error) {
	position, err := callExpecting[object.Int](t, f.buffer, "tell")
	if err != nil {
		return nil, err
	}
	unread, err := f.encode(t, f.ahead)
	return object.Result(position-object.Int(len(unread)+len(f.decoder.Pending())), err)
}

// rewind gives back what was read ahead, so that the buffer is at the file's position.
func (f *textFile) rewind(t *thread) error {
	if f.ahead == "" && f.decoder.Pending() == "" {
		return f.require(true, "")
	}
	position, err := tellText(t, f)
	if err == nil {
		_, err = f.moveTo(t, position, io.SeekStart)
	}
	return err
}

func (f *textFile) moveTo(t *thread, offset value, whence int) (value, error) {
	position, err := object.CallMethod(t, f.buffer, "seek", offset, object.Int(whence))
	if err == nil {
		f.ahead = ""
		f.decoder.Reset(position == object.Int(0))
	}
	return position, err
}

func seekText(t *thread, f *textFile, args object.Args) (value, error) {
	var offset, whence int
	switch err := args.Unpack(t, "seek(cookie, whence?, /)", &offset, &whence); {
	case err != nil:
		return nil, err
	case whence != io.SeekStart && offset != 0:
		return nil, unsupportedOperation.Errorf("can't do nonzero relative seeks")
	case whence == io.SeekCurrent:
		return tellText(t, f)
	}
	return f.moveTo(t, object.Int(offset), whence)
}

func (f *textFile) truncate(t *thread, size int) (value, error) {
	if err := f.rewind(t); err != nil {
		return nil, err
	}
	return object.CallMethod(t, f.buffer, "truncate", object.Int(size))
}

func textArgument(v value) (*object.Str, error) {
	if s, ok := object.As[*object.Str](v); ok {
		return s, nil
	}
	return nil, object.TypeError.Errorf("write() argument must be str, not %s", object.TypeName(v))
}

func writeText(t *thread, f *textFile, v value) (value, error) {
	s, err := textArgument(v)
	if err != nil {
		return nil, err
	} else if err := f.rewind(t); err != nil {
		return nil, err
	}
	data, err := f.encode(t, f.newline.outgoing(s.String()))
	if err != nil {
		return nil, err
	}
	if mark := f.codec.Mark(); mark != "" {
		if position, _ := tellText(t, f); position == object.Int(0) {
			data = mark + data
		}
	}
	_, err = object.CallMethod(t, f.buffer, "write", object.Bytes(data))
	return object.Result(object.Int(s.Len()), err)
}

func closeText(t *thread, f *textFile) (value, error) {
	f.closed = true
	return object.CallMethod(t, f.buffer, "close")
}
