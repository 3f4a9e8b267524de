package pretrained

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/python/object"
	"github.com/magneto/magneto/internal/tokenize"
)

// TokenizersModule is tokenizers._native. Settings and added tokens cross as JSON, in tokenizer.json's form.
var TokenizersModule = &object.ModuleDef{Name: "tokenizers._native", Members: object.Members{
	"Core": coreType, "Stream": streamType, "MAX_FILE_BYTES": object.Int(tokenize.MaxFileBytes),
}}

// core is a tokenizer that never changes.
type core struct{ *tokenize.Tokenizer }

var coreType = object.NewType("tokenizers._native.Core", object.ObjectType).Final()

func (*core) Type() *object.Type { return coreType }

func explain(prefix string, err error) error {
	if _, isPython := errors.AsType[*object.Exception](err); err == nil || isPython {
		return err
	} else if errors.Is(err, errors.ErrUnsupported) {
		return object.NotImplementedError.Errorf("%s%v", prefix, err)
	}
	return object.ValueError.Errorf("%s%v", prefix, err)
}

func newCore(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
	var data []byte
	var label string
	if err := args.Unpack(t, "Core(data, label)", &data, &label); err != nil {
		return nil, err
	}
	parsed, err := tokenize.Parse(data)
	return object.Result(&core{parsed}, explain("cannot load "+label+": ", err))
}

// settings are the parts of the file that a program may change.
type settings struct {
	Truncation  *tokenize.Truncation  `json:"truncation"`
	Padding     *tokenize.Padding     `json:"padding"`
	AddedTokens []tokenize.AddedToken `json:"added_tokens"`
}

func getSettings(_ *object.Thread, c *core) (object.Value, error) {
	added := append([]tokenize.AddedToken{}, c.AddedTokens()...)
	data, err := json.Marshal(settings{c.Defaults.Truncation, c.Defaults.Padding, added})
	return object.Text(string(data), err)
}

// withSettings gives a new core, and how many added tokens are new to it.
func withSettings(t *object.Thread, c *core, args object.Args) (object.Value, error) {
	var text string
	var wanted settings
	if err := args.Unpack(t, "changed(settings)", &text); err != nil {
		return nil, err
	} else if err := json.Unmarshal([]byte(text), &wanted); err != nil {
		return nil, object.TypeError.Errorf("%v", err)
	}

	changed, count, err := c.WithTokens(wanted.AddedTokens)
	if err == nil {
		changed.Defaults = tokenize.Options{Truncation: wanted.Truncation, Padding: wanted.Padding}
		err = changed.Defaults.Check()
	}
	return object.Result(object.NewTuple(&core{changed}, object.Int(count)), explain("", err))
}

// batch receives an iterable of inputs, each one or two lists of str.
type batch []tokenize.Input

func (b *batch) Unpack(t *object.Thread, v object.Value) error {
	return object.Each(t, v, func(texts object.Value) error {
		var input tokenize.Input
		err := object.Each(t, texts, func(text object.Value) error {
			var parts stringList
			err := parts.Unpack(t, text)
			if slices.ContainsFunc(parts, func(part string) bool { return !utf8.ValidString(part) }) {
				return object.TypeError.Errorf("TextInputSequence must be str, without lone surrogates")
			}
			input.Texts = append(input.Texts, parts)
			return err
		})
		if err == nil && len(input.Texts) != 1 && len(input.Texts) != 2 {
			return object.TypeError.Errorf("an input must be one text or a pair")
		}
		*b = append(*b, input)
		return err
	})
}

func encode(t *object.Thread, c *core, args object.Args) (object.Value, error) {
	var inputs batch
	var split bool
	options := c.Defaults
	options.InCharacters = true
	err := args.Unpack(t, "encode(inputs, split, no_special, plain_special)",
		&inputs, &split, &options.NoSpecial, &options.PlainSpecial)
	if err != nil {
		return nil, err
	}
	for i := range inputs {
		inputs[i].Split = split
	}

	var encodings []*tokenize.Encoding
	t.Unlocked(func() { encodings, err = c.Encode(inputs, options, t.Context.Err) })
	wrap := func(e *tokenize.Encoding) *encoding { return &encoding{e.Tokens, e.Overflow()} }
	return object.Result(object.ListOf(t, encodings, wrap), cmp.Or(t.Poll(), explain("", err)))
}

