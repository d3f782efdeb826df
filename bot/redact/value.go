package redact

import (
	"regexp"
	"strings"
)

// strength is how much a value by itself resembles a secret.
type strength int

const (
	// harmless is a variable, a path, a number, a setting or a placeholder.
	harmless strength = iota
	// plainWord has only letters or only digits, such as swordfish.
	plainWord
	// mixedWord has letters among digits or symbols, such as hunter2.
	mixedWord
	// hexString is generated, but has the form of a digest or a UUID.
	hexString
	randomString
)

// value is a quoted string or a bare word.
type value struct {
	// text excludes the quotes, and begins at the offset start.
	text  string
	start int
	// quote is the last byte of the opening quote, or 0 for a bare word.
	quote byte
	// next is the offset after the value and its closing quote.
	next int
}

func (v value) end() int { return v.start + len(v.text) }

// readValue parses the value at offset, up to maxContextLength bytes.
func readValue(text string, offset int) value {
	window := readAfter(text, offset)
	opening, closing := matchOpeningQuote(window)
	content := window[len(opening):]
	if opening == "" {
		length := measureBareValue(content)
		return value{content[:length], offset, 0, offset + length}
	}
	v := value{start: offset + len(opening), quote: opening[len(opening)-1]}
	for i := 0; i < len(content) && content[i] != '\n'; i++ {
		if strings.HasPrefix(content[i:], closing) {
			v.text, v.next = content[:i], v.start+i+len(closing)
			return v
		}
		if content[i] == '\\' && closing[0] != '\\' && isQuote(byteAt(content, i+1)) && isAlphanumeric(byteAt(content, i+2)) {
			i++
		}
	}
	v.text = content[:measureBareValue(content)] // it is wrapped, truncated or very long
	v.next = v.end()
	return v
}

// matchOpeningQuote returns the quote that text begins with, and its counterpart. A quote may be typographic, be escaped, or have
// a prefix such as Python's b.
func matchOpeningQuote(text string) (opening, closing string) {
	for _, pair := range [...][2]string{{"“", "”"}, {"‘", "’"}, {"&quot;", "&quot;"}, {`"""`, `"""`}} {
		if strings.HasPrefix(text, pair[0]) {
			return pair[0], pair[1]
		}
	}
	start := 0
	if text != "" && strings.IndexByte("brfu$", text[0]) >= 0 {
		start = 1
	}
	end := skipWhile(text, start, func(c byte) bool { return c == '\\' })
	if !isQuote(byteAt(text, end)) {
		return "", ""
	}
	return text[:end+1], text[start : end+1]
}

