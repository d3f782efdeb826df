package redact

import (
	"regexp"
	"strings"
)

// minWordLength is the length from which a plain word is taken for a secret although its name is ambiguous.
const minWordLength = 6

// detector finds the secrets in one text, without knowledge of other texts.
type detector struct {
	text    string
	matches []match
	// keywords holds the words that suggest a credential nearby, in order.
	keywords []word
	command  commandState
	// valueEnd is the end of the last secret. The words before it need no check.
	valueEnd int
}

// word is an identifier, an option or a dotted name.
type word struct {
	text       string
	start, end int
	// previous is the word before it if only one space separates them.
	previous string
}

func detectSecrets(text string) []match {
	text = normalizeWhitespace(text)
	d := detector{text: text}
	var last word
	for start, end := range listRuns(text, isWordByte) {
		if start < d.valueEnd {
			continue
		}
		w := d.newWord(start, end, last)
		d.checkCommand(w, text[last.end:start])
		if class := d.classifyWord(w); class != ordinaryName {
			d.checkName(namedWord{w, class})
		}
		last = w
	}
	d.findURLSecrets()
	d.findFormatSecrets()
	d.findUnnamedTokens()
	return d.matches
}

func (d *detector) newWord(start, end int, last word) word {
	text := strings.TrimRight(d.text[start:end], ".")
	if strings.HasSuffix(d.text[:start], "${") {
		text, _, _ = strings.Cut(text, "-")
	}
	w := word{text: text, start: start, end: start + len(text)}
	if start == last.end+1 && isBlank(d.text[last.end]) {
		w.previous = last.text
	}
	return w
}

func (d *detector) classifyWord(w word) nameClass {
	if len(w.text) < 2 || isDigit(w.text[0]) {
		return ordinaryName
	}
	qualifier := w.previous
	if w.text[0] == '-' || !containsOnly(qualifier, isLetter) || qualifier == "export" || qualifier == "my" {
		qualifier = ""
	}
	class := classifyName(w.text, qualifier)
	if class == ordinaryName && strings.HasSuffix(w.text, "LICENSE_ID") { // CryoSPARC's license key
		return keyName
	}
	return class
}

// checkName adds the value of name if it is strong enough for the name's class and the binding.
func (d *detector) checkName(name namedWord) {
	if name.class == tokenName || name.class == passwordName {
		d.keywords = append(d.keywords, name.word)
	}
	offset, b := parseBinding(d.text, name)
	if b == unbound {
		return
	}
	v, b := d.readBoundValue(name, offset, b)
	if name.class == keyName && d.checkCredentialPair(v) {
		return
	}
	if d.isSecret(name, v, b) || d.isWrappedSecret(name, v) {
		d.addValue(v, describeKind(name))
	}
}

var (
	// schemePattern matches the scheme in an Authorization header.
	schemePattern = regexp.MustCompile(`^\\*["']?(?i:bearer|basic|token|api-?key|oauth|negotiate) +`)
	// shellDefaultPattern matches the start of an expansion with a default value.
	shellDefaultPattern = regexp.MustCompile(`^\\*"?\$\{\w+:?[-=]`)
)

// readBoundValue reads the value at offset, and skips what wraps the secret itself.
func (d *detector) readBoundValue(name namedWord, offset int, b binding) (value, binding) {
	window := readAfter(d.text, offset)
	if prefix := shellDefaultPattern.FindString(window); prefix != "" {
		return readValue(d.text, offset+len(prefix)), literal
	}
	if strings.HasPrefix(window, "pass:") { // OpenSSL's source of a password
		return readValue(d.text, offset+len("pass:")), literal
	}
	if prefix := schemePattern.FindString(window); prefix != "" && isTokenByte(byteAt(window, len(prefix))) {
		return readValue(d.text, offset+len(prefix)), assigned
	}
	// `set -x` quotes a whole assignment whose value has special characters.
	if byteAt(d.text, name.start-1) == '\'' && b == literal && strings.Contains(readLinePrefix(d.text, name.start), "+ ") {
		if length := strings.IndexAny(window, "'\n"); length > 0 && d.text[offset-1] == '=' {
			return value{window[:length], offset, '\'', offset + length + 1}, b
		}
	}
	return readValue(d.text, offset), b
}

func describeKind(name namedWord) string {
	switch {
	case name.class >= shortPasswordName:
		return kindPassword
	case strings.Contains(strings.ToLower(name.text), "private") && strings.HasSuffix(strings.ToLower(name.text), "key"):
		return kindPrivateKey
	default:
		return kindToken
	}
}

