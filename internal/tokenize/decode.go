package tokenize

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// ID finds a token, added or not.
func (t *Tokenizer) ID(token string) (int, bool) {
	if id, ok := t.added.ids[token]; ok {
		return id, true
	}
	id, ok := t.vocabulary.ids[token]
	return int(id), ok
}

// Token gives the token that has an id.
func (t *Tokenizer) Token(id int) (string, bool) {
	if spelling, ok := t.added.spellings[id]; ok {
		return spelling, true
	} else if id < 0 || id >= len(t.vocabulary.tokens) {
		return "", false
	}
	return t.vocabulary.tokens[id], t.vocabulary.tokens[id] != ""
}

// Vocabulary gives the id of every token.
func (t *Tokenizer) Vocabulary(withAdded bool) map[string]int {
	ids := make(map[string]int, len(t.vocabulary.ids))
	for token, id := range t.vocabulary.ids {
		ids[token] = int(id)
	}
	if withAdded {
		maps.Copy(ids, t.added.ids)
	}
	return ids
}

// Size counts the tokens.
func (t *Tokenizer) Size(withAdded bool) int {
	size := len(t.vocabulary.ids)
	for token := range t.added.ids {
		if _, ok := t.vocabulary.ids[token]; withAdded && !ok {
			size++
		}
	}
	return size
}

// decoder is a step from tokens towards parts of a text.
type decoder func(tokens []string) []string

func compileDecoder(s *stage) ([]decoder, error) {
	switch s.Type {
	case "Sequence":
		return compileAll(s.Decoders, compileDecoder)
	case "ByteLevel":
		return []decoder{decodeBytes}, nil
	case "WordPiece":
		return []decoder{decodeWordPieces(s.Prefix, s.Cleanup)}, nil
	case "BPEDecoder":
		return []decoder{decodeSuffixes(s.Suffix)}, nil
	}
	return nil, s.unsupported("decoder")
}

func joinWithSpaces(tokens []string) []string { return []string{strings.Join(tokens, " ")} }

// cleanups take back the spaces that splitting English at punctuation leaves.
var cleanups = [][2]string{
	{" .", "."}, {" ?", "?"}, {" !", "!"}, {" ,", ","}, {" ' ", "'"}, {" n't", "n't"}, {" 'm", "'m"},
	{" do not", " don't"}, {" 's", "'s"}, {" 've", "'ve"}, {" 're", "'re"},
}

func decodeWordPieces(prefix string, clean bool) decoder {
	return func(tokens []string) []string {
		for i, token := range tokens {
			if rest, continues := strings.CutPrefix(token, prefix); i > 0 && continues {
				tokens[i] = rest
			} else if i > 0 {
				tokens[i] = " " + token
			}
			for j := 0; clean && j < len(cleanups); j++ {
				tokens[i] = strings.ReplaceAll(tokens[i], cleanups[j][0], cleanups[j][1])
			}
		}
		return tokens
	}
}

func decodeSuffixes(suffix string) decoder {
	return func(tokens []string) []string {
		for i, token := range tokens {
			if i == len(tokens)-1 {
				tokens[i] = strings.ReplaceAll(token, suffix, "")
			} else {
				tokens[i] = strings.ReplaceAll(token, suffix, " ")
			}
		}
		return tokens
	}
}

// Decode gives the text of ids. It leaves out those that no token has, as a model's padded output layer can give.
func (t *Tokenizer) Decode(ids []int, skipSpecial bool) string {
	tokens := make([]string, 0, len(ids))
	for _, id := range ids {
		added := t.added.byID[id]
		if token, ok := t.Token(id); ok && (!skipSpecial || added == nil || !added.Special) {
			tokens = append(tokens, token)
		}
	}
	for _, decode := range t.decoders {
		tokens = decode(tokens)
	}
	return strings.Join(tokens, "")
}

// Stream decodes ids as they come. A token's text depends on the one before, and a character may span several.
type Stream struct {
	SkipSpecial bool
	// ids starts with those whose text was given last, as context. The first given of them decode to context.
	ids     []int
	given   int
	context string
}

// Add gives the text that ids complete, which may be none.
func (s *Stream) Add(t *Tokenizer, ids ...int) string {
	s.ids = append(s.ids, ids...)
	decoded := t.Decode(s.ids, s.SkipSpecial)
	if strings.HasSuffix(decoded, string(utf8.RuneError)) {
		return s.release(t, decoded)
	}
	return s.advance(t, decoded)
}

// release gives most of a long run of U+FFFD, so that each id does not decode all of it again.
// Only the last three can still turn into a character.
func (s *Stream) release(t *Tokenizer, decoded string) string {
	const patience, kept, unsettled = 64, 16, "\uFFFD\uFFFD\uFFFD"
	if len(s.ids) < patience {
		return ""
	}
	recent := s.ids[len(s.ids)-kept:]
	settled, inRun := strings.CutSuffix(decoded, unsettled)
	context, holdsRun := strings.CutSuffix(t.Decode(recent, s.SkipSpecial), unsettled)
	if !inRun || !holdsRun || len(settled) < len(s.context) {
		return ""
	}
	fresh := settled[len(s.context):]
	s.ids, s.given, s.context = slices.Clone(recent), 0, context
	return fresh
}

// Flush gives what was held back for the rest of a character.
func (s *Stream) Flush(t *Tokenizer) string { return s.advance(t, t.Decode(s.ids, s.SkipSpecial)) }

func (s *Stream) advance(t *Tokenizer, decoded string) string {
	if len(decoded) <= len(s.context) {
		return ""
	}
	fresh := decoded[len(s.context):]
	s.ids = slices.Delete(s.ids, 0, s.given)
	s.given, s.context = len(s.ids), t.Decode(s.ids, s.SkipSpecial)
	return fresh
}
