package slack

import "whybot/bot/platform"

// messageAttachment is a forwarded message or a link preview.
type messageAttachment struct {
	IsForward     bool   `json:"is_share"`
	FromPrivate   bool   `json:"private_channel_prompt"`
	AuthorID      string `json:"author_id"`
	Text          string `json:"text"`
	Files         []file `json:"files"`
	MessageBlocks []struct {
		Message struct{ Blocks []element }
	} `json:"message_blocks"`
}

// forwardSeparator prevents forwarded text from being parsed as the sender's command.
const forwardSeparator = "\nForwarded:\n"

// appendForwardedMessages adds the text and files of forwarded messages to m. A message from a private channel is added only if
// m.IsRequest.
func (a *Adapter) appendForwardedMessages(m *platform.Message, attachments []messageAttachment) {
	for _, attachment := range attachments {
		if !attachment.IsForward || attachment.AuthorID == a.self.UserID || attachment.FromPrivate && !m.IsRequest {
			continue
		}
		var blocks []element
		for _, original := range attachment.MessageBlocks {
			blocks = append(blocks, original.Message.Blocks...)
		}
		text, _ := a.decodeMessageText(attachment.Text, blocks)
		m.Text += forwardSeparator + text
		m.Attachments = append(m.Attachments, convertFiles(attachment.Files)...)
		m.IsPrivate = m.IsPrivate || attachment.FromPrivate
	}
}
