package stdlib

import (
	"encoding/base32"
	"encoding/base64"
	"html"

	"github.com/magneto/magneto/internal/python/builtin"
	"github.com/magneto/magneto/internal/python/object"
)

// transcodingModule is the native half of base64, binascii, codecs and html.
var transcodingModule = &object.ModuleDef{Name: "_transcoding", Members: object.Pure(members{
	"encode64": radixEncoder(base64.StdEncoding.EncodeToString),
	"decode64": radixDecoder(base64.StdEncoding.DecodeString),
	"encode32": radixEncoder(base32.StdEncoding.EncodeToString),
	"decode32": radixDecoder(base32.StdEncoding.DecodeString),
	"unescape": object.Query(func(s *object.Str) value { return object.NewStr(html.UnescapeString(s.String())) }),
	"codec_name": object.Method0(func(_ *thread, name *object.Str) (value, error) {
		found, err := builtin.LookupCodec(name.String())
		if err != nil {
			return nil, err
		}
		return object.NewStr(found.Name()), nil
	}),
})}

func radixEncoder(encode func([]byte) string) *object.Builtin {
	return object.Func(func(t *thread, args object.Args) (value, error) {
		var data []byte
		err := args.Unpack(t, "encode(data, /)", &data)
		return object.Result(object.Bytes(encode(data)), err)
	})
}

// radixDecoder makes a function that returns None for malformed data.
func radixDecoder(decode func(string) ([]byte, error)) *object.Builtin {
	return object.Query(func(digits object.Bytes) value {
		data, err := decode(string(digits))
		if err != nil {
			return object.None
		}
		return object.Bytes(data)
	})
}