// measureBareValue returns the length of the unquoted value that text begins with, without the punctuation that follows it.
func measureBareValue(text string) int {
	end := 0
	for end < len(text) && (isAlphanumeric(text[end]) || !endsBareValue(text[end:])) {
		end++
	}
	for ; end > 0; end-- {
		bracket := strings.IndexByte(")]}", text[end-1])
		isUnbalanced := bracket >= 0 && strings.IndexByte(text[:end], "([{"[bracket]) < 0
		if !isUnbalanced && strings.IndexByte(`,.:;\`, text[end-1]) < 0 {
			break
		}
	}
	return end
}

// endsBareValue reports whether rest begins with a delimiter. A password may contain ; & , or | unless another field follows.
func endsBareValue(rest string) bool {
	switch rest[0] {
	case ';', '&', ',', '|':
		nameEnd := skipWhile(rest, 1, isWordByte)
		return nameEnd == 1 && strings.IndexByte("!@#%^*", byteAt(rest, 1)) < 0 || byteAt(rest, nameEnd) == '=' ||
			byteAt(rest, 1) == '.' || hasAnyPrefix(rest, "&amp;", "&quot;", ";User ", ";Initial ", ";Data ")
	case '%':
		return strings.HasPrefix(rest, "%26") && strings.HasPrefix(rest[skipWhile(rest, 1, isWordByte):], "%3D")
	default:
		return rest[0] <= ' ' || isQuote(rest[0]) || hasAnyPrefix(rest, "</", "”", "’", ellipsis)
	}
}

// alphabet begins the character set of an encoder or a generator.
const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

var (
	// referencePattern matches a variable, a template field, an option, a path, a URL or a file name.
	referencePattern = regexp.MustCompile(`^(?:\$[A-Z_][A-Z\d_]*\b|\$[a-z_]+$|\$[\d@*#?]$|%(?:[(\w]\w*(?:[%)]|$)|s\W)|` +
		`\w+ %s$|[<\[({].*[>\])}]|[<{\[(]\w*$|` +
		`\{\{|--?[a-zA-Z][a-z-]*(?:[= ]|$)|!\w+$|@?(?:~|\.\.?)/|~\w+/|@?/[a-z][a-z\d._-]*(?:/|$)|/[A-Z][a-z]+/|\w+://|[A-Z]:\\|(?:env|file):)|` +
		`\$[({]|\$[A-Z_]{4,}\b|\{\w*\}|^[A-Z][A-Z\d]*(?:_[A-Z][A-Z\d]*)+$|^[a-z][a-z\d_.-]*(?:/[a-z\d_.-]+){2,}$|` +
		`\.(?:txt|json|ya?ml|toml|ini|cfg|conf|env|key|pem|crt|pub|lic|dat|log|out|sh|py|R|x|csv|tsv|gz|bam|vcf|pt|h5|keytab)$`)
	// placeholderPattern matches what people and programs write to omit a secret.
	placeholderPattern = regexp.MustCompile(`(?i)^(?:\w{1,6}[_-])?(?:[*x.#•_-]|…){3,}$|\*\*\*|xxxxx|redacted|` +
		`(?-i:` + alphabet + `)|your[_ -]|[_ -]here$|` +
		`^(?:hidden|masked|removed|omitted|placeholder|todo)$`)
	// expressionPattern matches a call, an index or an attribute.
	expressionPattern = regexp.MustCompile(`^[*&(+]*(?:(?:[A-Za-z_]\w*(?:\.|::|->))+\w+|[A-Za-z_]+\d{0,3}|[a-z_][a-z\d]*_\w+)[(\[]|` +
		`^[*&(+]*[a-z_][a-z\d_]*(?:(?:\.|::|->|\$)[A-Za-z_][A-Za-z_]*\d?)+$|^[A-Za-z]+\.[A-Za-z_]+$`)
	// identifierPattern matches words that are joined by underscores or hyphens.
	identifierPattern = regexp.MustCompile(`^_*[A-Za-z]+\d*(?:[_-]+[A-Za-z]+\d*)+$`)

	// settings are the words that programs print about a secret, or accept in its place.
	settings = newSet("true false yes no on off none null nil na nan undefined unset set empty blank default auto ask prompt stdin env " +
		"value line data arg args result name str string bytes " +
		"int bool char text optional required any object character enabled disabled incorrect invalid valid expired " +
		"wrong bad failed fail failure error denied rejected accepted missing unknown permission changed updated unchanged ok success " +
		"successful done passed skip skipped sorry not authentication login user username input read again reset needed correct " +
		"pass password passwd pwd passphrase token secret key bearer basic first second final forward backward all warning traceback killed")
)

// measureStrength rates v. If isLiteral, the syntax guarantees that a bare v is not an expression.
func measureStrength(v value, isLiteral bool) strength {
	text := v.text
	const minLength = 3
	switch {
	case len(text) < minLength || isBlank(text[0]) || isNumber(text) && (len(text) == minLength || !containsOnly(text, isDigit)):
		return harmless
	case containsOnly(text, isDigit):
		return plainWord
	case !containsByte(text, isAlphanumeric) || settings[strings.ToLower(strings.TrimRight(text, ".!?"))]:
		return harmless
	case text[0] == '$' && v.quote != '\'' && isLiteral && containsOnly(text[1:], isWordByte):
		return harmless
	case isReference(text):
		return harmless
	case isHex(text):
		return hexString
	case !isLiteral && strings.ContainsAny(text, ".:$>([") && expressionPattern.MatchString(text) &&
		(!hasBothCases(text) || isWordLike(text) || !isRandom(text)):
		return harmless
	case isRandom(text):
		return randomString
	case containsOnly(strings.TrimRight(text, "?!"), func(c byte) bool { return isLetter(c) || isBlank(c) || c >= 0x80 }):
		if len(text) >= 8 && hasBothCases(text[1:]) && !isWordLike(text) {
			return mixedWord
		}
		return plainWord
	case identifierPattern.MatchString(text) && (!containsByte(text, isDigit) || !hasBothCases(text) && !isLiteral):
		return plainWord
	default:
		return mixedWord
	}
}

// isReference reports whether text stands for a value without being one.
func isReference(text string) bool {
	if !containsOnly(text, isAlphanumeric) {
		return referencePattern.MatchString(text) || placeholderPattern.MatchString(text)
	}
	return containsOnly(text, isLetter) && placeholderPattern.MatchString(text) || strings.Contains(strings.ToLower(text), "xxxxx") ||
		strings.Contains(text, alphabet)
}

// isNumber accepts integers, decimals, ratios, percentages, times and sizes.
func isNumber(text string) bool {
	text = strings.TrimRight(text, "kKMGTBims")
	return containsByte(text, isDigit) &&
		containsOnly(text, func(c byte) bool { return isDigit(c) || strings.IndexByte(".,:_/%+-e", c) >= 0 }) &&
		strings.Count(text, "e") <= 1 && text[0] != 'e' && strings.Count(text, "-") <= 2
}

// isComplexPassword reports whether text has both cases and a digit or a symbol, or is random. Few host, partition or file names do.
func isComplexPassword(text string) bool {
	hasSymbol := strings.ContainsAny(text, "!@#$%^&*+?")
	return len(text) >= 6 && (hasBothCases(text) && (containsByte(text, isDigit) || hasSymbol) || hasSymbol && containsByte(text, isDigit)) ||
		isRandom(text) && !isHex(text)
}
