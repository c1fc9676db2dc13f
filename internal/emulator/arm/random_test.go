package arm

import (
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// The memories of the random tests, which testdata/oracle.py repeats.
const (
	randomFlashSize = 64 << 10
	randomRAMSize   = 4 << 10
)

// encoding is a line of testdata/encodings.txt.
type encoding struct {
	name   string
	fields []string // runs of one letter
	size   int      // in bytes
}

func readEncodings(t testing.TB, model Model) (encodings []encoding) {
	text, err := os.ReadFile("testdata/encodings.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if model == M0 && strings.HasPrefix(line, "[ARMv7E-M]") {
			break
		}
		name, pattern, ok := strings.Cut(line, ":")
		if !ok || line[0] == '#' {
			continue
		}
		e := encoding{name: name, fields: strings.Fields(pattern)}
		length := len(strings.Join(e.fields, ""))
		if length != 16 && length != 32 {
			t.Fatalf("%s has %d bits", name, length)
		}
		e.size = length / 8
		encodings = append(encodings, e)
	}
	return encodings
}

type random struct{ *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 0))} }

func pick[T any](r random, choices ...T) T { return choices[r.IntN(len(choices))] }

// integer favours the values at which carries, overflows and shifts change.
func (r random) integer() uint32 {
	edge := func() uint32 { return pick[uint32](r, 0, 1, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF) }
	switch r.IntN(8) {
	case 0:
		return r.Uint32N(40)
	case 1:
		return edge()<<16 | edge()
	case 2:
		return 1<<r.IntN(33) - r.Uint32N(2)
	case 3:
		return uint32(r.Int32()<<1>>r.IntN(32)) | r.Uint32N(2)
	default:
		return r.Uint32()
	}
}

// float favours special values, the ends of the range, and sums that cancel or tie.
func (r random) float() uint32 {
	sign, fraction := r.Uint32()&signBit, r.Uint32()&ones(23)
	if r.IntN(2) == 0 {
		fraction = pick(r, 0, 1, ones(23), fraction&^ones(r.Uint32N(23)))
	}
	switch r.IntN(8) {
	case 0:
		return sign | pick[uint32](r, 0, 1, 2, 253, 254, 255)<<23 | fraction
	case 1:
		return r.integer()
	case 2:
		return math.Float32bits(float32(r.IntN(33)-16) / 2)
	case 3:
		return sign | (61+r.Uint32N(6))<<23 | fraction // products near the least normal number
	default:
		return sign | (100+r.Uint32N(62))<<23 | fraction
	}
}

func (r random) pointer() uint32 {
	return RAMBase + (randomRAMSize/4+r.Uint32N(randomRAMSize/2))&^pick[uint32](r, 3, 3, 3, 1, 0)
}

// instruction draws from an encoding, and gives registers the values that it asks for.
func (r random) instruction(e encoding, registers []uint32) []byte {
	var w, last, distinct uint32
	for _, field := range e.fields {
		if strings.ContainsAny(field, "01x") {
			for _, bit := range field {
				w = w<<1 | bitOf(bit == '1' || bit == 'x' && r.IntN(2) == 0)
			}
			continue
		}
		n := r.Uint32N(1 << len(field))
		for n == SP || n == PC || field[0] != 'r' && distinct>>n&1 != 0 {
			n = r.Uint32N(1 << len(field))
		}
		switch field[0] {
		case 'r':
			last = n
		case '=':
			n = last
		case 'p':
			registers[n] = r.pointer()
		case 'i':
			registers[n] = r.Uint32N(128) &^ pick[uint32](r, 3, 3, 0)
		case 't':
			registers[n] = r.Uint32N(randomFlashSize) | 1
		}
		distinct |= bitOf(field[0] != 'r') << n
		w = w<<len(field) | n
	}
	if e.size == 2 {
		return le.AppendUint16(nil, uint16(w))
	}
	return le.AppendUint32(nil, w<<16|w>>16)
}
