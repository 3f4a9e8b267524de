// Package codec converts between Python's str and bytes, with Python's encodings and error handlers.
package codec

import (
	"fmt"
	"strings"

	"github.com/magneto/magneto/internal/python/text"
)

// A Codec is one text encoding.
type Codec struct {
	name string
	// mark is the byte order mark that encoding writes and decoding skips.
	mark string
	// swapped takes over when the data starts with its mark.
	swapped *Codec
	// extendsASCII says that ASCII stands for itself.
	extendsASCII bool
	// encode appends one character, or gives the reason why it cannot.
	encode func(out []byte, r rune) ([]byte, string)
	// decode reads one character, or gives the size of the faulty bytes and the reason.
	decode func(data string) (r rune, size int, reason string)
}

// An Error is a range of characters or bytes that a codec cannot convert.
type Error struct {
	Encoding   string
	Start, End int
	Reason     string
}

func (e *Error) Error() string {
	return fmt.Sprintf("%s: position %d-%d: %s", e.Encoding, e.Start, e.End-1, e.Reason)
}

// An UnknownHandlerError names an error handler that does not exist.
type UnknownHandlerError string

func (e UnknownHandlerError) Error() string { return "unknown error handler name '" + string(e) + "'" }

// Name returns what errors call the encoding.
func (c *Codec) Name() string { return c.name }

// Mark returns the byte order mark that Encode puts first.
func (c *Codec) Mark() string { return c.mark }

// Encode converts text to bytes. The handler, such as "strict" or "replace", says what to do with faults.
func (c *Codec) Encode(s, handler string) (string, error) {
	if c.extendsASCII && text.IsASCII(s) {
		return c.mark + s, nil
	}
	out, index := append(make([]byte, 0, len(s)), c.mark...), 0
	for offset, r := range text.Unicode.All(s) {
		var reason string
		if out, reason = c.encode(out, r); reason != "" {
			substitute, ok, err := c.substituteFor(r, handler)
			if err != nil {
				return "", err
			} else if !ok {
				return "", &Error{c.name, index, index + c.unencodable(s[offset:]), reason}
			}
			out = append(out, substitute...)
		}
		index++
	}
	return string(out), nil
}

// unencodable counts the leading characters that the codec lacks.
func (c *Codec) unencodable(s string) int {
	rest := text.Unicode.TrimLeft(s, func(r rune) bool {
		_, reason := c.encode(nil, r)
		return reason != ""
	})
	return text.Unicode.Len(s[:len(s)-len(rest)])
}

// escapedBytes is where "surrogateescape" keeps the bytes that it cannot decode.
const escapedBytes = 0xdc00

func (c *Codec) substituteFor(r rune, handler string) (encoded string, ok bool, err error) {
	var substitute string
	switch handler {
	case "strict":
		return "", false, nil
	case "surrogateescape":
		return string([]byte{byte(r)}), escapedBytes+0x80 <= r && r <= escapedBytes+0xff, nil
	case "surrogatepass":
		return text.FromRunes(r), c.name == "utf-8", nil
	case "ignore":
	case "replace":
		substitute = "?"
	case "backslashreplace":
		substitute = text.Escape(r)
	case "xmlcharrefreplace":
		substitute = fmt.Sprintf("&#%d;", r)
	default:
		return "", false, UnknownHandlerError(handler)
	}
	encoded, err = c.Encode(substitute, "strict")
	return strings.TrimPrefix(encoded, c.mark), true, err
}

// Decode converts bytes to text.
func (c *Codec) Decode(data, handler string) (string, error) {
	decoder := Decoder{Codec: c, Handler: handler}
	return decoder.Decode(data, true)
}

// A Decoder decodes a stream that arrives in pieces.
type Decoder struct {
	Codec   *Codec
	Handler string
	pending string
	started bool
}

// Pending returns the bytes that wait for the rest of their character.
func (d *Decoder) Pending() string { return d.pending }

// Reset forgets what is pending, to go on from the start of the stream or from elsewhere in it.
func (d *Decoder) Reset(atStart bool) { d.pending, d.started = "", !atStart }

// Decode decodes the next piece. Unless it is the final one, an incomplete character is kept for later.
func (d *Decoder) Decode(piece string, final bool) (string, error) {
	data := d.pending + piece
	d.pending = ""
	if !d.started {
		if !final && len(data) < len(d.Codec.mark) {
			d.pending = data
			return "", nil
		}
		if other := d.Codec.swapped; other != nil && strings.HasPrefix(data, other.mark) {
			d.Codec = other
		}
		data, d.started = strings.TrimPrefix(data, d.Codec.mark), true
	}
	if d.Codec.extendsASCII && text.IsASCII(data) {
		return data, nil
	}
	return d.decodeCharacters(data, final)
}

func (d *Decoder) decodeCharacters(data string, final bool) (string, error) {
	out := make([]byte, 0, len(data))
	for offset := 0; offset < len(data); {
		r, size, reason := d.Codec.decode(data[offset:])
		if reason != "" && d.Handler == "surrogatepass" && d.Codec.name == "utf-8" {
			if surrogate, length := text.Decode(data[offset:]); length == 3 {
				r, size, reason = surrogate, length, ""
			}
		}
		switch {
		case reason == "":
			out = text.Append(out, r)
		case !final && (reason == unexpectedEnd || reason == truncated):
			d.pending = data[offset:]
			return string(out), nil
		case d.Handler == "strict" || d.Handler == "surrogatepass":
			return "", &Error{d.Codec.name, offset, offset + size, reason}
		default:
			substitute, err := substituteForBytes(data[offset:offset+size], d.Handler)
			if err != nil {
				return "", err
			}
			out = append(out, substitute...)
		}
		offset += size
	}
	return string(out), nil
}

func substituteForBytes(faulty, handler string) ([]byte, error) {
	var out []byte
	switch handler {
	case "ignore":
	case "replace":
		out = text.Append(out, '\ufffd')
	case "surrogateescape":
		for i := range len(faulty) {
			out = text.Append(out, escapedBytes+rune(faulty[i]))
		}
	case "backslashreplace":
		for i := range len(faulty) {
			out = fmt.Appendf(out, `\x%02x`, faulty[i])
		}
	default:
		return nil, UnknownHandlerError(handler)
	}
	return out, nil
}
