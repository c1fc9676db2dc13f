package memory

import "bitcade/sim"

const imageType, brightest = "MicroBitImage", 9

// rows reads an image. After its type comes a byte of flags, and then either a bit for
// each of 25 LEDs, the last of them among the flags, or a height, a width and four bits for each.
func (h *Heap) rows(o Object) (rows [][]uint8, ok bool) {
	const isFiveByFive, lastBit = 1, 3
	header := h.field(o, 1)
	height, width := header>>8&0xFF, header>>16&0xFF
	data := h.Bytes(uint32(o)+7, (height*width+1)/2)
	level := func(i uint32) uint8 { return data[i/2] >> (i % 2 * 4) & 15 }
	if header&isFiveByFive != 0 {
		bits := header>>8 | header>>lastBit<<24
		height, width, level = 5, 5, func(i uint32) uint8 { return uint8(bits>>i&1) * brightest }
	} else if data == nil {
		return nil, false
	}
	rows = make([][]uint8, height)
	for i := range height * width {
		if level(i) > brightest {
			return nil, false
		}
		rows[i/width] = append(rows[i/width], level(i))
	}
	return rows, true
}

func (p *printer) image(o Object) bool {
	rows, ok := p.rows(o)
	if !ok {
		return false
	}
	p.print("Image('")
	for _, row := range rows {
		if p.full() {
			p.print(cut)
			break
		}
		for _, level := range row {
			p.out = append(p.out, '0'+level)
		}
		p.print(":")
	}
	return p.print("')")
}

// Variable describes a value under a name.
func (h *Heap) Variable(name string, o Object) sim.Variable {
	return sim.Variable{Name: name, Value: h.Repr(o), Image: h.picture(o)}
}

// picture returns nil unless an object is an image that fits the display.
func (h *Heap) picture(o Object) *sim.Frame {
	if !h.is(o, imageType) {
		return nil
	}
	var frame sim.Frame
	rows, ok := h.rows(o)
	if !ok || len(rows) > len(frame) {
		return nil
	}
	for y, row := range rows {
		if copy(frame[y][:], row) < len(row) {
			return nil
		}
	}
	return &frame
}
