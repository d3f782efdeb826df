package redact

import (
	"net/url"
	"regexp"
	"strings"
)

const maxURLLength = 1024

var (
	// hyperlinkPattern matches a terminal escape sequence with free text: a hyperlink or a window title.
	hyperlinkPattern = regexp.MustCompile("\x1b\\][^\x00-\x1f]*")
	// userInfoPattern matches the password of a URL, which users often leave unescaped. An image's @sha256: is no host.
	userInfoPattern = regexp.MustCompile(`^[^/:]*:(.+)@[\w.${}-]+(?::\d{1,5}|:\$\S+)?(?:$|[^\w.:-]|:$)`)
	// portPattern matches what follows a host in a URL whose path has an @.
	portPattern = regexp.MustCompile(`^(?:\d+|\$\{?\w+\}?)[/?]`)
	// capabilityURLPattern matches the part of a URL before a path that is itself the credential: a webhook or a conda token.
	capabilityURLPattern = regexp.MustCompile(`^(?:hooks\.[\w.]+/\w+/|hc-ping\.com/|api\.telegram\.org/bot|[^?]*?/(?:web)?hook\w*/|` +
		`[^?]*?/t/)`)
	// schemelessPattern matches USER:PASSWORD before an @.
	schemelessPattern = regexp.MustCompile(`(?:^|[\s"'=(])[A-Za-z][\w.-]*:([^\s"':/]+)$`)
)

// findURLSecrets adds the credentials in the user information and the path of each URL. Query parameters are named values.
func (d *detector) findURLSecrets() {
	for offset := range listOccurrences(d.text, "://") {
		start := offset + len("://")
		address, _, _ := strings.Cut(d.text[start:min(len(d.text), start+maxURLLength)], "://")
		address = address[:skipWhile(address, 0, func(c byte) bool { return c > ' ' && !isQuote(c) && c != '\\' && c != '>' })]
		d.checkUserInfo(address, start)
		if len(address) < 2*minRandomLength {
			continue
		}
		if prefix := capabilityURLPattern.FindString(address); prefix != "" {
			path := address[len(prefix):skipWhile(address, len(prefix), func(c byte) bool { return isTokenByte(c) || c == ':' || c == '@' })]
			if strings.HasSuffix(prefix, "/t/") || strings.HasPrefix(prefix, "api.telegram.org") {
				path, _, _ = strings.Cut(path, "/")
			}
			if path = strings.TrimRight(path, ".:"); isRandom(path) && !strings.Contains(path, Placeholder) {
				d.matches = append(d.matches, match{start + len(prefix), start + len(prefix) + len(path), kindToken})
			}
		}
	}
	for offset := range listOccurrences(d.text, "@") {
		before := readBefore(d.text, offset)
		before = before[strings.LastIndexAny(before, " \n@")+1:]
		if !isLetter(byteAt(d.text, offset+1)) || !strings.Contains(before, ":") || strings.HasPrefix(d.text[offset:], "@sha") {
			continue
		}
		if groups := schemelessPattern.FindStringSubmatch(before); groups != nil && isComplexPassword(groups[1]) {
			d.addPassword(value{text: groups[1], start: offset - len(groups[1])}, mixedWord)
		}
	}
}

// checkUserInfo adds the password of address, a URL without its scheme at the offset start, or a token in place of its user.
func (d *detector) checkUserInfo(address string, start int) {
	userInfo, _, found := strings.Cut(address, "@")
	if !found {
		return
	}
	if user, _, _ := strings.Cut(userInfo, ":"); len(user) >= 20 && containsOnly(user, isWordByte) && isRandom(user) {
		d.matches = append(d.matches, match{start, start + len(user), kindToken})
	}
	groups := userInfoPattern.FindStringSubmatchIndex(address)
	if groups == nil {
		return
	}
	password := address[groups[2]:groups[3]]
	if !portPattern.MatchString(password) && password != "x-oauth-basic" {
		d.addPassword(value{text: password, start: start + groups[2]}, plainWord)
	}
}

// convertURLEncoding decodes secret if it is percent-encoded, and otherwise encodes it.
func convertURLEncoding(secret string) string {
	if decoded, err := url.PathUnescape(secret); err == nil && decoded != secret {
		return decoded
	}
	return url.QueryEscape(secret)
}
