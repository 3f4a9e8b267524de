package object

import (
	"sync/atomic"
	"unicode/utf8"

	"github.com/magneto/magneto/internal/python/text"
)

// Str is a Python str. Its text is UTF-8 in which lone surrogates are allowed: decode it with
// [text.Decode], and build it with [text.Append]. Its caches are atomic because runtimes share strings.
type Str struct {
	text    string
	length  int
	hash    atomic.Int64
	offsets atomic.Pointer[[]int] // where each code point starts, once non-ASCII text is indexed
}

var asciiStrs = func() (table [utf8.RuneSelf]Str) {
	for i := range table {
		table[i].text, table[i].length = string(rune(i)), 1
	}
	return
}()

// NewStr returns a str with this text.
func NewStr(s string) *Str {
	if len(s) == 1 && s[0] < utf8.RuneSelf {
		return &asciiStrs[s[0]]
	}
	return &Str{text: s, length: text.Unicode.Len(s)}
}

// NewStrs returns a str for each text. They share one allocation, as pieces of one text share its bytes.
func NewStrs(texts []string) []Value {
	strs, values := make([]Str, len(texts)), make([]Value, len(texts))
	for i, s := range texts {
		strs[i].text, strs[i].length, values[i] = s, text.Unicode.Len(s), &strs[i]
	}
	return values
}

// Type is str.
func (*Str) Type() *Type { return StrType }

// String returns the text.
func (s *Str) String() string { return s.text }

// Len counts code points.
func (s *Str) Len() int { return s.length }

// IsASCII reports whether byte offsets and indexes agree.
func (s *Str) IsASCII() bool { return s.length == len(s.text) }

// Offset returns the byte offset of the code point at index i, which may be Len.
func (s *Str) Offset(i int) int {
	if s.IsASCII() {
		return i
	}
	offsets := s.offsets.Load()
	if offsets == nil {
		starts := make([]int, 0, s.length+1)
		for at := range len(s.text) {
			if utf8.RuneStart(s.text[at]) {
				starts = append(starts, at)
			}
		}
		starts = append(starts, len(s.text))
		offsets = &starts
		s.offsets.Store(offsets)
	}
	return (*offsets)[i]
}

// At returns the code point at index i.
func (s *Str) At(i int) rune {
	r, _ := text.Decode(s.text[s.Offset(i):])
	return r
}

// Slice returns the code points from start up to stop.
func (s *Str) Slice(start, stop int) *Str {
	if s.IsASCII() && stop-start == 1 {
		return &asciiStrs[s.text[start]]
	}
	return &Str{text: s.text[s.Offset(start):s.Offset(stop)], length: stop - start}
}

// Concat returns s + other.
func (s *Str) Concat(other *Str) *Str {
	return &Str{text: s.text + other.text, length: s.length + other.length}
}

// Hash is hash(s).
func (s *Str) Hash() int64 {
	if hash := s.hash.Load(); hash != 0 {
		return hash
	}
	return s.computeHash()
}

func (s *Str) computeHash() int64 {
	hash := hashText(s.text)
	s.hash.Store(hash)
	return hash
}

// Bytes is a Python bytes.
type Bytes string

// Type is bytes.
func (Bytes) Type() *Type { return BytesType }

// Buffer returns a copy of the bytes.
func (b Bytes) Buffer(*Thread) []byte { return []byte(b) }
