package handler

import (
	"context"
	"errors"

	"whybot/bot/command"
	"whybot/bot/reply"
	"whybot/store/thread"
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: "mute", Aliases: []string{"unmute"}, HasSideEffects: true,
			Usage: command.Usage{Purpose: "Turn off automatic answers to you", Syntax: "`/whybot mute`, and `/whybot unmute`"},
			Parse: command.AcceptWords(1), Run: s.setMuted,
		}
	})
}

func (s *Services) setMuted(ctx context.Context, r *command.Request) (command.Result, error) {
	argument, _ := command.CutWord(r.Args)
	isMuted := r.Name == "mute" && argument != "off"
	content := reply.NewTextReply("I will answer what you paste again")
	if isMuted {
		if argument != "" && argument != "me" && argument != "on" {
			return command.Result{}, errors.New("you can mute me only for yourself; write `/whybot mute`")
		}
		content = reply.NewTextReply("I will answer what you paste only when I am asked; `/whybot unmute` undoes that")
	}
	return command.Result{Reply: content}, s.Store.SetMuted(ctx, thread.NewUserKey(r.Origin.Sender.Platform, r.Origin.Sender.UserID), isMuted)
}
