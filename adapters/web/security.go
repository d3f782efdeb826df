package web

import (
	"net/http"
	"strings"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// ProtectHandler rejects cross-origin requests that change state, and sets the security headers.
// It trusts publicURL as an origin, because a proxy may rewrite the Host header.
func ProtectHandler(publicURL string, next http.Handler) http.HandlerFunc {
	protection := http.NewCrossOriginProtection()
	_ = protection.AddTrustedOrigin(normalizeOrigin(publicURL)) // an invalid origin is simply not trusted
	next = protection.Handler(next)
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		if r.Header.Get("Sec-Fetch-Site") == "" {
			// Over plain HTTP only the Origin header identifies a same-origin form, and no-referrer would set it to null.
			header.Set("Referrer-Policy", "same-origin")
		}
		next.ServeHTTP(w, r)
	}
}

// normalizeOrigin returns address in lower case and without a default port, as in an Origin header.
func normalizeOrigin(address string) string {
	if address = strings.ToLower(address); strings.HasPrefix(address, "https:") {
		return strings.TrimSuffix(address, ":443")
	}
	return strings.TrimSuffix(address, ":80")
}
