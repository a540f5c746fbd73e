package cache

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// ChecksumSize is the number of bytes that AppendChecksum adds.
const ChecksumSize = 4

// ErrDamaged reports bytes that are not what was stored under their label.
var ErrDamaged = errors.New("damaged cache entry")

// AppendChecksum appends a checksum of the data and of a label that says what the data is.
func AppendChecksum(label string, data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, checksum(label, data))
}

// Verify returns data without its checksum. It fails for bytes that were cut or changed, or that were
// stored under another label. That includes what a crash leaves behind, so no cache file needs a sync.
func Verify(label string, data []byte) ([]byte, error) {
	end := len(data) - ChecksumSize
	if end < 0 || binary.LittleEndian.Uint32(data[end:]) != checksum(label, data[:end]) {
		return nil, ErrDamaged
	}
	return data[:end], nil
}

func checksum(label string, data []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(label)), crc32.IEEETable, data)
}
