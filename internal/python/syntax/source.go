package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/ianaindex"
)

// Limits on what is parsed. Source beyond them gets a SyntaxError.
const (
	MaxSourceBytes = 32 << 20
	MaxDepth       = 3000 // of the syntax tree
	maxBrackets    = 200
	maxIndents     = 100
	maxIntDigits   = 4300
)

const byteOrderMark = "\xef\xbb\xbf"

// File is source text, with its name.
type File struct {
	Name string
	Text string
}

// ErrorAt returns a SyntaxError about a span of the file.
func (f File) ErrorAt(at Span, format string, args ...any) *Error {
	text := f.line(at.Line)
	return &Error{
		Kind: SyntaxError, Msg: fmt.Sprintf(format, args...), Filename: f.Name, Text: text,
		Line: int(at.Line), Offset: characterOffset(text, at.Col),
		EndLine: int(at.EndLine), EndOffset: characterOffset(f.line(at.EndLine), at.EndCol),
	}
}

func (f File) line(number int32) string {
	for line := range strings.Lines(f.Text) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}

func characterOffset(line string, col int32) int {
	inside := min(int(col), len(line))
	return utf8.RuneCountInString(line[:inside]) + int(col) - inside + 1
}

func (f File) errorAtOffset(offset int, format string, args ...any) *Error {
	line := int32(strings.Count(f.Text[:offset], "\n") + 1)
	col := int32(offset - strings.LastIndexByte(f.Text[:offset], '\n') - 1)
	return f.ErrorAt(Span{line, col, line, col + 1}, format, args...)
}

// NewFile wraps decoded text, and turns every line ending into a line feed.
func NewFile(name, text string) File {
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return File{name, strings.TrimPrefix(text, byteOrderMark)}
}

func (f File) check() error {
	if len(f.Text) > MaxSourceBytes {
		message := fmt.Sprintf("source is larger than the limit of %d MiB", MaxSourceBytes>>20)
		return &Error{Kind: SyntaxError, Msg: message, Filename: f.Name, Line: 1, EndLine: 1}
	}
	if i := strings.IndexByte(f.Text, 0); i >= 0 {
		err := f.errorAtOffset(i, "source code cannot contain null bytes")
		err.Text = ""
		return err
	}
	return nil
}

// Decode turns the bytes of a source file into UTF-8 text whose lines end in line feeds.
// It follows a byte order mark or a coding declaration.
func Decode(filename string, src []byte) (string, error) {
	raw := string(src)
	if strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff") {
		return "", File{Name: filename}.errorAtOffset(0, "source is encoded as UTF-16; save it as UTF-8")
	}
	file := NewFile(filename, raw)
	if err := file.check(); err != nil {
		return "", err
	}

	name := declaredEncoding(file.Text)
	canonical := canonicalEncoding(name)
	if canonical == "utf-8" {
		return file.Text, file.checkUTF8()
	}
	if strings.HasPrefix(raw, byteOrderMark) {
		return "", file.errorAtOffset(0, "encoding problem: %s with BOM", canonical)
	}
	encoding, err := ianaindex.IANA.Encoding(canonical)
	if err != nil || encoding == nil {
		return "", file.errorAtOffset(0, "unknown encoding: %s", name)
	}
	text, err := encoding.NewDecoder().String(file.Text)
	if err != nil || strings.ContainsRune(text, utf8.RuneError) {
		return "", file.errorAtOffset(0, "encoding problem: %s", name)
	}
	return text, nil
}

func (f File) checkUTF8() error {
	if utf8.ValidString(f.Text) {
		return nil
	}
	offset := len(f.Text)
	for i, r := range f.Text {
		if r == utf8.RuneError && !strings.HasPrefix(f.Text[i:], string(utf8.RuneError)) {
			offset = i
			break
		}
	}
	err := f.errorAtOffset(offset, "Non-UTF-8 code starting with '\\x%02x' in file %s on line %d, "+
		"but no encoding declared; see https://peps.python.org/pep-0263/ for details",
		f.Text[offset], f.Name, strings.Count(f.Text[:offset], "\n")+1)
	err.Text = strings.ToValidUTF8(err.Text, string(utf8.RuneError))
	return err
}

// declaredEncoding finds "coding: name" in a comment on one of the first two lines.
func declaredEncoding(text string) string {
	for range 2 {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		line = strings.TrimLeft(line, " \t\f")
		if line != "" && line[0] != '#' {
			break
		}
		for _, marker := range []string{"coding:", "coding="} {
			_, rest, _ := strings.Cut(line, marker)
			rest = strings.TrimLeft(rest, " \t")
			end := 0
			for end < len(rest) && (isASCIIWord(rest[end]) || rest[end] == '-' || rest[end] == '.') {
				end++
			}
			if end > 0 {
				return rest[:end]
			}
		}
	}
	return "utf-8"
}

// encodingPrefixes maps Python's spellings to registered names. The first that matches wins.
var encodingPrefixes = [][2]string{
	{"iso8859-", "iso-8859-"}, {"latin-9", "iso-8859-15"}, {"latin-1", "iso-8859-1"}, {"latin-", "latin"},
	{"cp125", "windows-125"}, {"shift-jis", "shift_jis"}, {"sjis", "shift_jis"}, {"cp932", "shift_jis"},
	{"cp949", "euc-kr"}, {"gb2312", "gbk"}, {"ascii", "us-ascii"}, {"mac-roman", "macintosh"},
}

func canonicalEncoding(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	if name == "utf8" || strings.HasPrefix(name, "utf-8") {
		return "utf-8"
	}
	for _, prefix := range encodingPrefixes {
		if rest, ok := strings.CutPrefix(name, prefix[0]); ok {
			return prefix[1] + rest
		}
	}
	return name
}
