package redact

import (
	"regexp"
	"strings"
)

// binding is how firmly the syntax ties a value to a name.
type binding int

const (
	unbound binding = iota
	// adjacent values follow the name in prose, a table or a list.
	adjacent
	// assigned values follow = or a colon without quotes, so they may be variables or the rest of a sentence.
	assigned
	// literal values are data: a quoted string, an environment variable's value, or an option's argument.
	literal
)

// declarationWords precede a name and its value in csh, fish, Tcl module files, Dockerfiles and configuration commands.
var declarationWords = newSet("setenv set pushenv ENV -x -gx -Ux define")

// namedWord is a secret-like name in the text.
type namedWord struct {
	word
	class nameClass
}

// isOption reports whether the name is a command-line option.
func (n namedWord) isOption() bool { return n.text[0] == '-' && !strings.HasPrefix(n.text, "---") }

// isUpperCase reports whether the name is written like an environment variable.
func (n namedWord) isUpperCase() bool { return !containsByte(n.text, isLower) }

var (
	// annotationPattern matches a type between a name and its initialiser.
	annotationPattern = regexp.MustCompile(`^(?::[ \t]*(?:&?str|[sS]tring|SecretStr|bytes|Optional\[str\]|str \| None)| string|\[\d*\])$`)
	// valueFieldPattern matches what separates a name from a value that has its own key: XML attributes, Kubernetes and JSON
	// name-value pairs, and the defaults of argparse and Sys.getenv.
	valueFieldPattern = regexp.MustCompile(`^[\s,>]*(?:</\w+>\s*)?(?:(?:type|required|dest)=[\w"']+,\s*)*\\*["'<]?` +
		`(?i:value|default|unset)\\*["']?[ \t]*[=:>][ \t]*`)
	// prosePattern matches the words between a name and its value in a sentence or a prompt.
	prosePattern = regexp.MustCompile(`^(?:(?:for|of|on) (?:user )?\S+?(?: is|:)|(?:is|was)(?: now| set to)?:?|(?:set |changed )?to|` +
		`provided:|\([^()\n]{1,40}\):) +`)
	// userFieldPattern matches a user's name that precedes a password in a list of words.
	userFieldPattern = regexp.MustCompile(`\buser(?:name)? \S+ $`)
	// netrcPattern matches the fields of a .netrc entry that precede the word password.
	netrcPattern = regexp.MustCompile("(?:(?:^|[\n\"'`])[ \t>]*machine \\S+|" +
		`(?:machine \S+|default)[\s>]+login \S+(?:[\s>]+account \S+)?)[\s>]+$`)
)

