package db

import (
	"cmp"
	"context"

	"whybot/store/thread"
)

// The name of a setting is one of these prefixes and a key. The names are part of the store's format.
const (
	modeSettingPrefix         = "mode/"
	clusterSettingPrefix      = "cluster/"
	staffChannelSettingPrefix = "staff-channel/"
	mutedSettingPrefix        = "muted/"
)

// LoadChannelSettings returns the settings of channel. The default mode is thread.ModeAutomatic.
func (db *DB) LoadChannelSettings(ctx context.Context, channel thread.ChannelKey) (thread.ChannelSettings, error) {
	values, err := db.LoadSettings(ctx,
		modeSettingPrefix+string(channel), clusterSettingPrefix+string(channel), staffChannelSettingPrefix+channel.Platform())
	return thread.ChannelSettings{
		Mode: cmp.Or(thread.Mode(values[0]), thread.ModeAutomatic), Cluster: values[1], StaffChannelID: values[2],
	}, err
}

// SetChannelMode stores the mode of channel.
func (db *DB) SetChannelMode(ctx context.Context, channel thread.ChannelKey, mode thread.Mode) error {
	return db.SaveSetting(ctx, modeSettingPrefix+string(channel), string(mode))
}

// SetChannelCluster stores the default cluster of channel. The empty name removes it.
func (db *DB) SetChannelCluster(ctx context.Context, channel thread.ChannelKey, clusterName string) error {
	return db.SaveSetting(ctx, clusterSettingPrefix+string(channel), clusterName)
}

// SetStaffChannel makes channel the staff channel of its platform.
func (db *DB) SetStaffChannel(ctx context.Context, channel thread.ChannelKey) error {
	return db.SaveSetting(ctx, staffChannelSettingPrefix+channel.Platform(), channel.ChannelID())
}

// IsMuted reports whether user has turned off automatic replies.
func (db *DB) IsMuted(ctx context.Context, user thread.UserKey) (bool, error) {
	values, err := db.LoadSettings(ctx, mutedSettingPrefix+string(user))
	return values[0] != "", err
}

// SetMuted turns automatic replies to user off or on.
func (db *DB) SetMuted(ctx context.Context, user thread.UserKey, isMuted bool) error {
	value := ""
	if isMuted {
		value = "yes"
	}
	return db.SaveSetting(ctx, mutedSettingPrefix+string(user), value)
}
