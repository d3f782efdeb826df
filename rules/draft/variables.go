package draft

import (
	"regexp"
	"slices"
	"strings"
)

// These match the tokens that a draft's pattern generalizes. Any other name stays literal, because it may be the module,
// library or command that failed.
var (
	quantityPattern = regexp.MustCompile(`^-?(?:0x\w+|[\d.,:+TZ-]+(?:[eE][-+]?\d+|_[\d.]+|\.(?:batch|extern)|` +
		`(?i:[kmgtp]i?)?[Bb]?|[mun]?s|h))$| `)
	pathRootPattern = regexp.MustCompile(`^([\w-]+=)?(?:[/~$]|\.+/|[a-z]+://)`)
	dataFilePattern = regexp.MustCompile(`\.(?:h5|hdf5|nc|dat|csv|txt|log|out|err|tmp)$`)
	serialIDPattern = regexp.MustCompile(`\w@[a-z]|^[^/]*\d{5}[^/]*$|^[0-9a-f-]{7,}$|^[\d.]+(?:$|\w{0,3}/)`)
	hostPattern     = regexp.MustCompile(`^(?:[a-z]+-)?(?:cpu|gpu|node|nid|login|compute|cn|n|r\d+[a-z])[\d-]*\d(?:[a-z]\d+)*(?:\.|$)` +
		`|\[\d|\.(?:org|com|edu|net|gov|local|internal|cluster)$`)
	hostContextPattern = regexp.MustCompile(`(?i)(?:\b(?:on|node|host|hostname|server)[:=]?|^srun: error:) ?['"]?$`)
	usernamePattern    = regexp.MustCompile(`(?i)(?:\b(?:for|by|as|of) user |\buser(?:name)?(?:[:=] ?['"]?| ['"])|\buid=\d+\()` +
		`([a-z][\w.-]*\w)|\buser ([a-z][\w.-]*) (?:is not|does not|has no|not found)`)
)

// These match exceptions that stay literal: error codes, dependencies and software paths.
var (
	errorCodeContextPattern  = regexp.MustCompile(`(?i)(?:\b(?:error|severe|signal) [(#]?|(?:err|errno|code|status) ?[:=]? ?\(?)$`)
	dependencyContextPattern = regexp.MustCompile(`(?i)\b(?:depend\w*|relies|based) on ['"]?$`)
	softwarePathPattern      = regexp.MustCompile(`\.(?:so(?:\.\d+)*|a|h|hpp|mod|lua)$|/s?bin/[^/]+$`)
)

// usernamePlaceholder replaces a username, so that it is tokenized as a variable, like an email address.
const usernamePlaceholder = "user@example"

// tokenizeVariables is like tokenizeLine, but only numbers, paths, hosts, usernames and ids are variable tokens. If
// keepFileNames is true, file names stay literal.
func tokenizeVariables(line string, keepFileNames bool) []token {
	line = usernamePattern.ReplaceAllStringFunc(line, func(phrase string) string {
		indexes := usernamePattern.FindStringSubmatchIndex(phrase)
		return phrase[:max(indexes[2], indexes[4])] + usernamePlaceholder + phrase[max(indexes[3], indexes[5]):]
	})
	tokens, offset := []token{{}}, 0
	for _, t := range tokenizeLine(line) {
		for _, part := range t.restrictVariable(line[:offset], keepFileNames) {
			if last := &tokens[len(tokens)-1]; last.kind == literalToken && part.kind == literalToken {
				last.text += part.text
			} else {
				tokens = append(tokens, part)
			}
		}
		offset += len(t.text)
	}
	return tokens
}

// restrictVariable makes literal the parts of t that may distinguish one failure from another. precedingText is the line
// before t.
func (t token) restrictVariable(precedingText string, keepFileNames bool) []token {
	var isVariable bool
	switch root := pathRootPattern.FindStringSubmatch(t.text); {
	case t.kind == literalToken:
	case t.kind == numberToken:
		isVariable = quantityPattern.MatchString(t.text) && !errorCodeContextPattern.MatchString(precedingText) ||
			serialIDPattern.MatchString(t.text) && len(t.text) > 6
	case root != nil:
		start, end := len(root[1]), strings.LastIndex(strings.TrimRight(t.text, "/"), "/")
		if end < start || !keepFileNames && !softwarePathPattern.MatchString(t.text) {
			end = len(t.text)
		} else if end == start {
			break
		}
		return []token{{root[1], literalToken}, {t.text[start:end], nameToken}, {t.text[end:], literalToken}}
	default:
		isHost := hostPattern.MatchString(t.text) ||
			hostContextPattern.MatchString(precedingText) && !dependencyContextPattern.MatchString(precedingText)
		isVariable = !softwarePathPattern.MatchString(t.text) &&
			(isHost || serialIDPattern.MatchString(t.text) || dataFilePattern.MatchString(t.text) && !keepFileNames)
	}
	if !isVariable {
		t.kind = literalToken
	}
	return []token{t}
}

var quotedNamePattern = regexp.MustCompile("(?:^|\\W)['\"‘“`]([\\pL_][^\\s'\"’”`]*)['\"’”`]")

// extractIdentifiers returns the literal names in p: quoted words, then words that contain a digit or a dot.
func (p keyPhrase) extractIdentifiers() []string {
	text := renderTokens(p, identity, " ", " ")
	var names []string
	for _, match := range quotedNamePattern.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	for _, t := range tokenizeLine(text) {
		if t.kind == nameToken && !slices.Contains(names, t.text) {
			names = append(names, t.text)
		}
	}
	return names
}
