// Package attachment extracts text from the files that users send, in chat and on the command line.
package attachment

import (
	"bytes"
	"io"

	"whybot/internal/textfile"
)

// Extractor converts the files of one media type to text. To read another type, add one to extractors.
type Extractor struct {
	// MediaType is detected from a file's content, since its name and the platform's guess are unreliable.
	MediaType string
	// Matches reports whether head, the first textfile.SniffSize bytes of a file, has this type.
	Matches func(head []byte) bool
	// MaxExpansion is the maximum ratio of the text's size to the file's.
	MaxExpansion int64
	// Extract reads the file name from content. size is the file's size, or at most 0 if that is unknown.
	Extract func(name string, content io.Reader, size int64) (textfile.File, error)
}

// plainText is the extractor of every file that matches no other.
var plainText = &Extractor{
	MediaType:    "text/plain",
	MaxExpansion: 2, // UTF-16 can grow when it is converted
	Extract:      textfile.Read,
}

var extractors = []*Extractor{
	{
		MediaType:    "application/gzip",
		Matches:      func(head []byte) bool { return bytes.HasPrefix(head, []byte(textfile.GzipMagic)) },
		MaxExpansion: 1032, // the limit of DEFLATE
		Extract:      textfile.Read,
	},
}

func selectExtractor(head []byte) *Extractor {
	for _, extractor := range extractors {
		if extractor.Matches(head) {
			return extractor
		}
	}
	return plainText
}
