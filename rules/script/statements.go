package script

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// visitStatements calls visit for each top-level statement of the shell code in text.
// It stops at the first syntax error, which it returns, or when visit returns false.
func visitStatements(text string, visit func(*syntax.Stmt) bool) (err error) {
	for statement, parseErr := range syntax.NewParser().StmtsSeq(strings.NewReader(strings.ToValidUTF8(text, "?"))) {
		if parseErr != nil { // The iterator may yield the error twice, so a break would panic.
			err = parseErr
		} else if !visit(statement) {
			break
		}
	}
	return err
}

// findLastLine returns the number of the last line of statement, including its here-documents.
func findLastLine(statement *syntax.Stmt) (lastLine int) {
	for node := range syntax.Preorder(statement) {
		lastLine = max(lastLine, int(node.End().Line()))
	}
	return lastLine
}

// VisitStatementLines calls visit with the first and last line number of each top-level statement in text,
// until visit returns false or a syntax error occurs.
func VisitStatementLines(text string, visit func(firstLine, lastLine int) bool) {
	_ = visitStatements(text, func(statement *syntax.Stmt) bool { return visit(int(statement.Pos().Line()), findLastLine(statement)) })
}

// EndsMidStatement reports whether the shell code of s ends inside a quotation, a here-document, a compound command
// or a continued line.
func (s *Script) EndsMidStatement() bool {
	return s.IsBourneShell() && syntax.IsIncomplete(s.syntaxError) || strings.HasSuffix(strings.TrimRight(s.Source, "\r\n"), `\`)
}

// HasSyntaxError reports whether s is for a Bourne-like shell, and has commands that the parser could not read.
func (s *Script) HasSyntaxError() bool {
	return s.IsBourneShell() && s.Submitter == "" && s.syntaxError != nil
}

// IsBourneShell reports whether s is a shell script, other than one for csh or tcsh.
func (s *Script) IsBourneShell() bool { return s.IsShell() && !strings.HasSuffix(s.Interpreter, "csh") }

// Body returns what s executes, with LF line endings: everything from the first command on or, for a command line,
// the value of --wrap and everything after the options.
func (s *Script) Body() string {
	if s.Submitter == "" {
		_, body := splitHeader(s.Source)
		return body
	}
	if wrap := s.FindDirective("wrap"); wrap != nil {
		return wrap.Value + " " + s.operands
	}
	return s.operands
}

// splitHeader splits source, with LF line endings and no byte order mark, before its first command.
func splitHeader(source string) (header, body string) {
	source = strings.ReplaceAll(strings.TrimPrefix(source, byteOrderMark), "\r\n", "\n")
	headerLength := 0
	for line := range strings.Lines(source) {
		if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed[0] != '#' {
			break
		}
		headerLength += len(line)
	}
	return source[:headerLength], source[headerLength:]
}
