package memory

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

func (p *printer) text(text []byte) bool {
	return utf8.Valid(text) && p.quoted(text, utf8.DecodeRune)
}

func (p *printer) bytes(open string, address, length uint32, end string) bool {
	data := p.Bytes(address, length)
	return data != nil && p.print(open, "b") &&
		p.quoted(data, func(rest []byte) (rune, int) { return rune(rest[0]), 1 }) && p.print(end)
}

var escapes = map[rune]string{'\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

// quoted escapes all but printable ASCII, as the board does.
func (p *printer) quoted(text []byte, next func([]byte) (rune, int)) bool {
	quote := '\''
	if bytes.ContainsRune(text, '\'') && !bytes.ContainsRune(text, '"') {
		quote = '"'
	}
	p.print(string(quote))
	for len(text) > 0 && !p.full() {
		c, size := next(text)
		switch text = text[size:]; {
		case c == quote:
			p.print(`\`, string(c))
		case ' ' <= c && c <= '~' && c != '\\':
			p.out = append(p.out, byte(c))
		case escapes[c] != "":
			p.print(escapes[c])
		case c < 0x100:
			p.out = fmt.Appendf(p.out, `\x%02x`, c)
		case c < 0x10000:
			p.out = fmt.Appendf(p.out, `\u%04x`, c)
		default:
			p.out = fmt.Appendf(p.out, `\U%08x`, c)
		}
	}
	if len(text) > 0 {
		p.print(cut)
	}
	return p.print(string(quote))
}
