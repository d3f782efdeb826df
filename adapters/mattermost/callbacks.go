package mattermost

import (
	"bytes"
	"context"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"whybot/bot/platform"
	"whybot/bot/reply"

	"github.com/mattermost/mattermost-server/v6/model"
)

// The paths that the server calls.
const (
	commandsPath = "/mattermost/commands"
	buttonsPath  = "/mattermost/buttons"
	dialogsPath  = "/mattermost/dialogs"
)

// RegisterRoutes adds the endpoints that the server calls.
func (a *Adapter) RegisterRoutes(mux *http.ServeMux) {
	mux.HandleFunc("POST "+commandsPath, a.serveCommand)
	mux.HandleFunc("POST "+buttonsPath, a.serveButton)
	mux.HandleFunc("POST "+dialogsPath, a.serveDialog)
}

func writeJSON[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) //nolint:errchkjson // it fails only if the client has disconnected
}

func (a *Adapter) serveCommand(w http.ResponseWriter, r *http.Request) {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](r.ParseForm()); ok {
		http.Error(w, fmt.Sprintf("the request exceeds the limit of %d MiB", tooLarge.Limit>>20), http.StatusRequestEntityTooLarge)
		return
	}
	field := r.PostForm.Get
	if !a.isCommandToken(field("token")) {
		http.Error(w, "the token is not in WHYBOT_MATTERMOST_COMMAND_TOKENS", http.StatusUnauthorized)
		return
	}
	user := platform.User{ID: field("user_id"), Name: field("user_name")}
	content := a.handler.HandleSlashCommand(r.Context(),
		platform.SlashCommand{Channel: field("channel_id"), User: user, Name: field("command"), Text: field("text")})
	if a.openDialog(field("trigger_id"), user.ID, content) {
		writeJSON(w, model.CommandResponse{ResponseType: model.CommandResponseTypeEphemeral, SkipSlackParsing: true})
		return
	}
	writeJSON(w, a.renderCommandResponse(content, claims{Channel: field("channel_id"), ResponseURL: field("response_url")}))
}

func (a *Adapter) renderCommandResponse(content *reply.Reply, scope claims) model.CommandResponse {
	return model.CommandResponse{
		ResponseType: model.CommandResponseTypeEphemeral, Text: renderMarkdown(content), Attachments: a.renderButtons(content, scope),
		SkipSlackParsing: true, // otherwise a quoted <!channel> becomes a mention
	}
}

func (a *Adapter) isCommandToken(token string) bool {
	return token != "" && slices.ContainsFunc(a.config.CommandTokens, func(known string) bool {
		return subtle.ConstantTimeCompare([]byte(strings.TrimSpace(known)), []byte(token)) == 1
	})
}

// renderButtons signs scope with the action of each button as its context. The server hides the context from its clients, and sends it
// back on a click.
func (a *Adapter) renderButtons(content *reply.Reply, scope claims) []*model.SlackAttachment {
	var actions []*model.PostAction
	for i, b := range content.Buttons {
		scope.Action, scope.Object = b.Action, b.Object
		actions = append(actions, &model.PostAction{
			Id: b.Action + strconv.Itoa(i), Type: model.PostActionTypeButton, Name: b.Label,
			Integration: &model.PostActionIntegration{
				URL:     a.publicURL + buttonsPath,
				Context: model.StringInterface{"grant": a.signClaims(scope, buttonLifetime)},
			},
		})
	}
	if len(actions) == 0 {
		return []*model.SlackAttachment{}
	}
	return []*model.SlackAttachment{{Actions: actions}}
}

func (a *Adapter) serveButton(w http.ResponseWriter, r *http.Request) {
	var click model.PostActionIntegrationRequest
	err := json.NewDecoder(r.Body).Decode(&click)
	signed, _ := click.Context["grant"].(string)
	verified, isValid := a.verifyClaims(signed)
	if err != nil || !isValid || verified.Channel == "" || verified.Channel != click.ChannelId {
		http.Error(w, "the click is not signed by this bot", http.StatusUnauthorized)
		return
	}
	content := reply.NewTextReply("This button has expired")
	if !verified.isExpired() {
		user := platform.User{ID: click.UserId, Name: click.UserName}
		content = a.handler.HandleInteraction(r.Context(),
			platform.Interaction{Channel: verified.Channel, User: user, Action: verified.Action, Object: verified.Object})
	}
	response := model.PostActionIntegrationResponse{SkipSlackParsing: true}
	switch {
	case content == nil, a.openDialog(click.TriggerId, click.UserId, content):
	case verified.ResponseURL != "" && a.replyViaResponseURL(r.Context(), verified, click.UserId, content):
	default:
		response.EphemeralText = renderMarkdown(content)
	}
	writeJSON(w, response)
}

