package handler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"whybot/bot/auth"
	"whybot/bot/command"
	"whybot/bot/outbox"
	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/rules/markup"
	"whybot/store/thread"
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: "channel", Role: auth.RoleAdmin, HasSideEffects: true,
			Usage: command.Usage{Syntax: "`/whybot channel`"},
			Parse: command.AcceptWords(2), Run: s.configureChannel,
		}
	})
}

var (
	modesByName = map[string]thread.Mode{
		"auto": thread.ModeAutomatic, "automatic": thread.ModeAutomatic,
		"mention": thread.ModeMentionOnly, "mention-only": thread.ModeMentionOnly,
		"trial": thread.ModeTrial,
	}
	modeDescriptions = map[thread.Mode]string{
		thread.ModeAutomatic:   "automatic: I answer when I am confident",
		thread.ModeMentionOnly: "mention-only: I answer when I am asked",
		thread.ModeTrial:       "on trial: my answers go only to the staff channel",
	}
)

// configureChannel changes the setting that r.Args names, if any, and shows the channel's settings.
func (s *Services) configureChannel(ctx context.Context, r *command.Request) (command.Result, error) {
	channel := r.Origin.Channel
	if strings.TrimSpace(r.Args) != "" {
		if err := s.changeChannelSetting(ctx, channel, r.Args); err != nil {
			return command.Result{}, err
		}
		s.Log.Info("an admin changed a setting", "admin", r.Origin.Sender.UserID, "channel", channel, "setting", strings.TrimSpace(r.Args))
	}
	settings, err := s.Store.LoadChannelSettings(ctx, channel)
	return command.Result{Reply: buildSettingsReply(settings, channel.ChannelID())}, err
}

func (s *Services) changeChannelSetting(ctx context.Context, channel thread.ChannelKey, args string) error {
	settings, err := s.Store.LoadChannelSettings(ctx, channel)
	if err != nil {
		return err
	}
	setting, value := command.CutWord(args)
	switch mode, clusterName := modesByName[setting], strings.ToLower(strings.TrimSpace(value)); {
	case mode == thread.ModeTrial && (settings.StaffChannelID == "" || settings.StaffChannelID == channel.ChannelID()):
		return errors.New("a trial needs a staff channel besides this one; invite me there, and write `/whybot channel staff` in it")
	case mode != "":
		return s.Store.SetChannelMode(ctx, channel, mode)
	case setting == "staff":
		return s.setStaffChannel(ctx, channel, settings)
	case setting == "cluster" && clusterName == "none":
		return s.Store.SetChannelCluster(ctx, channel, "")
	case setting == "cluster" && clusterName != "":
		if _, err := s.Sites.FindSite(ctx, clusterName); err != nil {
			return err
		}
		return s.Store.SetChannelCluster(ctx, channel, clusterName)
	default:
		return errors.New("after `channel`, write automatic, mention-only, trial, staff, cluster NAME or cluster none")
	}
}

// setStaffChannel first posts in channel, to verify that the bot can.
func (s *Services) setStaffChannel(ctx context.Context, channel thread.ChannelKey, settings thread.ChannelSettings) error {
	switch {
	case settings.StaffChannelID == channel.ChannelID():
		return nil
	case settings.Mode == thread.ModeTrial:
		return errors.New("the staff channel cannot be one that is on trial")
	}
	greeting := outbox.NewPost(platform.Destination{Channel: channel.ChannelID()},
		reply.NewTextReply("I will tell this channel of incidents, trials and failing rules"))
	if _, err := s.Client.CreatePost(ctx, greeting.To, greeting.Key, greeting.Reply); err != nil {
		return fmt.Errorf("I cannot post here; invite me, and try again (%w)", err) //nolint:staticcheck // shown to the user as a sentence
	}
	return s.Store.SetStaffChannel(ctx, channel)
}

func buildSettingsReply(settings thread.ChannelSettings, channelID string) *reply.Reply {
	staffChannel := "another one"
	switch settings.StaffChannelID {
	case channelID:
		staffChannel = "this one"
	case "":
		staffChannel = "none yet"
	}
	content := &reply.Reply{Title: markup.Format("This channel is %s", modeDescriptions[settings.Mode])}
	content.AddFact("Cluster", cmp.Or(settings.Cluster, "inferred from each paste"))
	content.AddFact("Staff channel", staffChannel)
	content.AddNote("After `/whybot channel`, write `automatic`, `mention-only`, `trial`, `cluster NAME` or `cluster none`. " +
		"With `staff`, this channel gets the trials and the incidents.")
	return content
}