// isSecret decides whether v, which is bound to name by b, is a secret.
func (d *detector) isSecret(name namedWord, v value, b binding) bool {
	s := measureStrength(v, b == literal)
	if s == harmless || s < hexString && d.isNameOrPrompt(v, b) {
		return false
	}
	isQuery := byteAt(d.text, name.start-1) == '?' || byteAt(d.text, name.start-1) == '&'
	switch name.class {
	case passwordName:
		return s >= mixedWord && (b > adjacent || !d.isInSentence(name, v, s)) || b == literal || b == assigned && d.isWholeField(name, v)
	case shortPasswordName:
		return d.isShortPassword(name, v, b, s)
	case tokenName:
		return isToken(name, v, b, s)
	case keyName:
		return s >= hexString && (b > adjacent || s == randomString && len(v.text) >= minTokenLength) ||
			b == literal && s == mixedWord && isComplexPassword(v.text) && (isQuery || !isWordLike(v.text))
	default:
		return b > adjacent && len(v.text) >= minTokenLength && (s == randomString || s == hexString && (isQuery || d.isKeyField(name, v, b)))
	}
}

// isToken is isSecret for a tokenName, which may also be a parser's or a language model's token.
func isToken(name namedWord, v value, b binding, s strength) bool {
	const minNamedLength = 8
	isOpaque := s >= mixedWord && (b > adjacent || isComplexPassword(v.text))
	isCredentialSetting := b == literal && !isNumber(v.text) &&
		(name.isUpperCase() || !strings.HasSuffix(strings.ToLower(name.text), "token"))
	return s >= hexString || len(v.text) >= minNamedLength && (isOpaque || isCredentialSetting) ||
		len(v.text) >= minWordLength && isOpaque && isCredentialSetting
}

// isNameOrPrompt reports whether v is a variable that holds a secret, the name of the next field, or a text that asks for a secret.
func (d *detector) isNameOrPrompt(v value, b binding) bool {
	if v.quote != 0 {
		lower := strings.ToLower(v.text)
		return strings.HasSuffix(strings.TrimSpace(lower), ":") || strings.Contains(lower, " ") &&
			(b == adjacent || strings.Contains(lower, "password") || strings.Contains(lower, "token") || strings.Contains(lower, " key"))
	}
	next := byteAt(d.text, v.next)
	if b == adjacent && (next == ':' || strings.Contains(strings.TrimRight(v.text, "="), "=")) {
		return true
	}
	isIdentifier := containsOnly(v.text, func(c byte) bool { return isAlphanumeric(c) || c == '_' })
	return (b != literal || next == ',' || next == ')') && isIdentifier && classifyName(v.text, "") != ordinaryName &&
		(!containsByte(v.text, isDigit) || next == ',' || next == ')' || strings.Contains(v.text, "_") && !hasBothCases(v.text))
}

// isInSentence reports whether v, which is adjacent to name, is more likely the next word of a sentence: a host or a user.
func (d *detector) isInSentence(name namedWord, v value, s strength) bool {
	separator := d.text[name.end:v.start]
	isStated := strings.Contains(separator, " is") || strings.Contains(separator, " was") || strings.HasSuffix(separator, ": ")
	isAlone := isLineEnd(d.text[v.next:]) && !strings.Contains(separator, "\n")
	if strings.ContainsAny(v.text, "[]/") || strings.Contains(v.text, "@") && !isComplexPassword(v.text) {
		return s < hexString
	}
	return !isStated && !isAlone && v.quote == 0 && s < hexString && !isComplexPassword(v.text)
}

// isWholeField reports whether v, a plain word that is assigned to name, fills a field of a configuration file, a URL or a
// connection string. A variable in an argument list and the start of a sentence do not.
func (d *detector) isWholeField(name namedWord, v value) bool {
	separator, rest := d.text[name.end:v.start], d.text[v.next:]
	switch {
	case strings.Contains(separator, " =") && d.isVariable(name, v), strings.HasSuffix(readBefore(d.text, name.start), "'s "):
		return false
	case separator == "=":
		return !hasAnyPrefix(rest, ")", ", ", ",\n", ",\r", " )")
	default:
		return isLineEnd(rest) || hasAnyPrefix(trimBlanks(rest), "#", ";") || strings.Contains(separator, ":") && hasAnyPrefix(rest, ",", "}")
	}
}

