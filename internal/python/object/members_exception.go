package object

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/magneto/magneto/internal/python/text"
)

func init() {
	BaseException.Define(Pure(Members{
		"__new__":  Constructor(newException),
		"__init__": initializer(),
		"__str__":  Method0(exceptionText),
		"__repr__": Method0(showException),
		"__reduce__": Method0(func(t *Thread, e *Exception) (Value, error) {
			if e.Dict().Len(t) == 0 {
				return NewTuple(e.class, e.Args), nil
			}
			return NewTuple(e.class, e.Args, e.dict), nil
		}),
		"__setstate__": Method1(func(t *Thread, e *Exception, state Value) (Value, error) {
			_, err := e.Dict().Update(t, state)
			return None, err
		}),
		"add_note": Method1(addNote),
		"with_traceback": Method1(func(t *Thread, e *Exception, traceback Value) (Value, error) {
			return e, SetAttr(t, e, "__traceback__", traceback)
		}),
		"args":          Accessor(func(_ *Thread, e *Exception) (Value, error) { return e.Args, nil }, setArgs),
		"__traceback__": Field(func(e *Exception) *Value { return &e.Traceback }, true),
		"__context__":   Field(func(e *Exception) **Exception { return &e.Context }, true),
		"__cause__":     causeAttribute(),
		"__suppress_context__": Accessor(
			func(_ *Thread, e *Exception) (Value, error) { return Bool(e.SuppressContext), nil },
			func(t *Thread, e *Exception, value Value) error {
				t.Write(e)
				e.SuppressContext = value == True
				return nil
			}),
	}))

	defineDetails(AttributeError, nil, "name", "obj")
	defineDetails(NameError, nil, "name")
	defineDetails(ImportError, nil, "name", "path")
	defineDetails(OSError, osErrorText, "errno", "strerror", "filename", "filename2")
	defineDetails(SyntaxError, syntaxErrorText, append([]string{"msg", "print_file_and_line"}, syntaxDetails...)...)
	defineDetails(KeyError, func(t *Thread, e *Exception) (Value, error) {
		if len(e.Args.Items) == 1 {
			return Text(Repr(t, e.Args.Items[0]))
		}
		return exceptionText(t, e)
	})
	for class, names := range map[*Type][]string{
		AttributeError: {"name", "obj"}, NameError: {"name"}, ImportError: {"name", "path"},
	} {
		class.Define(Pure(Members{"__init__": initializer(names...)}))
	}
	for class, name := range map[*Type]string{StopIteration: "value", SystemExit: "code", ImportError: "msg"} {
		class.Define(Pure(Members{name: argumentDetail(name, 0)}))
	}
	for _, class := range []*Type{UnicodeEncodeError, UnicodeDecodeError} {
		for i, name := range []string{"encoding", "object", "start", "end", "reason"} {
			class.Define(Pure(Members{name: argumentDetail(name, i)}))
		}
		defineDetails(class, unicodeErrorText)
	}
}

var syntaxDetails = []string{"filename", "lineno", "offset", "text", "end_lineno", "end_offset"}

func newException(t *Thread, class *Type, args Args) (Value, error) {
	if !class.IsSubtype(BaseException) {
		return nil, TypeError.Errorf("%s is not a subtype of BaseException", class.Name)
	}
	given := args.Positional()
	if class == OSError && len(given) >= 2 {
		if errno, ok := given[0].(Int); ok {
			class = errnoClass(syscall.Errno(errno))
		}
	}
	return &Exception{Object: NewObject(t, class), Args: NewTuple(slices.Clone(given)...)}, nil
}

// initializer makes an __init__ that accepts these details as keywords.
func initializer(keywords ...string) *Builtin {
	return Method(func(t *Thread, e *Exception, args Args) (Value, error) {
		t.Write(e)
		for i, name := range args.Names {
			if !slices.Contains(keywords, name) {
				return nil, TypeError.Errorf("%s() takes no keyword arguments", e.class.Name)
			}
			e.setDetail(name, args.Keywords()[i])
		}
		e.Args = NewTuple(slices.Clone(args.Positional())...)
		e.spreadArguments()
		return None, nil
	})
}

// NewSyntaxError returns a SyntaxError, or one of its subclasses, at a place given as Python gives it.
func NewSyntaxError(class *Type, message string, place *Tuple) *Exception {
	e := NewException(class, NewStr(message), place)
	e.spreadArguments()
	return e
}

// spreadArguments sets the details that OSError and SyntaxError take from their arguments.
func (e *Exception) spreadArguments() {
	spread := func(values []Value, names ...string) {
		for i, value := range values[:min(len(values), len(names))] {
			e.setDetail(names[i], value)
		}
	}
	switch given := e.Args.Items; {
	case e.class.IsSubtype(OSError) && len(given) >= 2:
		spread(given, "errno", "strerror", "filename", "winerror", "filename2")
		e.Args = NewTuple(given[:2]...)
	case e.class.IsSubtype(SyntaxError) && len(given) > 0:
		spread(given, "msg")
		if place, ok := given[len(given)-1].(*Tuple); ok && len(given) == 2 {
			spread(place.Items, syntaxDetails...)
		}
	}
}

