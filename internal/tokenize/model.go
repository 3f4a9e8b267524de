package tokenize

import (
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"
)

// model cuts a word into the tokens of its vocabulary.
type model interface {
	appendTokens(tokens []Token, word text, scratch *scratch) ([]Token, error)
}

// scratch is memory that a model reuses from word to word.
type scratch struct {
	key        []byte
	symbols    []symbol
	candidates candidates
}

type modelFields struct {
	Type    string            `json:"type"`
	Vocab   map[string]uint32 `json:"vocab"`
	Merges  []any             `json:"merges"`
	Unknown *string           `json:"unk_token"`
	Prefix  string            `json:"continuing_subword_prefix"`
	Suffix  string            `json:"end_of_word_suffix"`

	MaxWordLength *int    `json:"max_input_chars_per_word"`
	Dropout       float64 `json:"dropout"`
	FuseUnknown   bool    `json:"fuse_unk"`
	ByteFallback  bool    `json:"byte_fallback"`
	IgnoreMerges  bool    `json:"ignore_merges"`
	UnknownID     *int    `json:"unk_id"`
}

// kind is the model's type, which older files leave to be told from its fields.
func (m *modelFields) kind() string {
	switch {
	case m.Type != "":
		return m.Type
	case m.Merges != nil:
		return "BPE"
	case m.MaxWordLength != nil:
		return "WordPiece"
	case m.UnknownID != nil:
		return "Unigram"
	}
	return "WordLevel"
}

// vocabulary is a model's tokens, without the added ones.
type vocabulary struct {
	ids map[string]uint32
	// tokens is indexed by id, and is empty for an id that is not used.
	tokens []string
}

func newVocabulary(ids map[string]uint32) (vocabulary, error) {
	const maxUnused = 1 << 20
	if ids == nil {
		return vocabulary{}, errors.New("the file is not valid: its model has no vocab")
	}
	tokens := make([]string, len(ids))
	for token, id := range ids {
		if int64(id) >= int64(len(ids))+maxUnused {
			return vocabulary{}, fmt.Errorf("the id %d of %q is too far past the vocabulary's %d tokens",
				id, token, len(ids))
		} else if int(id) >= len(tokens) {
			tokens = append(tokens, make([]string, int(id)+1-len(tokens))...)
		}
		tokens[id] = max(tokens[id], token) // the same choice in every run, if two have one id
	}
	return vocabulary{ids, tokens}, nil
}

// token gives the token that stands for a part of a word.
func (v vocabulary) token(id uint32, part text) Token {
	return Token{ID: int(id), Text: v.tokens[id], Start: int(part[0].start), End: int(part[len(part)-1].end)}
}

func (v vocabulary) unknownID(token string) (uint32, error) {
	id, ok := v.ids[token]
	if !ok {
		return 0, fmt.Errorf("the text needs the unknown token %q, which the vocabulary lacks", token)
	}
	return id, nil
}

func compileModel(m *modelFields) (model, vocabulary, error) {
	v, err := newVocabulary(m.Vocab)
	if err != nil {
		return nil, v, err
	}
	if m.kind() == "BPE" {
		compiled, err := newBPE(m, v)
		return compiled, v, err
	}
	return &wordPiece{v, *cmp.Or(m.Unknown, new("[UNK]")), m.Prefix, *cmp.Or(m.MaxWordLength, new(100))}, v, nil
}

// wordPiece takes the longest token again and again.
type wordPiece struct {
	vocabulary
	unknown, prefix string
	maxWordLength   int
}

func (m *wordPiece) appendTokens(tokens []Token, word text, s *scratch) ([]Token, error) {
	before := len(tokens)
	for rest, prefix := word, ""; len(word) <= m.maxWordLength; prefix = m.prefix {
		id, length := m.longest(prefix, rest, s)
		if length == 0 {
			break
		}
		tokens = append(tokens, m.token(id, rest[:length]))
		if rest = rest[length:]; len(rest) == 0 {
			return tokens, nil
		}
	}

	id, err := m.unknownID(m.unknown)
	if err != nil {
		return nil, err
	}
	return append(tokens[:before], m.token(id, word)), nil
}

// longest finds the longest token that is prefix and the start of t.
func (m *wordPiece) longest(prefix string, t text, s *scratch) (id uint32, length int) {
	s.key = t.appendTo(append(s.key[:0], prefix...))
	key := s.key
	for length = len(t); length > 0; length-- {
		if id, ok := m.ids[string(key)]; ok {
			return id, length
		}
		key = key[:len(key)-utf8.RuneLen(t[length-1].r)]
	}
	return 0, 0
}
