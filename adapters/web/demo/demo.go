// Package demo serves a chat page and the console, for one user on the local machine.
package demo

import (
	"context"
	"crypto/rand"
	"embed"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"whybot/adapters/web"
	"whybot/adapters/web/console"
	"whybot/bot"
	"whybot/bot/command"
	"whybot/bot/platform"
	"whybot/bot/sites"
	"whybot/deploy/samples"
	"whybot/rules/markup"
)

//go:embed templates static
var files embed.FS

const (
	// maxMessageSize is far above the limit of a chat platform. The page shows the first maxShownLength characters of a message.
	maxMessageSize = 4 << 20
	maxShownLength = 20_000
)

var visitor = platform.User{ID: "visitor", Name: "You"}

// Demo is the bot with an in-memory channel. It answers only while Run is running.
type Demo struct {
	bot       *bot.Bot
	chat      platform.Handler
	channel   *channel
	templates web.Templates
	pastes    []samples.Paste
	// unexplainedPaste is a failure that no rule explains, for the visitor to teach.
	unexplainedPaste string
	// instanceID is random. A page with another one is from an earlier run, whose message ids mean other messages.
	instanceID string
}

// New fills a bot's empty store with the samples, and makes the visitor its admin.
func New(ctx context.Context, b *bot.Bot) (*Demo, error) {
	pastes, err := samples.LoadPastes()
	if err != nil {
		return nil, err
	}
	traffic, err := samples.LoadTraffic()
	if err != nil {
		return nil, err
	}
	b.Authorizer.AdminIDs = []string{visitor.ID}
	client := &channel{}
	unexplained := traffic[slices.IndexFunc(traffic, func(f samples.Failure) bool { return f.SolvedPercent == 0 })]
	d := &Demo{b, b.Connect(client), client, web.MustParseTemplates(files, nil), pastes, unexplained.Paste, rand.Text()}
	return d, seedStore(ctx, b, traffic)
}

// Run processes messages until ctx ends.
func (d *Demo) Run(ctx context.Context) { d.chat.Run(ctx) }

// Handler serves the chat page and the console.
func (d *Demo) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", d.newPageHandler("chat.html", func(*http.Request) error { return nil }))
	mux.Handle("POST /messages", d.newPageHandler("threads.html", d.handleMessage))
	mux.Handle("POST /clicks", d.newPageHandler("threads.html", d.handleClick))
	mux.Handle("GET /static/{name}", web.NewStaticHandler(files))
	mux.Handle(console.Root, console.NewForDemo(d.bot, visitor.Name+" (demo "+visitor.ID+")"))
	return requireLocalHost(web.ProtectHandler(d.bot.PublicURL, http.MaxBytesHandler(mux, maxMessageSize)))
}

// requireLocalHost prevents DNS rebinding: it accepts only localhost or an IP address as the Host.
func requireLocalHost(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if _, err := netip.ParseAddr(host); err != nil && host != "localhost" {
			http.Error(w, "open the demo as localhost, or by its address", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	}
}

type chatPage struct {
	InstanceID       string
	Pastes           []samples.Paste
	UnexplainedPaste string
	Sites            []*sites.Site
	Threads          []*threadView
}

// newPageHandler returns a handler that runs action, waits until the bot has processed it, and renders templateName.
func (d *Demo) newPageHandler(templateName string, action func(*http.Request) error) http.HandlerFunc {
	respond := func(w http.ResponseWriter, r *http.Request) error {
		if err := action(r); err != nil {
			return err
		}
		if err := d.waitUntilIdle(r.Context()); err != nil {
			return err
		}
		allSites, err := d.bot.Sites.ListSites(r.Context())
		if err != nil {
			return err
		}
		page := chatPage{d.instanceID, d.pastes, d.unexplainedPaste, allSites, d.channel.listThreads()}
		return d.templates.WriteResponse(w, http.StatusOK, templateName, page)
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			http.Error(w, "The demo takes messages of up to 4 MB. Give larger files to whybot diagnose.", http.StatusRequestEntityTooLarge)
		} else if err := respond(w, r); err != nil && r.Context().Err() == nil {
			d.bot.Log.Error("cannot serve the demo", "error", err)
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}
}

func (d *Demo) waitUntilIdle(ctx context.Context) error {
	for {
		if taskCount, err := d.bot.DB.CountTasks(ctx); taskCount == 0 {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (d *Demo) isFromEarlierRun(r *http.Request) bool { return r.FormValue("instance") != d.instanceID }

// slashCommandPattern does not match a path such as /whybot/run.sh.
var slashCommandPattern = regexp.MustCompile(`^/why\w*$`)

func (d *Demo) handleMessage(r *http.Request) error {
	text, cluster := r.FormValue("text"), r.FormValue("cluster")
	threadID := r.FormValue("thread")
	if d.isFromEarlierRun(r) {
		threadID = ""
	}
	m := d.channel.appendMessage(message{Thread: threadID, Text: markup.Truncate(text, maxShownLength)})
	if name, rest := command.CutWord(text); slashCommandPattern.MatchString(name) {
		slashCommand := platform.SlashCommand{Channel: channelID, User: visitor, Name: name, Text: rest, Cluster: cluster}
		reply := d.chat.HandleSlashCommand(r.Context(), slashCommand)
		d.channel.appendMessage(message{Thread: m.Thread, Reply: reply, IsPrivate: true})
		return nil
	}
	text, hasMention := platform.StripMention(text, "whybot")
	return d.chat.EnqueueMessages(r.Context(), platform.Message{
		Channel: channelID, ID: m.ID, Thread: m.Thread, SentAt: time.Now(), User: visitor,
		Text: text, IsRequest: hasMention, Cluster: cluster,
	})
}

func (d *Demo) handleClick(r *http.Request) error {
	if d.isFromEarlierRun(r) {
		return nil
	}
	action, object, _ := strings.Cut(r.FormValue("button"), " ")
	click := platform.Interaction{Channel: channelID, User: visitor, Action: action, Object: object, Text: r.FormValue("text")}
	if reply := d.chat.HandleInteraction(r.Context(), click); reply != nil {
		d.channel.appendMessage(message{Thread: r.FormValue("thread"), Reply: reply, IsPrivate: true})
	}
	return nil
}