// idList receives an iterable of anything that can be an index.
type idList []int

func (ids *idList) Unpack(t *object.Thread, v object.Value) error {
	return object.Each(t, v, func(item object.Value) error {
		var id int
		if err := (object.Args{Values: []object.Value{item}}).Unpack(t, "decode(id)", &id); err != nil {
			return err
		} else if id < 0 {
			return object.OverflowError.Errorf("a token id cannot be negative, as %d is", id)
		}
		*ids = append(*ids, id)
		return nil
	})
}

func decode(t *object.Thread, c *core, args object.Args) (object.Value, error) {
	var ids idList
	var skipSpecial bool
	if err := args.Unpack(t, "decode(ids, skip_special_tokens)", &ids, &skipSpecial); err != nil {
		return nil, err
	}
	return object.NewStr(c.Decode(ids, skipSpecial)), nil
}

// lookUp makes a method of one argument, whose result is None where there is no answer.
func lookUp[K any](signature string, find func(t *object.Thread, c *core, key K) (object.Value, bool)) *object.Builtin {
	return object.Method(func(t *object.Thread, c *core, args object.Args) (object.Value, error) {
		var key K
		if err := args.Unpack(t, signature, &key); err != nil {
			return nil, err
		} else if found, ok := find(t, c, key); ok {
			return found, nil
		}
		return object.None, nil
	})
}

func vocabulary(t *object.Thread, c *core, withAdded bool) (object.Value, bool) {
	ids, dict := c.Vocabulary(withAdded), object.NewDict(t)
	for _, token := range slices.SortedFunc(maps.Keys(ids), func(a, b string) int { return ids[a] - ids[b] }) {
		dict.Store(t, object.NewStr(token), object.Int(ids[token]))
	}
	return dict, true
}

// stream is the state of decoders.DecodeStream.
type stream struct{ tokenize.Stream }

var streamType = object.NewType("tokenizers._native.Stream", object.ObjectType).Final()

func (*stream) Type() *object.Type { return streamType }

func init() {
	coreType.Define(object.Members{
		"__new__":  object.Constructor(newCore),
		"settings": object.Method0(getSettings),
		"changed":  object.Method(withSettings),
		"encode":   object.Method(encode),
		"decode":   object.Method(decode),
		"id": lookUp("token_to_id(token)", func(_ *object.Thread, c *core, token string) (object.Value, bool) {
			id, ok := c.ID(token)
			return object.Int(id), ok
		}),
		"token": lookUp("id_to_token(id)", func(_ *object.Thread, c *core, id int) (object.Value, bool) {
			token, ok := c.Token(id)
			return object.NewStr(token), ok
		}),
		"vocabulary": lookUp("get_vocab(with_added_tokens)", vocabulary),
		"size": lookUp("get_vocab_size(with_added_tokens)",
			func(_ *object.Thread, c *core, all bool) (object.Value, bool) {
				return object.Int(c.Size(all)), true
			}),
		"special_counts": object.Query(func(c *core) *object.Tuple {
			return object.NewTuple(object.Int(c.SpecialCount(1)), object.Int(c.SpecialCount(2)))
		}),
	})
	streamType.Define(object.Members{
		"__new__": object.Constructor(func(t *object.Thread, _ *object.Type, args object.Args) (object.Value, error) {
			s := &stream{}
			return object.Result(s, args.Unpack(t, "Stream(skip_special_tokens)", &s.SkipSpecial))
		}),
		"add": object.Method(func(t *object.Thread, s *stream, args object.Args) (object.Value, error) {
			var c *core
			var ids idList
			if err := args.Unpack(t, "step(tokenizer, id)", &c, &ids); err != nil {
				return nil, err
			}
			return object.NewStr(s.Add(c.Tokenizer, ids...)), nil
		}),
	})
}
