package script

import (
	"errors"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Command is a program that the script runs, directly or through a launcher.
type Command struct {
	// Name is the base name of the program.
	Name string   `expr:"name"`
	Args []string `expr:"args"`
	// Launcher is the Name of the command that starts this one, such as "srun".
	Launcher string `expr:"launcher"`
	Line     int    `expr:"number"`
}

// maxValueLength truncates variable values, which could otherwise grow exponentially through a=$a$a.
const maxValueLength = 1024

// shellWalker adds the commands and variables of a syntax tree to script. text is the source of the tree.
type shellWalker struct {
	script *Script
	text   string
}

// parseShell records the statements of text up to the first syntax error.
func (s *Script) parseShell(text string) {
	s.IsPartiallyParsed, text = len(text) > MaxShellSize, text[:min(len(text), MaxShellSize)]
	text = strings.ToValidUTF8(text, "?") // the parser rejects invalid UTF-8, even in a Latin-1 comment
	w := &shellWalker{script: s, text: text}
	s.syntaxError = visitStatements(text, func(statement *syntax.Stmt) bool {
		syntax.Walk(statement, w.visitNode)
		return true
	})
	s.IsPartiallyParsed = s.IsPartiallyParsed || isNestingLimitError(s.syntaxError)
}

// isNestingLimitError reports whether err is the parser's depth limit, which prevents a stack overflow.
// The parser exports no value for that error; TestNestingIsBounded checks its text.
func isNestingLimitError(err error) bool {
	parseErr, ok := errors.AsType[syntax.ParseError](err)
	return ok && strings.HasPrefix(parseErr.Text, "nesting is deeper than")
}

func (w *shellWalker) visitNode(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Assign:
		if n.Name != nil && n.Value != nil {
			value := w.expandWord(n.Value.Parts)
			if n.Append {
				value = w.script.Variables[n.Name.Value] + value
			}
			w.script.Variables[n.Name.Value] = value[:min(len(value), maxValueLength)]
		}
	case *syntax.CallExpr:
		if words := w.expandArgs(n.Args); len(words) > 0 {
			w.script.addCommand(words, int(n.Pos().Line()))
		}
	}
	return true
}

// addCommand records the command in words and, if it is a launcher, the commands that it starts.
func (s *Script) addCommand(words []string, lineNumber int) {
	s.recordNBSP(words[0], lineNumber)
	for launcher := ""; len(words) > 0; {
		command := &Command{Name: path.Base(words[0]), Args: words[1:], Launcher: launcher, Line: lineNumber}
		s.Commands = append(s.Commands, command)
		s.applyModuleCommand(command)
		launcher, words = command.Name, findLaunchedCommand(command)
	}
}

// expandArgs expands args into words. As in the shell, an unquoted variable is split on whitespace.
func (w *shellWalker) expandArgs(args []*syntax.Word) []string {
	var words []string
	for _, arg := range args {
		word := w.expandWord(arg.Parts)
		if _, isVariable := arg.Parts[0].(*syntax.ParamExp); isVariable && len(arg.Parts) == 1 {
			words = append(words, strings.Fields(word)...)
		} else {
			words = append(words, word)
		}
	}
	return words
}

// expandWord removes quotes and substitutes the variables that the script assigns. Other expansions keep their source text.
func (w *shellWalker) expandWord(parts []syntax.WordPart) string {
	var word strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			word.WriteString(p.Value)
		case *syntax.SglQuoted:
			word.WriteString(p.Value)
		case *syntax.DblQuoted:
			word.WriteString(w.expandWord(p.Parts))
		default:
			end := min(int(p.End().Offset()), len(w.text))
			text := w.text[min(int(p.Pos().Offset()), end):end]
			text = text[:min(len(text), maxValueLength)]
			if value, isAssigned := w.script.Variables[strings.Trim(text, "${}")]; isAssigned {
				text = value
			}
			word.WriteString(text)
		}
	}
	return word.String()
}
