package mattermost

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"whybot/bot/platform"
	"whybot/bot/reply"

	"github.com/mattermost/mattermost-server/v6/model"
)

// keyProp is the post property that holds the idempotency key.
const keyProp = "whybot_key"

// CreatePost implements platform.Client.
func (a *Adapter) CreatePost(_ context.Context, to platform.Destination, key platform.IdempotencyKey, content *reply.Reply,
) (platform.Post, error) {
	channel, err := a.resolveChannelID(to)
	if err != nil {
		return platform.Post{}, err
	}
	// The server deduplicates posts by PendingPostId for 30 seconds.
	post := &model.Post{ChannelId: channel, RootId: to.Thread, Message: renderMarkdown(content), PendingPostId: "whybot:" + string(key)}
	post.SetProps(model.StringInterface{keyProp: string(key), "attachments": a.renderButtons(content, claims{Channel: channel})})
	created, response, err := a.writeAPI.CreatePost(post)
	if err == nil && created.Id == "" {
		err = errInvalidResponse
	}
	if err != nil {
		return platform.Post{}, classifyError(response, err)
	}
	return platform.Post{Channel: channel, ID: created.Id}, nil
}

func (a *Adapter) resolveChannelID(destination platform.Destination) (string, error) {
	if destination.User == "" {
		return destination.Channel, nil
	}
	self := a.self.Load()
	if self == nil {
		return "", errors.New("not authenticated with Mattermost yet")
	}
	direct, response, err := a.api.CreateDirectChannel(self.Id, destination.User)
	if err == nil && direct.Id == "" {
		err = errInvalidResponse
	}
	if err != nil {
		return "", classifyError(response, err)
	}
	return direct.Id, nil
}

// editTimeLimitErrorID is the server's error for a post that is older than its setting PostEditTimeLimit.
const editTimeLimitErrorID = "api.post.update_post.permissions_time_limit.app_error"

// EditPost implements platform.Client. The new properties replace all the old ones.
func (a *Adapter) EditPost(_ context.Context, post platform.Post, content *reply.Reply) error {
	props := model.StringInterface{"from_bot": "true", "attachments": a.renderButtons(content, claims{Channel: post.Channel})}
	edited, response, err := a.writeAPI.PatchPost(post.ID, &model.PostPatch{Message: new(renderMarkdown(content)), Props: &props})
	if serverError := asServerError(response, err); serverError != nil && serverError.Id == editTimeLimitErrorID {
		return platform.ErrNotEditable
	}
	if isRejectedWith(http.StatusForbidden, response, err) {
		// The server responds alike if the post is deleted, and if the bot's role lacks the permission to edit its own posts.
		if edited, response, err = a.api.GetPost(post.ID, ""); err == nil && edited.Id == post.ID {
			return platform.ErrNotEditable
		}
	}
	if err == nil && edited.Id != post.ID {
		return errInvalidResponse
	}
	return classifyError(response, err)
}

// DeletePost implements platform.Client. It checks the response body, because Client4.DeletePost accepts any page with status 200.
func (a *Adapter) DeletePost(_ context.Context, post platform.Post) error {
	response, err := a.api.DoAPIDelete("/posts/" + url.PathEscape(post.ID))
	if err != nil {
		return classifyError(model.BuildResponse(response), err)
	}
	defer response.Body.Close()
	if model.MapFromJSON(response.Body)["status"] != model.StatusOk {
		return errors.New("delete post: the response does not have the status OK")
	}
	return nil
}

// FindPosts implements platform.Client.
func (a *Adapter) FindPosts(_ context.Context, in platform.Destination, key platform.IdempotencyKey, since time.Time,
) (posts []platform.Post, err error) {
	channel, err := a.resolveChannelID(in)
	if err != nil {
		return nil, err
	}
	var list *model.PostList
	var response *model.Response
	if in.Thread != "" {
		list, response, err = validatePostList(a.api.GetPostThread(in.Thread, "", false))
	} else {
		list, response, err = validatePostList(a.api.GetPostsSince(channel, since.Add(-maxClockSkew).UnixMilli(), false))
	}
	if err != nil {
		return nil, classifyError(response, err)
	}
	for _, post := range list.Posts {
		if post.GetProp(keyProp) == string(key) && post.DeleteAt == 0 {
			posts = append(posts, platform.Post{Channel: channel, ID: post.Id})
		}
	}
	return posts, nil
}

// OpenAttachment implements platform.Client. file.Address is a file id, so the token is sent only to the server.
func (a *Adapter) OpenAttachment(ctx context.Context, file platform.Attachment) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.api.APIURL+"/files/"+url.PathEscape(file.Address), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set(model.HeaderAuth, model.HeaderBearer+" "+a.config.Token)
	response, err := a.downloadClient.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		return nil, classifyError(model.BuildResponse(response), model.AppErrorFromJSON(io.LimitReader(response.Body, 1<<16)))
	}
	return response.Body, nil
}

// Permalink implements platform.Client.
func (a *Adapter) Permalink(_, post string) string { return a.api.URL + "/_redirect/pl/" + post }
