package db

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
)

// A backup stores its checksum in the two fields of the SQLite header that are reserved for applications, so it remains
// a valid database: application_id is backupApplicationID, and user_version is the CRC-32 of all other bytes.
// Both are zero in a store, and in a backup of format 5 or earlier. See https://sqlite.org/fileformat.html.
const (
	headerSize          = 100
	pageSizeOffset      = 16
	pageCountOffset     = 28
	userVersionOffset   = 60
	applicationIDOffset = 68
	backupApplicationID = "whyb"
	sqliteMagic         = "SQLite format 3\x00"

	// clearChecksumStatement turns a backup into an ordinary store. It must precede any change to the file.
	clearChecksumStatement = `PRAGMA application_id = 0; PRAGMA user_version = 0`
)

var errChecksumMismatch = errors.New("the backup is truncated or altered: its checksum does not match")

// fileHeader is the start of a SQLite file.
type fileHeader [headerSize]byte

// readHeader returns the zero header for a file that is not a SQLite database.
func readHeader(file *os.File) (header fileHeader, err error) {
	_, err = file.ReadAt(header[:], 0)
	if errors.Is(err, io.EOF) || err == nil && string(header[:len(sqliteMagic)]) != sqliteMagic {
		return fileHeader{}, nil
	}
	return header, err
}

func (h fileHeader) readField(offset int) uint32 { return binary.BigEndian.Uint32(h[offset:]) }

// hasChecksum accepts either field, so that damage to one of them cannot disable the verification.
func (h fileHeader) hasChecksum() bool {
	return h.readField(applicationIDOffset) != 0 || h.readField(userVersionOffset) != 0
}

// computeFileSize returns the size of the file that h declares, in bytes.
func (h fileHeader) computeFileSize() int64 {
	pageSize := int64(binary.BigEndian.Uint16(h[pageSizeOffset:]))
	if pageSize == 1 {
		pageSize = 1 << 16
	}
	return pageSize * int64(h.readField(pageCountOffset))
}

// computeChecksum hashes file with header in place of its own.
func computeChecksum(file *os.File, header fileHeader) (uint32, error) {
	hash := crc32.NewIEEE()
	hash.Write(header[:userVersionOffset])
	hash.Write(header[userVersionOffset+4:])
	if _, err := file.Seek(headerSize, io.SeekStart); err != nil {
		return 0, err
	}
	_, err := io.Copy(hash, file)
	return hash.Sum32(), err
}

// writeChecksum adds a checksum to the closed SQLite file at path, and flushes the file to disk.
func writeChecksum(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	header, err := readHeader(file)
	if err != nil {
		return err
	}
	copy(header[applicationIDOffset:], backupApplicationID)
	checksum, err := computeChecksum(file, header)
	if err != nil {
		return err
	}
	binary.BigEndian.PutUint32(header[userVersionOffset:], checksum)
	_, err = file.WriteAt(header[:], 0)
	return errors.Join(err, file.Sync())
}

// verifyChecksum returns the header of the file at path, and errChecksumMismatch if it has a wrong checksum.
// It must run before SQLite opens the file, because closing a file releases all POSIX locks of the process on it.
func verifyChecksum(path string) (fileHeader, error) {
	file, err := os.Open(path)
	if err != nil {
		return fileHeader{}, err
	}
	defer file.Close()
	header, err := readHeader(file)
	if err != nil || !header.hasChecksum() {
		return header, err
	}
	checksum, err := computeChecksum(file, header)
	if err == nil && checksum != header.readField(userVersionOffset) {
		err = errChecksumMismatch
	}
	return header, err
}
