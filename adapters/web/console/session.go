package console

import (
	"errors"
	"net/http"
	"strings"

	"whybot/bot/auth"
)

const cookieName = "whybot_session"

func (rc *requestContext) sessionToken() string {
	if cookie, err := rc.request.Cookie(cookieName); err == nil {
		return cookie.Value
	}
	return ""
}

func (c *console) setSessionCookie(rc *requestContext, session string, maxAgeSeconds int) {
	http.SetCookie(rc.writer, &http.Cookie{
		Name: cookieName, Value: session, Path: Root, MaxAge: maxAgeSeconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(strings.ToLower(c.publicURL), "https:"),
	})
}

func (c *console) authenticate(rc *requestContext) (err error) {
	if rc.userName = c.demoUser; rc.userName == "" {
		rc.userName, err = c.sessions.VerifySession(rc.request.Context(), rc.sessionToken())
	}
	return err
}

func (c *console) requireSession(next handlerFunc) handlerFunc {
	return func(rc *requestContext) error {
		switch err := c.authenticate(rc); {
		case errors.Is(err, auth.ErrInvalidToken):
			return c.renderUnauthorized(rc, "Sign in with a link")
		case err != nil:
			return err
		default:
			return next(rc)
		}
	}
}

func (c *console) renderUnauthorized(rc *requestContext, title string) error {
	return c.renderPage(rc, http.StatusUnauthorized, title, "unauthorized.html", title)
}

// showSignIn does not redeem the link, because chat clients fetch links to preview them.
func (c *console) showSignIn(rc *requestContext) error {
	return c.renderPage(rc, http.StatusOK, "Sign in", "sign-in.html", rc.request.FormValue("pass"))
}

func (c *console) signIn(rc *requestContext) error {
	session, err := c.sessions.RedeemLink(rc.request.Context(), rc.request.PostFormValue("pass"))
	switch {
	case err == nil:
		c.setSessionCookie(rc, session, int(auth.SessionLifetime.Seconds()))
	case !errors.Is(err, auth.ErrInvalidToken):
		return err
	case c.authenticate(rc) != nil: // after a second click on the link, the user already has a session
		return c.renderUnauthorized(rc, "This link has expired, or has been used")
	}
	return rc.redirect(Root)
}

func (c *console) signOut(rc *requestContext) error {
	if err := c.sessions.EndSession(rc.request.Context(), rc.sessionToken()); err != nil {
		return err
	}
	c.setSessionCookie(rc, "", -1)
	return rc.redirect(Root)
}