func defineDetails(class *Type, text func(t *Thread, e *Exception) (Value, error), names ...string) {
	members := Members{}
	if text != nil {
		members["__str__"] = Method0(text)
	}
	for _, name := range names {
		members[name] = argumentDetail(name, -1)
	}
	class.Define(Pure(members))
}

// argumentDetail is an attribute that, until it is set, is the argument at this position.
func argumentDetail(name string, position int) *GetSet {
	get := func(t *Thread, e *Exception) (Value, error) {
		t.Read(e)
		if e.details[name] == nil && uint(position) < uint(len(e.Args.Items)) {
			return e.Args.Items[position], nil
		}
		return e.Detail(name), nil
	}
	return Accessor(get, func(t *Thread, e *Exception, value Value) error {
		t.Write(e)
		e.setDetail(name, value)
		return nil
	})
}

func causeAttribute() *GetSet {
	field := Field(func(e *Exception) **Exception { return &e.Cause }, true)
	return Accessor(field.get, func(t *Thread, self, cause Value) error {
		err := field.set(t, self, cause)
		if err == nil {
			self.(*Exception).SuppressContext = true
		}
		return err
	})
}

func setArgs(t *Thread, e *Exception, value Value) error {
	items, err := Collect(t, value)
	if err == nil {
		t.Write(e)
		e.Args = NewTuple(items...)
	}
	return err
}

func addNote(t *Thread, e *Exception, note Value) (Value, error) {
	if !HasType(note, StrType) {
		return nil, TypeError.Errorf("note must be a str, not '%s'", TypeName(note))
	}
	notes, ok := e.Dict().GetStr(t, "__notes__").(*List)
	if !ok {
		notes = NewList(t, nil)
		e.dict.SetStr(t, "__notes__", notes)
	}
	notes.Append(t, note)
	return None, nil
}

func exceptionText(t *Thread, e *Exception) (Value, error) {
	switch len(e.Args.Items) {
	case 0:
		return NewStr(""), nil
	case 1:
		return Text(ToStr(t, e.Args.Items[0]))
	}
	return Text(Repr(t, e.Args))
}

func showException(t *Thread, e *Exception) (Value, error) {
	if len(e.Args.Items) == 1 {
		text, err := Repr(t, e.Args.Items[0])
		return Text(e.class.Name+"("+text+")", err)
	}
	text, err := Repr(t, e.Args)
	return Text(e.class.Name+text, err)
}

// detailText is str() of a detail, for a message.
func (e *Exception) detailText(t *Thread, name string) string {
	value, _ := LookupAttr(t, e, name)
	text, _ := ToStr(t, OrNone(value))
	return text
}

func osErrorText(t *Thread, e *Exception) (Value, error) {
	if e.Detail("errno") == None || e.Detail("strerror") == None {
		return exceptionText(t, e)
	}
	text := fmt.Sprintf("[Errno %s] %s", e.detailText(t, "errno"), e.detailText(t, "strerror"))
	if file := e.Detail("filename"); file != None {
		text += ": " + Describe(t, file)
	}
	if file := e.Detail("filename2"); file != None {
		text += " -> " + Describe(t, file)
	}
	return NewStr(text), nil
}

func syntaxErrorText(t *Thread, e *Exception) (Value, error) {
	var place []string
	if file, ok := e.Detail("filename").(*Str); ok {
		place = append(place, filepath.Base(file.text))
	}
	if line, ok := e.Detail("lineno").(Int); ok {
		place = append(place, fmt.Sprint("line ", line))
	}
	if len(place) == 0 {
		return exceptionText(t, e)
	}
	return NewStr(fmt.Sprintf("%s (%s)", e.detailText(t, "msg"), strings.Join(place, ", "))), nil
}

func unicodeErrorText(t *Thread, e *Exception) (Value, error) {
	if len(e.Args.Items) != 5 {
		return exceptionText(t, e)
	}
	start, _ := AsInt(e.Args.Items[2])
	end, _ := AsInt(e.Args.Items[3])
	var what string
	switch subject := e.Args.Items[1].(type) {
	case Bytes:
		what = fmt.Sprintf("decode bytes in position %d-%d", start, end-1)
		if end == start+1 && uint(start) < uint(len(subject)) {
			what = fmt.Sprintf("decode byte 0x%02x in position %d", subject[start], start)
		}
	case *Str:
		what = fmt.Sprintf("encode characters in position %d-%d", start, end-1)
		if end == start+1 && uint(start) < uint(subject.length) {
			what = fmt.Sprintf("encode character '%s' in position %d", text.HexEscape(subject.At(int(start))), start)
		}
	}
	return NewStr(fmt.Sprintf("'%s' codec can't %s: %s", e.detailText(t, "encoding"), what, e.detailText(t, "reason"))), nil
}
