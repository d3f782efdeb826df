package fakechat

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

// FakeServer is a Chat that supports fault injection.
type FakeServer interface {
	Chat
	// Redeliver delivers the original version of the message id again.
	Redeliver(id string)
	// InjectFaults sets the function that selects the fault of each request of the bot, by its URL path.
	InjectFaults(func(path string) Fault)
	// DropSockets closes the bot's sockets. With discardHistory, none of them can be resumed.
	DropSockets(discardHistory bool)
	// ExpireEditWindow makes the server reject edits of the bot's existing posts.
	ExpireEditWindow()
}

// storedMessage is a message of a user or of the bot.
type storedMessage struct {
	Message
	id                             string
	originalText                   string
	createdAt, editedAt, deletedAt time.Time
	// buttons and key are set only for a post of the bot, whose Text is in the platform's markup.
	buttons       []Button
	key           string
	isEditExpired bool
}

func (e *storedMessage) toPost() Post {
	return Post{ID: e.id, Thread: e.Thread, Text: e.Text, Channel: e.Channel, Buttons: e.buttons}
}

// serverState is the state that both fake servers have: messages, sockets and faults.
type serverState struct {
	*reverseProxy
	faultInjector
	t      testing.TB
	lastID atomic.Int64

	mutex             sync.Mutex
	messagesByID      map[string]*storedMessage
	messagesByChannel map[Channel][]*storedMessage
	repliesByThread   map[string][]*storedMessage
	sockets           []*websocket.Conn
	// responsesByTrigger holds the bot's response to each command or click, by trigger id.
	responsesByTrigger map[string]Response
}

func (s *serverState) start(t testing.TB, api http.Handler, denyAccess http.HandlerFunc) {
	s.t, s.reverseProxy = t, newReverseProxy(t)
	s.messagesByID, s.messagesByChannel = map[string]*storedMessage{}, map[Channel][]*storedMessage{}
	s.repliesByThread, s.responsesByTrigger = map[string][]*storedMessage{}, map[string]Response{}
	s.faultInjector.start(t, api, denyAccess)
}

// ExpireEditWindow implements FakeServer.
func (s *serverState) ExpireEditWindow() {
	s.withLock(func() {
		for _, message := range s.messagesByID {
			message.isEditExpired = true
		}
	})
}

// UserID implements Chat.
func (*serverState) UserID(user User) string {
	return "U" + strings.ToUpper(string(cmp.Or(user, "asker")))
}

func parseUserID(id string) User { return User(strings.TrimSuffix(strings.ToLower(id[1:]), "asker")) }

func formatChannelID(c Channel) string { return "C" + string(c) }
func parseChannelID(id string) Channel { return Channel(strings.TrimPrefix(id, "C")) }

func (s *serverState) newID(prefix string) string {
	return prefix + strconv.FormatInt(s.lastID.Add(1), 10)
}

// withLock calls run with the mutex held. addMessage, findMessage and dropSockets require the mutex.
func (s *serverState) withLock(run func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	run()
}

func (s *serverState) addMessage(id string, m Message) *storedMessage {
	e := &storedMessage{Message: m, id: id, originalText: m.Text, createdAt: time.Now()}
	s.messagesByID[id] = e
	s.messagesByChannel[m.Channel] = append(s.messagesByChannel[m.Channel], e)
	s.repliesByThread[m.Thread] = append(s.repliesByThread[m.Thread], e)
	return e
}

// findMessage returns the message id, or nil if it is unknown or deleted.
func (s *serverState) findMessage(id string) *storedMessage {
	if e := s.messagesByID[id]; e != nil && e.deletedAt.IsZero() {
		return e
	}
	return nil
}

// ListPosts implements Chat.
func (s *serverState) ListPosts(channel Channel) (posts []Post) {
	s.withLock(func() {
		for _, e := range s.messagesByChannel[channel] {
			if e.key != "" && e.deletedAt.IsZero() {
				posts = append(posts, e.toPost())
			}
		}
	})
	return posts
}

func (s *serverState) findResponse(trigger string) (response Response, isFound bool) {
	s.withLock(func() { response, isFound = s.responsesByTrigger[trigger] })
	return response, isFound
}

// serveSocket calls onOpen with the mutex held, and then onMessage for each message until the socket closes.
func (s *serverState) serveSocket(w http.ResponseWriter, request *http.Request, onOpen func(*websocket.Conn), onMessage func([]byte)) {
	socket, err := (&websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}).Upgrade(w, request, nil)
	if err != nil {
		return
	}
	defer socket.Close()
	s.withLock(func() {
		onOpen(socket)
		s.sockets = append(s.sockets, socket)
	})
	for _, data, err := socket.ReadMessage(); err == nil; _, data, err = socket.ReadMessage() {
		onMessage(data)
	}
	s.withLock(func() {
		s.sockets = slices.DeleteFunc(s.sockets, func(other *websocket.Conn) bool { return other == socket })
	})
}

// WaitForSocket waits until the bot is connected.
func (s *serverState) WaitForSocket() {
	WaitUntil(s.t, "the bot's socket", func() (connected bool) {
		s.withLock(func() { connected = len(s.sockets) > 0 })
		return connected
	})
}

func (s *serverState) dropSockets() {
	for _, socket := range s.sockets {
		_ = socket.Close()
	}
	s.sockets = nil
}

// serveFile serves a file, whose id has the form MESSAGE_ID-INDEX.
func (s *serverState) serveFile(w http.ResponseWriter, request *http.Request) {
	id, number, _ := strings.Cut(request.PathValue("file"), "-")
	index, _ := strconv.Atoi(number)
	var e *storedMessage
	if s.withLock(func() { e = s.findMessage(id) }); e == nil {
		http.Error(w, encodeJSON(object{"message": "No such file", "status_code": 404}), http.StatusNotFound)
		return
	}
	_, _ = w.Write(e.Files[index].Content)
}