// isVariable reports whether `name = v` is a statement of a program, and not a line of a configuration file.
func (d *detector) isVariable(name namedWord, v value) bool {
	if strings.Contains(v.text, "_") || strings.HasPrefix(name.text, "self.") || strings.Contains(readLinePrefix(d.text, name.start), ",") {
		return true
	}
	before := d.text[max(0, name.start-4*maxContextLength):name.start]
	for offset := range listOccurrences(before, v.text) {
		if !isWordByte(byteAt(before, offset-1)) && hasAnyPrefix(before[offset+len(v.text):], " =", ",", ")") {
			return true
		}
	}
	return false
}

// stageNamePattern matches the name of an iteration or a working directory, such as 2nd or run1.
var stageNamePattern = regexp.MustCompile(`^(?:\d+(?:st|nd|rd|th)|(?:run|step|pass|round|stage|iter|job|first|second|third|final)\d{0,2})$`)

// isShortPassword is isSecret for a shortPasswordName, which may also be a test result, an iteration or a directory.
func (d *detector) isShortPassword(name namedWord, v value, b binding, s strength) bool {
	switch {
	case isNumber(v.text), stageNamePattern.MatchString(v.text), name.text == "PWD",
		name.text == "PASS" && b != literal && !strings.Contains(d.text[name.end:v.start], "="):
		return false
	case b == adjacent:
		return s >= mixedWord && (isComplexPassword(v.text) || name.previous == "my") && !d.isInSentence(name, v, s)
	case s == plainWord:
		endsWithKeyword := classifyName(name.text[max(0, len(name.text)-len("_pass")):], "") != ordinaryName
		return endsWithKeyword && len(v.text) >= minWordLength && !strings.ContainsAny(v.text, "_ ") &&
			(b == literal || name.text != "pass" && d.isWholeField(name, v))
	default:
		return true
	}
}

// isKeyField reports whether the bare name key is an API key's, although its value v could be a digest. That is so for an option,
// a keyword argument, and in the configuration files of Copernicus, ECMWF and Kaggle.
func (d *detector) isKeyField(name namedWord, v value, b binding) bool {
	if !strings.EqualFold(strings.TrimLeft(name.text, "-"), "key") {
		return false
	}
	isJSON := isQuote(byteAt(strings.TrimLeft(readAfter(d.text, name.end), `\`), 0))
	return strings.Contains(v.text, "-") ||
		b == literal && (!isJSON || isLineStart(d.text, name.start) || strings.Contains(readBefore(d.text, name.start), "username"))
}

// checkCredentialPair adds the password if v is USER:PASSWORD.
func (d *detector) checkCredentialPair(v value) bool {
	user, _, found := strings.Cut(v.text, ":")
	if !found || strings.ContainsAny(user, " /{(") || strings.HasPrefix(v.text[len(user):], "://") {
		return false
	}
	return d.addPassword(cutValue(v, len(user)+1), mixedWord)
}

// cutValue returns v without its first length bytes.
func cutValue(v value, length int) value {
	v.text, v.start = v.text[length:], v.start+length
	return v
}

// addPassword adds v, which its position identifies as a password, if it has at least minStrength.
func (d *detector) addPassword(v value, minStrength strength) bool {
	isSecret := measureStrength(v, true) >= minStrength
	if isSecret {
		d.addValue(v, kindPassword)
	}
	return isSecret
}

// addValue adds v, with its remainder if it is very long or wrapped.
func (d *detector) addValue(v value, kind string) {
	end := v.end()
	if v.next == end {
		if isTokenByte(byteAt(d.text, end)) && len(v.text) >= maxContextLength/2 {
			end = skipWhile(d.text, end, func(c byte) bool { return isTokenByte(c) || c == '=' || c == '%' })
		}
		end = findWrappedEnd(d.text, v.start, end)
	}
	d.matches, d.valueEnd = append(d.matches, match{v.start, end, kind}), end
}

// isWrappedSecret reports whether v is the start of a secret that is too short to look random before the line is wrapped.
func (d *detector) isWrappedSecret(name namedWord, v value) bool {
	if v.next != v.end() || v.text == "" || len(v.text) >= 2*minRandomLength || len(readLinePrefix(d.text, v.end())) < minWrapWidth {
		return false
	}
	start, end := findContinuation(d.text, v.start, v.end())
	v.text += d.text[start:min(end, start+maxSampleLength)]
	return end-start >= minRandomLength && d.isSecret(name, v, adjacent)
}
