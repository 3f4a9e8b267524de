package tokenizer

import "github.com/magneto/magneto/internal/tokenize"

// An Option changes how a [Tokenizer] encodes or decodes.
type Option struct{ apply func(*Tokenizer) }

// With gives a tokenizer with other options. It shares the vocabulary, and so costs next to nothing.
func (t *Tokenizer) With(options ...Option) *Tokenizer {
	if t.isEmpty() {
		return t
	}
	changed := *t
	for _, option := range options {
		if option.apply != nil {
			option.apply(&changed)
		}
	}
	return &changed
}

// WithTruncation keeps at most length tokens, special ones included. Of a pair, the longer text is cut first.
// Zero turns truncation off.
func WithTruncation(length int) Option {
	return Option{func(t *Tokenizer) {
		if t.options.Truncation = nil; length != 0 {
			t.options.Truncation = &tokenize.Truncation{MaxLength: length}
		}
	}}
}

// WithPadding pads a batch to its longest text, rounded up to a multiple. Zero turns padding off.
// The token and the side are the file's. If it names none, they are [PAD], <pad> or else id 0, on the right.
func WithPadding(multiple int) Option {
	return Option{func(t *Tokenizer) {
		if t.options.Padding = nil; multiple != 0 {
			padding := usualPadding(t.core)
			padding.Strategy, padding.Multiple = tokenize.PaddedLength{}, multiple
			t.options.Padding = &padding
		}
	}}
}

func usualPadding(core *tokenize.Tokenizer) tokenize.Padding {
	if core.Defaults.Padding != nil {
		return *core.Defaults.Padding
	}
	for _, token := range []string{"[PAD]", "<pad>"} {
		if id, ok := core.ID(token); ok {
			return tokenize.Padding{ID: id, Token: token}
		}
	}
	token, _ := core.Token(0)
	return tokenize.Padding{Token: token}
}

// WithoutSpecialTokens leaves out the tokens that the file puts around a text, such as [CLS] and [SEP].
func WithoutSpecialTokens() Option {
	return Option{func(t *Tokenizer) { t.options.NoSpecial = true }}
}

// WithPlainText encodes the spelling of a special token, such as "<|im_end|>", as ordinary text.
// Use it for text from users, so that they cannot write the tokens that steer a model.
func WithPlainText() Option {
	return Option{func(t *Tokenizer) { t.options.PlainSpecial = true }}
}

// WithSpecialTokensDecoded keeps special tokens in decoded text.
func WithSpecialTokensDecoded() Option {
	return Option{func(t *Tokenizer) { t.keepSpecial = true }}
}
