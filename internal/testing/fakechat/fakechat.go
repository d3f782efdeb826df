// Package fakechat imitates chat platforms on loopback, so that tests can drive the real client libraries.
// It can also drive a real Mattermost server in the same way.
package fakechat

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Chat is a platform as its users see it.
type Chat interface {
	// Env returns the environment variables that connect the bot to the platform.
	Env() []string
	// SetBotAddresses sets the addresses of the bot's processes, which the platform calls round-robin.
	SetBotAddresses(addresses ...string)
	UserID(User) string

	// SendMessage delivers a message and returns its id.
	SendMessage(Message) string
	EditMessage(id, text string)
	DeleteMessage(id string)
	// RunCommand runs a slash command, and ClickButton clicks the button label of post.
	RunCommand(user User, channel Channel, line string) Response
	ClickButton(user User, post Post, label string) Response
	// SubmitDialog returns the bot's error message, or "" if the dialog closes.
	SubmitDialog(user User, dialog *Dialog, text string) string

	// ListPosts returns the current version of the bot's posts in a channel, oldest first.
	ListPosts(channel Channel) []Post
}

// MattermostServer is the fake or a real Mattermost server. InjectFaults and ExpireEditWindow are as in FakeServer.
type MattermostServer interface {
	Chat
	InjectFaults(selectFault func(path string) Fault)
	ExpireEditWindow()
	// RevokeEditPermission removes the permission to edit one's own posts.
	RevokeEditPermission()
	// SendClick is ClickButton without waiting for an ephemeral response.
	SendClick(user User, post Post, label string)
}

// User names a user by their role in a test. A FakeServer also accepts any other name.
type User string

// The users.
const (
	Requester User = ""
	OtherUser User = "other"
	ThirdUser User = "third"
	Staff     User = "staff"
	Admin     User = "admin"
	Sentinel  User = "sentinel"
)

// Email is the email address of every user on a FakeServer.
const Email = "alice@example.org"

// Channel names a channel of which all users and the bot are members.
type Channel string

// The channels.
const (
	HelpChannel    Channel = ""
	StaffChannel   Channel = "staffroom"
	PrivateChannel Channel = "hidden"
	// UnjoinedChannel lacks the bot, so only slash commands work in it. RealMattermost does not have it.
	UnjoinedChannel Channel = "unjoined"
)

// DirectChannel returns the direct message channel of user and the bot.
func DirectChannel(user User) Channel { return Channel("direct" + user) }

func (c Channel) isDirect() bool { return strings.HasPrefix(string(c), "direct") }

// SenderKind is the kind of account that sends a message.
type SenderKind int

// The kinds of sender. RealMattermost supports only SenderHuman and SenderOtherBot.
const (
	SenderHuman SenderKind = iota
	SenderWhybot
	SenderOtherBot
	SenderSystem
)

// Message is a message to send to a channel.
type Message struct {
	Text        string
	Files       []File
	User        User
	SenderKind  SenderKind
	Channel     Channel
	Thread      string
	MentionsBot bool
}

// File is an attachment.
type File struct {
	Name, MediaType string
	Content         []byte
}

// Post is a message of the bot. Text is in the platform's markup.
type Post struct {
	ID, Thread, Text string
	Channel          Channel
	Buttons          []Button
	// isEphemeral marks the Post of a Response.
	isEphemeral bool
}

// Button is a button of a post. Its unexported fields are platform-specific.
type Button struct {
	Label       string
	id, value   string
	url, cookie string
}

func (p Post) findButton(t testing.TB, label string) Button {
	t.Helper()
	for _, b := range p.Buttons {
		if b.Label == label {
			return b
		}
	}
	t.Fatalf("there is no button %q among %v under:\n%s", label, p.Buttons, p.Text)
	return Button{}
}

// Response is an ephemeral response: a text, a dialog, or neither.
type Response struct {
	Text   string
	Dialog *Dialog
	// Post is the ephemeral post that shows Text. Its buttons can be clicked.
	Post Post
}

func newTextResponse(post Post) Response {
	post.isEphemeral = true
	return Response{Text: post.Text, Post: post}
}

// Dialog is an open form with one text field.
type Dialog struct {
	Text           string
	id, state, url string
}

// URL returns the address to which Mattermost submits d.
func (d *Dialog) URL() string { return d.url }

// waitTimeout is the maximum time that a test waits for the bot.
const waitTimeout = 90 * time.Second

// WaitUntil polls condition until it is true, and fails t after waitTimeout.
func WaitUntil(t testing.TB, description string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(min(time.Millisecond+time.Since(start)/20, 100*time.Millisecond)) {
		if time.Since(start) > waitTimeout {
			t.Fatalf("timed out waiting for %s", description)
		}
	}
}

// reverseProxy gives the bot a public URL that stays the same when its processes restart.
type reverseProxy struct {
	handler      http.Handler
	url          string
	addresses    atomic.Pointer[[]string]
	requestCount atomic.Uint64
}

var (
	// trustedCertificates holds the certificate that all TLS servers of httptest share, once trustOnce is done.
	trustedCertificates = x509.NewCertPool()
	trustOnce           sync.Once
	httpClient          = &http.Client{
		Transport: &http.Transport{MaxIdleConnsPerHost: 200, TLSClientConfig: &tls.Config{RootCAs: trustedCertificates}},
	}
)

func newReverseProxy(t testing.TB) *reverseProxy {
	p := &reverseProxy{}
	p.handler = &httputil.ReverseProxy{
		Transport:    httpClient.Transport,
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: p.nextAddress()}) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	server := httptest.NewServer(p.handler)
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

// EnableTLS replaces the bot's public URL with one that uses HTTPS, and returns the server behind it. Call it before Env.
func (p *reverseProxy) EnableTLS(t testing.TB) *httptest.Server {
	server := httptest.NewTLSServer(p.handler)
	t.Cleanup(server.Close)
	trustOnce.Do(func() { trustedCertificates.AddCert(server.Certificate()) })
	p.url = server.URL
	return server
}

// SetBotAddresses implements Chat.
func (p *reverseProxy) SetBotAddresses(addresses ...string) { p.addresses.Store(&addresses) }

func (p *reverseProxy) nextAddress() string {
	addresses := *p.addresses.Load()
	return addresses[p.requestCount.Add(1)%uint64(len(addresses))]
}

// postToBot sends a POST request to address. status is 0 if the request fails.
func postToBot(address, body string, header http.Header) (status int, responseBody string) {
	request, err := http.NewRequest(http.MethodPost, address, strings.NewReader(body)) //nolint:noctx // the bot's own timeouts bound it
	if err != nil {
		return 0, err.Error()
	}
	if request.Header = header; !strings.HasPrefix(body, "{") {
		header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

// object is a JSON object.
type object = map[string]any

func encodeJSON[T any](value T) string {
	encoded, _ := json.Marshal(value) //nolint:errchkjson // value holds only strings and numbers
	return string(encoded)
}
