package scheduler

// Token is one unquoted word of a directive. Start and End are its byte offsets in the tokenized text.
type Token struct {
	Text       string
	Start, End int
}

// Tokenize splits the text after a directive prefix as sbatch does. Unlike a shell it expands nothing, and "#"
// starts a comment even inside a word. quotesClosed is false if text ends inside quotes.
func Tokenize(text string) (tokens []Token, quotesClosed bool) {
	var (
		word      []byte
		quote     byte
		isEscaped bool
	)
	start := -1
	for i, c := range []byte(text + " ") {
		if quote == 0 && (c == ' ' || c == '\t' || c == '\r' || c == '\n' || c == '#' && !isEscaped) {
			if start >= 0 && len(word) > 0 {
				tokens = append(tokens, Token{string(word), start, i})
			}
			if word, start, isEscaped = nil, -1, false; c == '#' {
				break
			}
			continue
		}
		if start < 0 {
			start = i
		}
		switch {
		case isEscaped:
			word, isEscaped = append(word, c), false
		case c == '\\':
			isEscaped = true
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		default:
			word = append(word, c)
		}
	}
	return tokens, quote == 0
}
