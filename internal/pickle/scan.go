package pickle

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// instruction is an opcode with its argument decoded.
type instruction struct {
	opcode Opcode
	// literal is set for an opcode that pushes a number, a string or bytes.
	literal any
	// index is a place in the memo.
	index int
	// lines are the names after an opcode that has them.
	lines [2]string
}

// OldString is a str of Python 2, which did not say whether it held text or bytes.
type OldString string

// ByteArray is a bytearray.
type ByteArray []byte

// scanner decodes instructions. It never reads past the pickle's end, as more data may follow.
type scanner struct {
	source io.Reader
	// frame is what is left of the bytes that were read ahead.
	frame   bytes.Reader
	scratch [8]byte
	// err is the first failure. After it, every read gives zeros.
	err error
}

var errTruncated = &Error{"pickle data was truncated"}

func (s *scanner) fail(format string, args ...any) {
	s.err = cmp.Or[error](s.err, &Error{fmt.Sprintf(format, args...)})
}

func (s *scanner) input() io.Reader {
	if s.frame.Len() > 0 {
		return &s.frame
	}
	return s.source
}

func (s *scanner) check(err error) {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errTruncated
	}
	s.err = cmp.Or(s.err, err)
}

func (s *scanner) unsigned(width int) uint64 {
	s.scratch = [8]byte{}
	if s.err == nil {
		_, err := io.ReadFull(s.input(), s.scratch[:width])
		s.check(err)
	}
	return binary.LittleEndian.Uint64(s.scratch[:])
}

// counted reads bytes that follow their length. Memory grows with the bytes that arrive, not with that claim.
func (s *scanner) counted(width int) []byte {
	const step = 1 << 20
	var data []byte
	for left := s.unsigned(width); left > 0 && s.err == nil; {
		count := int(min(left, uint64(max(step, len(data)))))
		data = append(data, make([]byte, count)...)
		_, err := io.ReadFull(s.input(), data[len(data)-count:])
		s.check(err)
		left -= uint64(count)
	}
	return data
}

func (s *scanner) line() string {
	var line []byte
	for next := s.unsigned(1); next != '\n' && s.err == nil; next = s.unsigned(1) {
		line = append(line, byte(next))
	}
	return string(line)
}

// widths gives the size of each opcode's argument, or of the length that comes before it.
var widths = [256]int{
	opProtocol: 1, opFrame: 8, opInt1: 1, opInt2: 2, opLong1: 1, opLong4: 4, opOldString1: 1, opOldString4: 4,
	opString1: 1, opString4: 4, opString8: 8, opBytes1: 1, opBytes4: 4, opBytes8: 8, opByteArray8: 8,
	opGet1: 1, opGet4: 4, opPut1: 1, opPut4: 4,
}

func (s *scanner) next() instruction {
	in := instruction{opcode: Opcode(s.unsigned(1))}
	switch width := widths[in.opcode]; in.opcode {
	case opProtocol:
		if protocol := s.unsigned(width); protocol > HighestProtocol {
			s.fail("unsupported pickle protocol: %d", protocol)
		}
	case opFrame:
		s.frame.Reset(s.counted(width))
	case opGet1, opGet4, opPut1, opPut4:
		in.index = int(s.unsigned(width))
	case opGetText, opPutText:
		in.index = parsed(s, strconv.Atoi)
	case opGlobal, opInstance:
		in.lines = [2]string{s.line(), s.line()}
	case opPersistentText:
		in.lines[0] = s.line()
	default:
		in.literal = s.literal(in.opcode, width)
	}
	return in
}

func (s *scanner) literal(opcode Opcode, width int) any {
	switch opcode {
	case True, False:
		return opcode == True
	case opInt1, opInt2:
		return int64(s.unsigned(width))
	case opInt4:
		return int64(int32(s.unsigned(4)))
	case opLong1, opLong4:
		return decodeLong(s.counted(width))
	case opFloat8:
		return math.Float64frombits(bits.ReverseBytes64(s.unsigned(8)))
	case opString1, opString4, opString8:
		return string(s.counted(width))
	case opOldString1, opOldString4:
		return OldString(s.counted(width))
	case opBytes1, opBytes4, opBytes8:
		return s.counted(width)
	case opByteArray8:
		return ByteArray(s.counted(width))
	case opIntText, opLongText:
		return parsed(s, parseInteger)
	case opFloatText:
		return parsed(s, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) })
	case opStringText:
		return parsed(s, parseEscapedText)
	case opOldStringText:
		return parsed(s, parseQuoted)
	default:
		return nil
	}
}

func parsed[T any](s *scanner, parse func(string) (T, error)) T {
	line := s.line()
	value, err := parse(line)
	if err != nil {
		s.fail("invalid argument %.40q in a pickle", line)
	}
	return value
}

// decodeLong reads a little-endian number in two's complement.
func decodeLong(data []byte) any {
	slices.Reverse(data)
	n := new(big.Int).SetBytes(data)
	if len(data) > 0 && data[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return narrow(n)
}

func narrow(n *big.Int) any {
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

func parseInteger(text string) (any, error) {
	if text == "00" || text == "01" {
		return text == "01", nil
	}
	n, ok := new(big.Int).SetString(strings.TrimSuffix(text, "L"), 10)
	if !ok {
		return nil, strconv.ErrSyntax
	}
	return narrow(n), nil
}

// parseEscapedText reads Latin-1 in which only \u and \U are escapes.
func parseEscapedText(text string) (string, error) {
	var out []byte
	for text != "" {
		if code, err := strconv.ParseUint(text[min(2, len(text)):min(6, len(text))], 16, 16); err == nil &&
			strings.HasPrefix(text, `\u`) && code>>11 == 0xd800>>11 { // a lone surrogate, which Go would replace
			out, text = append(out, 0xed, 0x80|byte(code>>6)&0x3f, 0x80|byte(code)&0x3f), text[6:]
			continue
		}
		r, rest := rune(text[0]), text[1:]
		if strings.HasPrefix(text, `\u`) || strings.HasPrefix(text, `\U`) {
			var err error
			if r, _, rest, err = strconv.UnquoteChar(text, 0); err != nil {
				return "", err
			}
		}
		out, text = append(out, string(r)...), rest
	}
	return string(out), nil
}

func parseQuoted(text string) (OldString, error) {
	if len(text) < 2 || text[0] != text[len(text)-1] || text[0] != '\'' && text[0] != '"' {
		return "", strconv.ErrSyntax
	}
	var data []byte
	for quote, rest := text[0], text[1:len(text)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return "", err
		}
		data, rest = append(data, byte(r)), tail
	}
	return OldString(data), nil
}