// parseBinding returns the offset of the value that follows name, and how it is bound.
func parseBinding(text string, name namedWord) (offset int, b binding) {
	if strings.HasSuffix(text[:name.start], "://") { // a URL's user, such as x-access-token
		return name.end, unbound
	}
	window := readAfter(text, name.end)
	rest := strings.TrimLeft(window, "\\\"'`*]}")
	if strings.HasPrefix(window, `\`) && !isQuote(byteAt(strings.TrimLeft(window, `\`), 0)) {
		rest = window // the backslash escapes white space
	}
	rest, _ = cutAnyPrefix(rest, "”", "’", "&quot;")
	isQuoted := strings.ContainsAny(window[:len(window)-len(rest)], "\"'`”’;")
	if equalsIndex := strings.Index(rest, " ="); equalsIndex > 0 && equalsIndex < 20 && annotationPattern.MatchString(rest[:equalsIndex]) {
		rest = rest[equalsIndex:]
	}
	fieldLength := 0
	if isQuoted || hasAnyPrefix(rest, "\n", "\r", "</") {
		fieldLength = len(valueFieldPattern.FindString(rest))
	}
	if fieldLength > 0 {
		rest, b = rest[fieldLength:], literal
	} else if rest, b = parseOperator(text, name, rest, isQuoted); b == unbound {
		rest, b = parseSeparator(text, name, rest, isQuoted)
	}
	return name.end + len(window) - len(rest), b
}

// parseOperator parses an assignment, a comparison or a shell default at the start of rest, and returns what follows it.
func parseOperator(text string, name namedWord, rest string, isQuoted bool) (string, binding) {
	if strings.HasSuffix(text[:name.start], "${") {
		if after, found := cutAnyPrefix(rest, ":-", ":=", "-", "="); found {
			return after, literal
		}
		return rest, unbound
	}
	operator := trimBlanks(strings.TrimLeft(trimBlanks(rest), "."))
	after, found := cutAnyPrefix(operator, "==", "!=", "=>", ":=", "?=", "<<-", "<-", "-> ", "=", "%3D", "%3d", ":", "：", "→")
	if !found || hasAnyPrefix(operator, "::", "://") {
		return rest, unbound
	}
	isEnvironment := (name.isUpperCase() || name.isOption() || name.previous == "export") && rest[0] == '=' && !isBlank(byteAt(after, 0))
	if isEnvironment && byteAt(after, 0) == '`' { // a command substitution
		return rest, unbound
	}
	if isEnvironment && !strings.HasPrefix(operator, "==") {
		return after, literal
	}
	if operator[0] == '=' && len(operator) == len(rest) && isBlank(byteAt(after, 0)) || hasAnyPrefix(operator, "==", "!=") {
		return trimBlanks(after), adjacent // a comparison, or an empty variable before a command
	}
	if strings.HasPrefix(after, "** ") {
		after = after[len("**"):]
	}
	after = trimBlanks(after)
	// A YAML block scalar, or a wrapped line, has the value on the next line.
	blockHeader, isBlock := cutAnyPrefix(after, "|-", ">-", "|", ">", "(", `\`+"\r", `\`)
	if !isBlock || !isLineEnd(blockHeader) {
		blockHeader, isBlock = after, false
	}
	if nextLine, found := cutLineBreak(blockHeader); found {
		if isBlock {
			return nextLine, assigned
		}
		if !isLineEnd(nextLine[readValue(nextLine, 0).next:]) {
			return rest, unbound
		}
		return nextLine, adjacent
	}
	if opening, _ := matchOpeningQuote(after); opening != "" && (isQuoted || !closesString(text, name, after)) {
		return after, literal
	}
	return after, assigned
}

// closesString reports whether the quote that rest begins with ends a string around name, as in "Password: " or "token=" + x.
func closesString(text string, name namedWord, rest string) bool {
	rest = strings.TrimLeft(rest, `\`)
	return isQuote(rest[0]) && strings.Count(readLinePrefix(text, name.start), rest[:1])%2 == 1 && !isAlphanumeric(byteAt(rest, 1))
}

// parseSeparator parses what separates name from a value without an operator, and returns what follows it.
func parseSeparator(text string, name namedWord, rest string, isQuoted bool) (string, binding) {
	switch after, isListed := cutAnyPrefix(rest, ",", ") or ", ") || ", ") ?? "); {
	case isListed && (isQuoted || name.isOption()):
		after = skipArgumentSeparator(after)
		if opening, _ := matchOpeningQuote(after); opening == "" && isQuoted {
			return rest, unbound
		}
		isPair := strings.HasSuffix(strings.TrimRight(readBefore(text, name.start), `\"'`), "(") && name.class == passwordName
		if name.isOption() || name.isUpperCase() || isPair {
			return after, literal
		}
		return after, adjacent
	case strings.HasPrefix(rest, "(") && !isQuoted:
		if opening, _ := matchOpeningQuote(rest[1:]); opening != "" {
			return rest[1:], adjacent
		}
		return rest, unbound
	case strings.HasPrefix(rest, ">") && byteAt(text, name.start-1) == '<' && strings.Contains(rest, "</"+name.text):
		return rest[1:], literal
	}
	if strings.HasSuffix(text[:name.start], " env(") { // Tcl's array of environment variables
		return trimBlanks(strings.TrimPrefix(rest, ")")), literal
	}
	return parseBlanks(text, name, rest, isQuoted)
}

// parseBlanks parses the white space or the words between name and a value, and returns what follows them.
func parseBlanks(text string, name namedWord, rest string, isQuoted bool) (string, binding) {
	after := trimBlanks(rest)
	if name.isOption() {
		after = skipArgumentSeparator(rest)
	}
	switch {
	case len(after) == len(rest) || byteAt(text, name.start-1) == '$' || strings.HasSuffix(text[:name.start], "${"):
		return rest, unbound
	case name.isOption():
		return after, classifyOptionArgument(text, name, after)
	case declarationWords[name.previous] && (name.isUpperCase() || strings.ContainsAny(name.text, "_.")),
		name.text == "password" && netrcPattern.MatchString(readBefore(text, name.start)):
		return after, literal
	case name.class >= shortPasswordName && userFieldPattern.MatchString(readLinePrefix(text, name.start)) &&
		isLineEnd(after[measureBareValue(after):]),
		name.class == passwordName && !isQuoted && isQuote(byteAt(after, 0)) && after[0] != '`' && !closesString(text, name, after):
		return after, literal
	}
	if match := prosePattern.FindString(after); match != "" {
		if opening, _ := matchOpeningQuote(after[len(match):]); opening != "" && hasAnyPrefix(match, "is", "was") {
			return after[len(match):], literal
		}
		return after[len(match):], adjacent
	}
	after, _ = cutAnyPrefix(after, "|", "│", "- ", "..")
	return trimBlanks(strings.TrimLeft(after, ".")), adjacent
}

// proseWords follow an option in a sentence or a usage message.
var proseWords = newSet("option options flag argument parameter switch and or is was via the to on in with must can cannot requires " +
	"instead for when but does")

// classifyOptionArgument returns adjacent if rest, which follows the option name, may be documentation and not an argument.
func classifyOptionArgument(text string, name namedWord, rest string) binding {
	argument := rest[:measureBareValue(rest)]
	isMetavariable := argument != "" && containsOnly(argument, isUpper)
	isAligned := strings.HasPrefix(text[name.end:], "  ")
	if proseWords[argument] || isMetavariable || isAligned || strings.Contains(name.text, "-no-") || strings.Contains(name.text, "-ask-") {
		return adjacent
	}
	return literal
}

// skipArgumentSeparator skips blanks, a line continuation, and the line break in a list that has one quoted item on each line.
func skipArgumentSeparator(text string) string {
	rest := trimBlanks(text)
	unescaped, isContinued := strings.CutPrefix(rest, `\`)
	nextLine, found := cutLineBreak(unescaped)
	if item, isItem := strings.CutPrefix(nextLine, "- "); found && (isContinued || isItem || isQuote(byteAt(nextLine, 0))) {
		return item
	}
	return rest
}
