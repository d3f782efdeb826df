package thread

// Mode determines when the bot replies in a channel. The values are part of the store's format.
type Mode string

// The modes of a channel.
const (
	// ModeAutomatic replies on request, and to any paste with a confident diagnosis.
	ModeAutomatic Mode = "automatic"
	// ModeMentionOnly replies only on request.
	ModeMentionOnly Mode = "mention-only"
	// ModeTrial sends diagnoses to the staff channel only.
	ModeTrial Mode = "trial"
)

// ChannelSettings holds what admins have set for a channel.
type ChannelSettings struct {
	Mode Mode
	// Cluster and StaffChannelID are empty unless they were set. A platform has one staff channel.
	Cluster, StaffChannelID string
}
