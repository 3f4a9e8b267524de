package builtin

import (
	"cmp"
	"errors"

	"github.com/magneto/magneto/internal/python/codec"
	"github.com/magneto/magneto/internal/python/object"
)

// LookupCodec finds an encoding. An empty name means UTF-8.
func LookupCodec(name string) (*codec.Codec, error) {
	if name == "" || name == "utf-8" {
		return codec.UTF8(), nil
	}
	found, ok := codec.Lookup(name)
	if !ok {
		return nil, object.LookupError.Errorf("unknown encoding: %s", name)
	}
	return found, nil
}

// CodecError raises the error, if any, that a codec returned for a subject: a str to encode or bytes to decode.
func CodecError(t *object.Thread, err error, subject object.Value) error {
	fault, ok := errors.AsType[*codec.Error](err)
	if !ok {
		if err != nil {
			return object.LookupError.Errorf("%v", err)
		}
		return nil
	}
	class := object.UnicodeDecodeError
	if subject.Type() == object.StrType {
		class = object.UnicodeEncodeError
	}
	raised, err := object.Call(t, class, object.NewStr(fault.Encoding), subject,
		object.Int(fault.Start), object.Int(fault.End), object.NewStr(fault.Reason))
	if exception, ok := raised.(*object.Exception); ok {
		return exception
	}
	return err
}

func encode(t *thread, s, encoding, handler string) (string, error) {
	c, err := LookupCodec(encoding)
	if err != nil {
		data, err := transcode[object.Bytes](t, "encode", object.NewStr(s), encoding, handler)
		return string(data), err
	}
	data, err := c.Encode(s, cmp.Or(handler, "strict"))
	return data, CodecError(t, err, object.NewStr(s))
}

func decode(t *thread, data, encoding, handler string) (string, error) {
	c, err := LookupCodec(encoding)
	if err != nil {
		return transcodeToText(t, data, encoding, handler)
	}
	s, err := c.Decode(data, cmp.Or(handler, "strict"))
	return s, CodecError(t, err, object.Bytes(data))
}

// transcode uses an encoding that is written in Python, which the codecs module knows or a program has registered.
func transcode[T value](t *thread, method string, subject value, encoding, handler string) (result T, err error) {
	function, err := t.ImportFrom("codecs", method)
	if err != nil {
		return result, err
	}
	converted, err := object.Call(t, function, subject, object.NewStr(encoding), object.NewStr(cmp.Or(handler, "strict")))
	result, ok := object.As[T](converted)
	if !ok && err == nil {
		err = object.TypeError.Errorf("'%s' is not a text encoding; use codecs.%s() for other codecs", encoding, method)
	}
	return result, err
}

func transcodeToText(t *thread, data, encoding, handler string) (string, error) {
	s, err := transcode[*object.Str](t, "decode", object.Bytes(data), encoding, handler)
	if err != nil {
		return "", err
	}
	return s.String(), nil
}

func encodeMethod(t *thread, s string, args object.Args) (value, error) {
	var encoding, handler string
	if err := args.Unpack(t, "encode(encoding?, errors?)", &encoding, &handler); err != nil {
		return nil, err
	}
	data, err := encode(t, s, encoding, handler)
	return object.Result(object.Bytes(data), err)
}

func decodeMethod(t *thread, data string, args object.Args) (value, error) {
	var encoding, handler string
	if err := args.Unpack(t, "decode(encoding?, errors?)", &encoding, &handler); err != nil {
		return nil, err
	}
	return object.Text(decode(t, data, encoding, handler))
}
