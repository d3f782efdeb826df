package mattermost

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"whybot/bot/platform"

	"github.com/mattermost/mattermost-server/v6/model"
)

// convertEvent returns the user message that event creates, edits or deletes, or nil.
func (a *Adapter) convertEvent(event *model.WebSocketEvent) ([]platform.Message, error) {
	encoded, _ := event.GetData()["post"].(string)
	var post model.Post
	if json.Unmarshal([]byte(encoded), &post) != nil {
		return nil, nil //nolint:nilerr // the event contains no post
	}
	switch kind := event.EventType(); {
	case kind == model.WebsocketEventPosted:
		channelType, _ := event.GetData()["channel_type"].(string)
		a.channelTypes.Add(post.ChannelId, model.ChannelType(channelType))
	case kind == model.WebsocketEventPostDeleted:
		post.DeleteAt = max(post.DeleteAt, 1) // the event holds the post before its deletion
	case kind != model.WebsocketEventPostEdited || post.EditAt == 0: // pinning also sends post_edited
		return nil, nil
	}
	name, _ := event.GetData()["sender_name"].(string)
	return a.convertPost(&post, strings.TrimPrefix(name, "@"))
}

func (a *Adapter) convertPost(post *model.Post, userName string) ([]platform.Message, error) {
	self := a.self.Load()
	// The response to a slash command has the caller's user id, and the property from_webhook.
	isAutomated := post.GetProp("from_bot") == "true" || post.GetProp("from_webhook") == "true" ||
		post.IsSystemMessage() || post.UserId == self.Id
	m := platform.Message{
		Channel: post.ChannelId, ID: post.Id, Thread: cmp.Or(post.RootId, post.Id), Version: post.EditAt,
		SentAt: time.UnixMilli(max(post.CreateAt, post.EditAt)), User: platform.User{ID: post.UserId, Name: userName},
		IsDeleted: post.DeleteAt != 0, DeletesThread: post.DeleteAt != 0 && post.RootId == "",
	}
	if isAutomated && !m.IsDeleted {
		return nil, nil
	}
	if m.IsDeleted {
		return []platform.Message{m}, nil
	}
	channelType, err := a.lookUpChannelType(post.ChannelId)
	m.IsDirect, m.IsPrivate = channelType == model.ChannelTypeDirect, channelType != model.ChannelTypeOpen
	// The event's own list of mentions is not used, because it includes @channel.
	m.Text, m.IsRequest = platform.StripMention(post.Message, self.Username)
	m.IsRequest, m.Attachments = m.IsRequest || m.IsDirect, listAttachments(post)
	return []platform.Message{m}, err
}

// lookUpChannelType returns "", which counts as private, if the server denies access to channelID.
func (a *Adapter) lookUpChannelType(channelID string) (model.ChannelType, error) {
	if channelType, isCached := a.channelTypes.Get(channelID); isCached {
		return channelType, nil
	}
	channel, response, err := a.api.GetChannel(channelID, "")
	if err == nil && channel.Id != channelID {
		err = errInvalidResponse
	}
	if err = classifyError(response, err); platform.IsPermanent(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	a.channelTypes.Add(channelID, channel.Type)
	return channel.Type, nil
}

func listAttachments(post *model.Post) (attachments []platform.Attachment) {
	for _, id := range post.FileIds {
		file := platform.Attachment{Name: id, Address: id}
		for _, info := range cmp.Or(post.Metadata, &model.PostMetadata{}).Files {
			if info.Id == id {
				file.Name, file.MediaType, file.Size = info.Name, info.MimeType, info.Size
			}
		}
		attachments = append(attachments, file)
	}
	return attachments
}
