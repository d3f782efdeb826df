package redact

import (
	"regexp"
	"strings"
)

// maxPrivateKeyLength exceeds the length of a private key of 16,384 bits.
const maxPrivateKeyLength = 32 << 10

var (
	// pgpassPattern matches a line of .pgpass: HOST:PORT:DATABASE:USER:PASSWORD.
	pgpassPattern = regexp.MustCompile(`^[\w.*-]+:(?:\d?[56]43\d|\*):[a-z*][\w-]*:[a-z*][\w.-]*:$`)
	// cryptPattern matches a password hash, as in /etc/shadow or a Jupyter configuration.
	cryptPattern = regexp.MustCompile(`^\$(?:[156y]|2[aby]|apr1|argon2\w*)\$[\w./+=,$]{20,}`)
	// keyHeaderPattern matches a header line inside a PEM or an OpenPGP block.
	keyHeaderPattern = regexp.MustCompile(`^(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]*`)
	// keyTrailerPattern matches the last line of a private key.
	keyTrailerPattern = regexp.MustCompile(`^(?:-----END [A-Z ]+-----|Private-MAC: \w+)`)
)

// findFormatSecrets adds the secrets that a file format identifies by their position.
func (d *detector) findFormatSecrets() {
	for _, header := range []string{"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----", "Private-Lines: "} {
		keyEnd := 0
		for offset := range listOccurrences(d.text, header) {
			start := offset + len(header)
			if strings.HasSuffix(header, " ") { // PuTTY's line count
				start = skipWhile(d.text, start, isDigit)
			} else if !strings.Contains(d.text[max(0, offset-len("BEGIN ENCRYPTED ")):offset], "BEGIN ") {
				continue
			}
			if start < keyEnd {
				continue
			}
			if keyEnd = start + measureKeyBody(d.text[start:min(len(d.text), start+maxPrivateKeyLength)]); keyEnd > start {
				d.matches = append(d.matches, match{start, keyEnd, kindPrivateKey})
			}
		}
	}
	for offset := range listOccurrences(d.text, "$") {
		if c := byteAt(d.text, offset+1); isDigit(c) || c == 'y' || c == 'a' {
			if hash := cryptPattern.FindString(readAfter(d.text, offset)); isRandom(hash) && !strings.Contains(hash, Placeholder) {
				d.matches = append(d.matches, match{offset, offset + len(hash), kindPassword})
			}
		}
	}
	for _, port := range []string{"543", "643", ":*:"} {
		for offset := range listOccurrences(d.text, port) {
			d.checkPgpassLine(offset)
		}
	}
}

// measureKeyBody returns the length of the private key that text begins with, whose end may be missing, or 0.
func measureKeyBody(text string) (length int) {
	const minLineLength = 16
	isBase64 := func(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' || c == '=' }
	for rest, shortLineCount := text, 0; shortLineCount <= 2; {
		rest = strings.TrimLeft(rest, " \t\r\n>\\\"'")
		lineLength := skipWhile(rest, 0, isBase64)
		switch trailer, header := keyTrailerPattern.FindString(rest), keyHeaderPattern.FindString(rest); {
		case trailer != "" && length > 0:
			return len(text) - len(rest) + len(trailer)
		case header != "":
			lineLength = len(header)
		case lineLength >= minLineLength:
			length = len(text) - len(rest) + lineLength
		case lineLength == 0:
			return length
		default: // the last line, or a checksum
			shortLineCount++
		}
		rest = rest[lineLength:]
	}
	return length
}

// checkPgpassLine adds the password if offset is in the port or a wildcard of a line of .pgpass.
func (d *detector) checkPgpassLine(offset int) {
	if byteAt(d.text, offset) != ':' && byteAt(d.text, offset+len("5432")) != ':' {
		return
	}
	prefix, rest := readLinePrefix(d.text, offset), readAfter(d.text, offset)
	field := prefix[strings.LastIndexAny(prefix, " \t>\"'`")+1:]
	length := 0
	for colonCount := strings.Count(field, ":"); colonCount < 4 && length < len(rest); length++ {
		if rest[length] == ':' {
			colonCount++
		}
	}
	const maxFieldLength = 128
	if len(field) > maxFieldLength || strings.Count(field, ":") > 3 {
		return
	}
	if v := readValue(d.text, offset+length); pgpassPattern.MatchString(field+rest[:length]) && isLineEnd(readAfter(d.text, v.next)) {
		d.addPassword(v, plainWord)
	}
}
