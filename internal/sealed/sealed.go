// Package sealed stores the bytes of a disposable cache so that a reader gets
// exactly what was written, or an error.
//
// A seal is a checksum over the bytes and over a label that says what they
// are. Bytes that were cut, changed, or written for another purpose or in
// another format do not open. So a cache needs no sync: what a crash leaves
// behind fails its seal.
package sealed

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// Overhead is the number of bytes that a seal adds.
const Overhead = 4

// ErrDamaged reports bytes that are not what was sealed under their label.
var ErrDamaged = errors.New("damaged cache entry")

// Seal appends a seal to data.
func Seal(label string, data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, sum(label, data))
}

// Open returns data without its seal.
func Open(label string, data []byte) ([]byte, error) {
	end := len(data) - Overhead
	if end < 0 || binary.LittleEndian.Uint32(data[end:]) != sum(label, data[:end]) {
		return nil, ErrDamaged
	}
	return data[:end], nil
}

func sum(label string, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(label)), crc32.IEEETable, data)
}
