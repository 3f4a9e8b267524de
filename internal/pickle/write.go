package pickle

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// LowestBinary is the oldest protocol that Writer has a binary form of.
const LowestBinary = 2

// Writer gathers the instructions of a pickle, each in the shortest form that its protocol has.
type Writer struct {
	protocol int
	data     []byte
}

// NewWriter starts a pickle of a protocol from 0 to HighestProtocol.
func NewWriter(protocol int) *Writer {
	w := &Writer{protocol: protocol}
	if !w.IsText() {
		w.data = []byte{byte(opProtocol), byte(protocol)}
	}
	return w
}

// Finish ends the pickle and gives its bytes.
func (w *Writer) Finish() []byte {
	w.Op(Stop)
	return w.data
}

// Op writes opcodes that have no argument.
func (w *Writer) Op(opcodes ...Opcode) {
	for _, opcode := range opcodes {
		if w.IsText() && textForms[opcode] != "" {
			w.data = append(w.data, textForms[opcode]...)
		} else {
			w.data = append(w.data, byte(opcode))
		}
	}
}

// shortest writes the first of the opcodes whose argument holds n.
func (w *Writer) shortest(n uint64, opcodes ...Opcode) {
	at := slices.IndexFunc(opcodes, func(opcode Opcode) bool { return bits.Len64(n) <= 8*widths[opcode] })
	opcode := opcodes[at]
	w.Op(opcode)
	w.data = binary.LittleEndian.AppendUint64(w.data, n)[:len(w.data)+widths[opcode]]
}

// Int writes an integer.
func (w *Writer) Int(n int64) {
	switch {
	case w.IsText():
		w.line("I%d", n)
	case n >= 0 && n <= math.MaxUint16:
		w.shortest(uint64(n), opInt1, opInt2)
	case n == int64(int32(n)):
		w.Op(opInt4)
		w.data = binary.LittleEndian.AppendUint32(w.data, uint32(n))
	default:
		w.BigInt(big.NewInt(n))
	}
}

// BigInt writes an integer of any size.
func (w *Writer) BigInt(n *big.Int) {
	if w.IsText() {
		w.line("L%dL", n)
		return
	}
	magnitude := n
	if n.Sign() < 0 {
		magnitude = new(big.Int).Not(n)
	}
	data := magnitude.FillBytes(make([]byte, magnitude.BitLen()/8+1))
	slices.Reverse(data)
	if n.Sign() < 0 {
		for i := range data {
			data[i] = ^data[i]
		}
	}
	w.counted(string(data), opLong1, opLong4)
}

// Float writes a float.
func (w *Writer) Float(f float64) {
	if w.IsText() {
		w.line("F%v", f)
		return
	}
	w.Op(opFloat8)
	w.data = binary.BigEndian.AppendUint64(w.data, math.Float64bits(f))
}

func (w *Writer) counted(data string, opcodes ...Opcode) {
	w.shortest(uint64(len(data)), opcodes...)
	w.data = append(w.data, data...)
}

// String writes text.
func (w *Writer) String(text string) {
	switch {
	case w.IsText():
		w.line("V%s", escapeText(text))
	case w.protocol < 4:
		w.counted(text, opString4, opString8)
	default:
		w.counted(text, opString1, opString4, opString8)
	}
}

// Bytes writes bytes. Protocol 2 has none, so there they are text for the reader to encode.
func (w *Writer) Bytes(data string) {
	if w.protocol > 2 {
		w.counted(data, opBytes1, opBytes4, opBytes8)
		return
	}
	var text []byte
	for i := range len(data) {
		text = utf8.AppendRune(text, rune(data[i]))
	}
	w.Global("_codecs", "encode")
	if w.IsText() {
		w.Op(Mark)
		defer w.Op(Tuple, Reduce)
	} else {
		defer w.Op(Tuple2, Reduce)
	}
	w.String(string(text))
	w.String("latin1")
}

// Global writes a reference to what a module names.
func (w *Writer) Global(module, name string) {
	if w.protocol < 4 {
		w.Op(opGlobal)
		w.data = append(w.data, module+"\n"+name+"\n"...)
		return
	}
	w.String(module)
	w.String(name)
	w.Op(opStackGlobal)
}

// Put keeps the last value in the memo.
func (w *Writer) Put(index int) { w.memo(index, "p%d", opPut1, opPut4) }

// Get repeats a value from the memo.
func (w *Writer) Get(index int) { w.memo(index, "g%d", opGet1, opGet4) }

func (w *Writer) memo(index int, text string, opcodes ...Opcode) {
	if w.IsText() {
		w.line(text, index)
	} else {
		w.shortest(uint64(index), opcodes...)
	}
}
