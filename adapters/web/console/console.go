// Package console serves the admin web pages: the rule list, the rule editor, the history, the gaps and the statistics.
package console

import (
	"embed"
	"errors"
	"html/template"
	"log/slog"
	"net/http"
	"strings"

	"whybot/adapters/web"
	"whybot/bot"
	"whybot/bot/analytics"
	"whybot/bot/auth"
	"whybot/bot/editor"
	"whybot/bot/sites"
	"whybot/store/db"
)

// Root is the path under which the console is to be mounted.
const Root = "/console/"

//go:embed templates static
var files embed.FS

type console struct {
	editor    *editor.Editor
	analytics *analytics.Service
	sites     *sites.Sites
	sessions  *auth.Sessions
	publicURL string
	log       *slog.Logger
	templates web.Templates
	// demoUser is the user name of every request in the demo, which needs no session. It is empty otherwise.
	demoUser string
}

// New returns a console that requires a session.
func New(b *bot.Bot) http.Handler { return newHandler(b, "") }

// NewForDemo returns a console that requires no session, records all changes under demoUser, and labels its data as samples.
func NewForDemo(b *bot.Bot, demoUser string) http.Handler { return newHandler(b, demoUser) }

func newHandler(b *bot.Bot, demoUser string) http.Handler {
	c := &console{
		editor: b.Editor, analytics: b.Analytics, sites: b.Sites, sessions: b.Sessions, publicURL: b.PublicURL, log: b.Log,
		templates: web.MustParseTemplates(files, templateFuncs), demoUser: demoUser,
	}
	mux := http.NewServeMux()
	mux.Handle("GET /console/static/{name}", web.NewStaticHandler(files))
	mux.Handle("GET "+auth.SignInPath, c.adaptHandler(c.showSignIn))
	mux.Handle("POST "+auth.SignInPath, c.adaptHandler(c.signIn))
	for pattern, handle := range map[string]handlerFunc{
		"GET /console/{$}":                  c.showOverview,
		"GET /console/rules":                c.listRules,
		"GET /console/rules/{name}":         c.showRule,
		"POST /console/rules/{name}":        c.updateRule,
		"GET /console/rules/{name}/confirm": c.showConfirmation,
		"POST /console/scope":               c.applyScope,
		"GET /console/new":                  c.showNewRule,
		"POST /console/preview":             c.showPreview,
		"POST /console/backtest":            c.showBacktest,
		"POST /console/save":                c.saveRule,
		"GET /console/export":               c.exportRules,
		"GET /console/history":              c.showHistory,
		"GET /console/gaps":                 c.listGaps,
		"POST /console/sign-out":            c.signOut,
		Root:                                func(*requestContext) error { return errors.New("the console has no such page") },
	} {
		mux.Handle(pattern, c.adaptHandler(c.requireSession(handle)))
	}
	return web.ProtectHandler(b.PublicURL, mux)
}

type handlerFunc func(*requestContext) error

// requestContext holds the state of one request.
type requestContext struct {
	request *http.Request
	writer  http.ResponseWriter
	// userName is empty until the session is verified.
	userName string
}

func (rc *requestContext) redirect(location string) error {
	http.Redirect(rc.writer, rc.request, location, http.StatusSeeOther)
	return nil
}

// adaptHandler responds to a store error from handle with status 500, and to any other error with status 404.
func (c *console) adaptHandler(handle handlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		rc := &requestContext{request: r, writer: w}
		if _, isTooLarge := errors.AsType[*http.MaxBytesError](r.ParseForm()); isTooLarge {
			http.Error(w, "The text is too large. Keep only the part of the paste that shows the failure.", http.StatusRequestEntityTooLarge)
			return
		}
		err := handle(rc)
		switch {
		case err == nil || r.Context().Err() != nil:
		case db.IsStoreError(err):
			c.log.Error("cannot serve the console", "error", err)
			http.Error(w, "The database request failed. See the log of whybot serve for the cause.", http.StatusInternalServerError)
		default:
			_ = c.renderPage(rc, http.StatusNotFound, "Not found", "not-found.html", err) // no fallback remains
		}
	}
}

// layout is the data of the template around every page.
type layout struct {
	Title, Section, UserName string
	IsDemo                   bool
	Content                  template.HTML
}

func (c *console) renderPage(rc *requestContext, status int, title, templateName string, data any) error {
	content, err := c.templates.Render(templateName, data)
	if err != nil {
		return err
	}
	section, _, _ := strings.Cut(strings.TrimPrefix(rc.request.URL.Path, Root), "/")
	return c.templates.WriteResponse(rc.writer, status, "layout.html", layout{title, section, rc.userName, c.demoUser != "", content})
}
