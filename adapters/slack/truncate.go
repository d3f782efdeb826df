package slack

import (
	"errors"
	"slices"

	"github.com/slack-go/slack"

	"whybot/rules/markup"
)

// Sizes of a message's encoded blocks, in bytes. Slack's limit is undocumented, and reported to be 11,000 to 13,000 characters.
const (
	safeBlocksSize = 10_000
	// minBlocksSize is below the limit of a single section, whether Slack counts bytes or characters.
	minBlocksSize = 2500
)

var omissionNotice = newSectionBlock("_A part is omitted here because it is too long for Slack._", "")

// sendWithTruncation calls send with m, and then with shorter versions of m while the error may be caused by its length.
func (m message) sendWithTruncation(send func(message) error) error {
	err := send(m)
	for _, maxSize := range []int{safeBlocksSize, minBlocksSize} {
		if mayBeTooLong(err) {
			err = send(m.omitLargestBlocks(maxSize))
		}
	}
	return err
}

// errResponseRejected is the error of a response URL, which reports no reason.
var errResponseRejected = errors.New("the response URL rejected the message")

func mayBeTooLong(err error) bool {
	return slices.Contains([]string{"msg_blocks_too_long", "msg_too_long", "invalid_blocks"}, getErrorCode(err)) ||
		errors.Is(err, errResponseRejected)
}

// omitLargestBlocks replaces the largest blocks with omissionNotice until m fits maxSize. It never cuts a block, because a user might
// run a truncated script. The title and the buttons are kept.
func (m message) omitLargestBlocks(maxSize int) message {
	m.Text, m.Blocks = markup.Truncate(m.Text, maxSize/10), slices.Clone(m.Blocks)
	for len(encodeJSON(m.Blocks)) > maxSize {
		largestIndex, largestSize := 0, len(encodeJSON(omissionNotice))
		for i, block := range m.Blocks {
			if size := len(encodeJSON(block)); i > 0 && size > largestSize && block.BlockType() != slack.MBTAction {
				largestIndex, largestSize = i, size
			}
		}
		if largestIndex == 0 {
			break
		}
		m.Blocks[largestIndex] = omissionNotice
	}
	return m
}
