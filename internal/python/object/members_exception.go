package object

import (
	"cmp"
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
			return e.reduce(t), nil
		}),
		"__setstate__": Method1(func(t *Thread, e *Exception, state Value) (Value, error) {
			dict, ok := As[*Dict](state)
			if !ok && state != None {
				return nil, TypeError.Errorf("state is not a dictionary")
			} else if !ok {
				return None, nil
			}
			_, err := EachItem(t, dict, func(key, value Value) error {
				name, err := AttrName(key)
				if err != nil {
					return err
				}
				return StoreAttr(t, e, name, value)
			})
			return Done(err)
		}),
		"add_note": Method1(addNote),
		"with_traceback": Method1(func(t *Thread, e *Exception, traceback Value) (Value, error) {
			return e, SetAttr(t, e, "__traceback__", traceback)
		}),
		"args":          Accessor(func(_ *Thread, e *Exception) (Value, error) { return e.Args, nil }, setArgs).Permanent(),
		"__traceback__": checkedLink(Field(func(e *Exception) *Value { return &e.Traceback }, true), "__traceback__"),
		"__context__":   checkedLink(Field(func(e *Exception) **Exception { return &e.Context }, true), "context"),
		"__cause__":     checkedLink(causeAttribute(), "cause"),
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
	return constructException(t, class, CopyTuple(given...)), nil
}

// initializer makes an __init__ that accepts these details as keywords.
func initializer(keywords ...string) *Builtin {
	return Method(func(t *Thread, e *Exception, args Args) (Value, error) {
		t.Write(e)
		for _, name := range keywords {
			e.setDetail(name, nil)
		}
		for i, name := range args.Names {
			if len(keywords) == 0 {
				return nil, TypeError.Errorf("%s() takes no keyword arguments", e.class.Name)
			} else if !slices.Contains(keywords, name) {
				return nil, TypeError.Errorf("%s() got an unexpected keyword argument '%s'", e.class.Name, name)
			}
			e.setDetail(name, args.Keywords()[i])
		}
		if !slices.Equal(e.Args.Items, args.Positional()) { // __new__ has usually seen to it
			e.Args = CopyTuple(args.Positional()...)
		}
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
		if e.Detail("filename") != None {
			e.Args = NewTuple(given[:2]...)
		}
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
		if e.findDetail(name) == nil && uint(position) < uint(len(e.Args.Items)) {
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

// checkedLink refuses a wrong value for an exception's traceback, cause or context.
func checkedLink(field *GetSet, name string) *GetSet {
	return Accessor(field.get, func(t *Thread, self, v Value) error {
		switch {
		case v == None:
		case name == "__traceback__" && v.Type().FullName(t) != "traceback":
			return TypeError.Errorf("__traceback__ must be a traceback or None")
		case name != "__traceback__" && !HasType(v, BaseException):
			return TypeError.Errorf("exception %s must be None or derive from BaseException", name)
		}
		return field.set(t, self, v)
	}).Permanent()
}

// reduce keeps the details that are not among the arguments: an OSError's files, and the name that was not found.
func (e *Exception) reduce(t *Thread) Value {
	args, state := e.Args, e.Dict().Copy(t)
	if e.class.IsSubtype(OSError) && e.Detail("filename") != None && len(args.Items) == 2 {
		args = NewTuple(args.Items[0], args.Items[1], e.Detail("filename"), None, e.Detail("filename2"))
	}
	for _, name := range []string{"name", "path"} {
		if detail := e.Detail(name); detail != None {
			state.SetStr(t, name, detail)
		}
	}
	if state.Len(t) == 0 {
		return NewTuple(e.class, args)
	}
	return NewTuple(e.class, args, state)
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
	existing := e.Dict().GetStr(t, "__notes__")
	notes, ok := As[*List](existing)
	if !ok && existing != nil {
		return nil, TypeError.Errorf("Cannot add note: __notes__ is not a list")
	} else if !ok {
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
	detail := func(name string, position int) Value { return cmp.Or(e.findDetail(name), e.Args.Items[position]) }
	start, _ := AsInt(detail("start", 2))
	end, _ := AsInt(detail("end", 3))
	var what string
	switch subject := detail("object", 1).(type) {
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