// replyViaResponseURL shows content through the response URL of the slash command whose button was clicked, and reports
// whether it or a direct message was sent. A click's own response would be a reply to the ephemeral post, in a thread that does
// not exist, and clients with collapsed threads do not show it. The URL works five times within 30 minutes.
func (a *Adapter) replyViaResponseURL(ctx context.Context, button claims, userID string, content *reply.Reply) bool {
	address := button.ResponseURL
	if a.config.URL != "" { // the URL begins with the server's site URL, which the bot may be unable to reach
		address = a.api.URL + "/hooks/commands/" + path.Base(address)
	}
	body, _ := json.Marshal(a.renderCommandResponse(content, button)) //nolint:errchkjson // it holds only strings
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return false
	}
	request.Header.Set("Content-Type", "application/json")
	if response, err := a.api.HTTPClient.Do(request); err == nil {
		defer response.Body.Close()
		if text, _ := io.ReadAll(io.LimitReader(response.Body, 16)); response.StatusCode == http.StatusOK && string(text) == "ok" {
			return true
		}
	}
	return a.config.URL != "" && a.handler.SendDirectMessage(ctx, userID, content) == nil
}

// formFieldName is the name of a dialog's only field.
const formFieldName = "text"

// openDialog opens content.Form, and reports whether there is one and it was opened. The dialog's state is visible to the user's
// client, so it is signed for userID only.
func (a *Adapter) openDialog(triggerID, userID string, content *reply.Reply) bool {
	form := content.Form
	if form == nil {
		return false
	}
	response, err := a.api.OpenInteractiveDialog(model.OpenDialogRequest{
		TriggerId: triggerID, URL: a.publicURL + dialogsPath,
		Dialog: model.Dialog{
			CallbackId: form.Submit.Action, Title: form.Title, SubmitLabel: form.Submit.Label,
			State: a.signClaims(claims{Action: form.Submit.Action, Object: form.Submit.Object, User: userID}, dialogLifetime),
			Elements: []model.DialogElement{{DisplayName: "YAML", Name: formFieldName, Type: "textarea", Default: form.Text,
				MaxLength: maxFormLength}},
		},
	})
	if err != nil {
		a.log.Warn("cannot open a dialog", "error", classifyError(response, err))
	}
	return err == nil
}

func (a *Adapter) serveDialog(w http.ResponseWriter, r *http.Request) {
	var submission model.SubmitDialogRequest
	err := json.NewDecoder(r.Body).Decode(&submission)
	verified, isValid := a.verifyClaims(submission.State)
	if err != nil || !isValid || verified.User == "" || verified.User != submission.UserId {
		http.Error(w, "the dialog is not signed by this bot", http.StatusUnauthorized)
		return
	}
	text, _ := submission.Submission[formFieldName].(string)
	content := reply.NewTextReply("This dialog has expired. Copy your text, and open it again")
	if content.IsRefusal = true; !verified.isExpired() {
		content = a.handler.HandleInteraction(r.Context(),
			platform.Interaction{User: a.lookUpUser(verified.User), Action: verified.Action, Object: verified.Object, Text: text})
	}
	var response model.SubmitDialogResponse
	if content.IsRefusal {
		response.Errors = map[string]string{formFieldName: content.RefusalReason()}
	} else if err := a.handler.SendDirectMessage(r.Context(), verified.User, content); err != nil {
		a.log.Warn("cannot reply to a dialog", "error", err)
	}
	writeJSON(w, response)
}

// lookUpUser returns userID with its user name, which a dialog's submission lacks. The name is empty after an error.
func (a *Adapter) lookUpUser(userID string) platform.User {
	if user, _, err := a.api.GetUser(userID, ""); err == nil {
		return platform.User{ID: userID, Name: user.Username}
	}
	return platform.User{ID: userID}
}
