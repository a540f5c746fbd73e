package item

import (
	"bytes"
	"math"
)

// The marks by which an export is told from what people wrote. Each is a line of its own.
const (
	MarkStart  = "<!-- poolgit:"
	BlockBegin = MarkStart + "begin -->"
	BlockEnd   = MarkStart + "end -->"
	ExportMark = MarkStart + "export -->" // the file is an export as a whole
)

// ExportedLines returns the first and the last of the lines that an export wrote, or zeros.
func (d *Doc) ExportedLines() (first, last int) {
	if !bytes.Contains(d.Text, []byte(MarkStart)) {
		return 0, 0
	}
	number := 0
	for line := range bytes.Lines(d.Text) {
		number++
		switch string(bytes.TrimRight(line, " \t\r\n")) {
		case ExportMark:
			return 1, math.MaxInt
		case BlockBegin:
			first = number
		case BlockEnd:
			if first > 0 {
				return first, number
			}
		}
	}
	return 0, 0
}
