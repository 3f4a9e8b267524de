package pretrained

import (
	"iter"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/tokenize"
)

// encoding has the tokens under a tokenizers.Encoding, and makes each of its lists when that is asked for.
type encoding struct {
	tokens   []tokenize.Token
	overflow iter.Seq[[]tokenize.Token]
}

var encodingType = object.NewType("tokenizers._native.Tokens", object.ObjectType).Final()

func (*encoding) Type() *object.Type { return encodingType }

func column[V object.Value](of func(tokenize.Token) V) *object.Builtin {
	return object.Method0(func(t *object.Thread, e *encoding) (object.Value, error) {
		return object.ListOf(t, e.tokens, of), nil
	})
}

func bit(set bool) object.Int {
	if set {
		return 1
	}
	return 0
}

func optional(index int) object.Value {
	if index == tokenize.None {
		return object.None
	}
	return object.Int(index)
}

func overflowing(t *object.Thread, e *encoding) (object.Value, error) {
	var windows []object.Value
	for tokens := range e.overflow {
		if err := t.Poll(); err != nil {
			return nil, err
		}
		windows = append(windows, &encoding{tokens, func(func([]tokenize.Token) bool) {}})
	}
	return object.NewList(t, windows), nil
}

func init() {
	type token = tokenize.Token
	encodingType.Define(object.Members{
		"ids":                 column(func(t token) object.Int { return object.Int(t.ID) }),
		"type_ids":            column(func(t token) object.Int { return object.Int(t.TypeID) }),
		"tokens":              column(func(t token) *object.Str { return object.NewStr(t.Text) }),
		"attention_mask":      column(func(t token) object.Int { return bit(!t.Padding) }),
		"special_tokens_mask": column(func(t token) object.Int { return bit(t.Special) }),
		"word_ids":            column(func(t token) object.Value { return optional(t.Word) }),
		"sequence_ids":        column(func(t token) object.Value { return optional(t.Sequence) }),
		"offsets": column(func(t token) *object.Tuple {
			return object.NewTuple(object.Int(t.Start), object.Int(t.End))
		}),
		"length":      object.Query(func(e *encoding) object.Int { return object.Int(len(e.tokens)) }),
		"overflowing": object.Method0(overflowing),
	})
}
