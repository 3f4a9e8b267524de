package tokenizer_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/magneto/magneto/tokenizer"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func read(name string) []byte { return must(os.ReadFile("testdata/" + name + ".json")) }

// changed gives a file with other stages.
func changed(name string, changes []byte) []byte {
	var file, stages map[string]json.RawMessage
	check(errors.Join(json.Unmarshal(read(name), &file), json.Unmarshal(changes, &stages)))
	maps.Copy(file, stages)
	return must(json.MarshalIndent(file, "", " "))
}

// reference is what tokenizers 0.23 gave, with offsets in bytes.
type reference struct {
	File, Text, Decoded string
	Changes             json.RawMessage
	IDs                 []int64
	Offsets             [][2]int
}

func references() (cases []reference) {
	check(json.Unmarshal(read("cases"), &cases))
	return cases
}

func TestAgainstReference(t *testing.T) {
	for _, want := range references() {
		tok := must(tokenizer.Parse(changed(want.File, want.Changes)))
		got := must(tok.Encode(want.Text))
		if !slices.Equal(got.IDs, want.IDs) || !slices.Equal(got.Offsets, want.Offsets) ||
			tok.Decode(got.IDs) != want.Decoded {
			t.Errorf("%q with %s:\n got %v %v %q\nwant %v %v %q", want.Text, want.Changes,
				got.IDs, got.Offsets, tok.Decode(got.IDs), want.IDs, want.Offsets, want.Decoded)
		}
	}
}

func TestFilesAsSaved(t *testing.T) {
	clean := string(changed("bpe", []byte("{}")))
	want := must(must(tokenizer.Parse([]byte(clean))).Encode("the café")).IDs
	wide := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean))
	for _, saved := range []string{"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), wide} {
		if got := must(must(tokenizer.Parse([]byte(saved))).Encode("the café")).IDs; !slices.Equal(got, want) {
			t.Errorf("%.9q gives %v, want %v", saved, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	stage := func(changes string) string { return string(changed("bpe", []byte(changes))) }
	for file, want := range map[string]string{
		" ":                                 "empty",
		string(read("bpe")[:999]):           "truncated",
		"version https://git-lfs":           "Git LFS pointer",
		"\n<html></html>":                   "not JSON: line 2",
		`{"hidden_size": 384}`:              "not a tokenizer.json",
		`{"model":{"unk_id":0,"vocab":[]}}`: `"Unigram" is not implemented`,
		`{"model":{"type":"BPE","vocab":{"a":-1}}}`:                  "model.vocab",
		`{"model":{"type":"BPE","vocab":{"a":4000000000}}}`:          "too far past",
		`{"model":{"vocab":{"a":0},"merges":["a b"]}}`:               "merge 1",
		`{"model":{"type":"BPE","vocab":{},"byte_fallback":true}}`:   "byte_fallback",
		stage(`{"pre_tokenizer":{"type":"Metaspace"}}`):              `pre-tokenizer "Metaspace" is not implemented`,
		stage(`{"padding":{"strategy":{"Fixed":9000000000000000}}}`): "padding must be",
	} {
		_, err := tokenizer.Parse([]byte(file))
		if err == nil || !strings.Contains(err.Error(), want) ||
			errors.Is(err, errors.ErrUnsupported) != strings.Contains(err.Error(), "not implemented") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range references() {
		f.Add(changed(seed.File, seed.Changes), seed.Text)
	}
	f.Fuzz(func(t *testing.T, file []byte, text string) {
		tok, err := tokenizer.Parse(file, tokenizer.WithPadding(2))
		if err != nil {
			return
		}
		if encoding, err := tok.EncodePair(text, text); err == nil && !utf8.ValidString(tok.Decode(encoding.IDs)) {
			t.Errorf("%v does not decode to UTF-8", encoding.IDs)
		}
	})
}

// FuzzEncode checks that offsets lie in the text, that streams agree with Decode, and that BPE loses nothing.
func FuzzEncode(f *testing.F) {
	for _, seed := range references() {
		f.Add(seed.Text)
	}
	f.Add("\xff\xe7\x8c" + strings.Repeat("the", 2000))
	f.Add("é" + strings.Repeat("\x84", 5000) + "猫\xff!")
	bpe := must(tokenizer.Parse(read("bpe"), tokenizer.WithSpecialTokensDecoded()))
	wordPiece := must(tokenizer.Parse(read("wordpiece")))

	f.Fuzz(func(t *testing.T, text string) {
		for _, tok := range []*tokenizer.Tokenizer{bpe, wordPiece} {
			encoding, stream := must(tok.Encode(text)), tok.NewStream()
			var streamed strings.Builder
			for i, id := range encoding.IDs {
				if span := encoding.Offsets[i]; span[0] > span[1] || span[1] > len(text) {
					t.Fatalf("token %d has the offsets %v", i, span)
				}
				streamed.WriteString(stream.Add(id))
			}
			decoded := tok.Decode(encoding.IDs)
			if streamed.String()+stream.Flush() != decoded || tok == bpe && decoded != string([]rune(text)) {
				t.Errorf("%q is decoded as %q and streamed as %q", text, decoded, &streamed)
			}
		}
	})
}

// BenchmarkRealFile needs MAGNETO_TOKENIZER, the path of a model's tokenizer.json.
func BenchmarkRealFile(b *testing.B) {
	data, err := os.ReadFile(os.Getenv("MAGNETO_TOKENIZER"))
	if err != nil {
		b.Skip("MAGNETO_TOKENIZER is not set")
	}
	tok := must(tokenizer.Parse(data, tokenizer.WithTruncation(0)))
	text := string(must(os.ReadFile("../docs/architecture.md")))
	b.Run("parse", func(b *testing.B) {
		for b.Loop() {
			must(tokenizer.Parse(data))
		}
	})
	b.Run("encode", func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			must(tok.Encode(text))
		}
	})
}

func TestATokenizerThatFailedToLoadIsEmpty(t *testing.T) {
	failed, _ := tokenizer.Parse(nil)
	for _, empty := range []*tokenizer.Tokenizer{failed, {}} {
		_, err := empty.With(tokenizer.WithPadding(8)).Encode("a")
		_, known := empty.ID("a")
		token, _ := empty.Token(0)
		stream := empty.NewStream()
		if text := token + empty.Decode([]int64{1}) + stream.Add(1) + stream.Flush(); err == nil || known || text != "" || empty.Size() != 0 {
			t.Errorf("got %v, %v and %q", err, known, text)
		}
	}
	must(tokenizer.Parse(read("bpe"), tokenizer.Option{}))
}
