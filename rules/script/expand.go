package script

import (
	"io"
	"regexp"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// UnknownValue replaces an expansion whose result is known only at run time.
const UnknownValue = "\uFFFD"

// ExpandedLine is a command, an assignment or a line of a here-document, with its variables and arithmetic expanded.
type ExpandedLine struct {
	Text string
	// Line is the line of Source on which it starts. The lines of Remainder continue the numbering.
	Line int
	// IsBackground is true if the script continues while the command runs.
	IsBackground bool
	// IsRepeated is true if a loop or a function call starts the command in the background, possibly several times.
	IsRepeated bool
}

// allocationQueryPattern matches a command substitution that counts the resources which the job was allocated.
var allocationQueryPattern = regexp.MustCompile(`\bnproc\b|nvidia-smi|rocm-smi|SLURM_|device_count`)

// expander evaluates assignments in source order, without running any command. It implements expand.Environ.
type expander struct {
	text      string
	variables map[string]string
	// hasReadUnknown is true if the current word depends on an UnknownValue.
	hasReadUnknown bool
	lines          []ExpandedLine
	// functions holds the bodies of the functions that no background command has called.
	functions map[string]*syntax.Stmt
	scope     scope
}

// scope describes the statements that enclose the current node. See ExpandedLine.
type scope struct {
	isInLoop, isBackground, isRepeated bool
}

// ExpandCommands returns the commands of s and s.Remainder as they would run with the variables in environment.
// A variable that is assigned several numbers keeps the largest. Other SLURM_ variables, and commands such as nproc,
// expand to 1, because they always fit the allocation. Text that is not valid shell code is expanded line by line.
func (s *Script) ExpandCommands(environment map[string]string) []ExpandedLine {
	text := strings.ToValidUTF8(strings.ReplaceAll(s.Source+"\n"+s.Remainder, "\r\n", "\n"), "?")
	e := &expander{text: text, variables: environment, functions: map[string]*syntax.Stmt{}}
	parsedLineCount := 0
	if s.IsShell() {
		_ = visitStatements(text[:min(len(text), MaxShellSize)], func(statement *syntax.Stmt) bool {
			syntax.Walk(statement, e.visitNode)
			parsedLineCount = findLastLine(statement)
			return true
		})
	}
	for i, line := range strings.Split(text, "\n") {
		if i >= parsedLineCount && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			e.addLine(line, i+1)
		}
	}
	return e.lines
}

func (e *expander) visitNode(node syntax.Node) bool {
	switch n := node.(type) {
	case *syntax.Stmt:
		e.visitStatement(n)
		return false
	case *syntax.FuncDecl:
		if n.Name != nil {
			e.functions[n.Name.Value] = n.Body
		}
	case *syntax.Assign:
		if n.Name != nil && n.Value != nil {
			value := e.expandWord(n.Value, expand.Literal)
			e.assignVariable(n.Name.Value, value)
			e.addLine(n.Name.Value+"="+value, int(n.Pos().Line()))
		} else if n.Array != nil {
			e.addWords(collectArrayWords(n.Array))
		}
	case *syntax.WordIter:
		e.addWords(n.Items)
		for _, item := range n.Items {
			e.assignVariable(n.Name.Value, e.expandWord(item, expand.Literal))
		}
	case *syntax.CallExpr:
		e.addWords(n.Args)
		if len(n.Args) > 0 && e.scope.isBackground {
			e.visitBackgroundFunction(n.Args[0].Lit())
		}
	case *syntax.BinaryArithm: // The bound of a loop, as in ((i < 256)).
		if bound, isWord := n.Y.(*syntax.Word); isWord && (n.Op == syntax.Lss || n.Op == syntax.Leq) {
			e.addWords([]*syntax.Word{bound})
		}
	case *syntax.Redirect:
		if n.Hdoc != nil {
			for i, line := range strings.Split(e.expandWord(n.Hdoc, expand.Document), "\n") {
				e.addLine(line, int(n.Hdoc.Pos().Line())+i)
			}
		}
	}
	return true
}

func (e *expander) visitStatement(statement *syntax.Stmt) {
	outerScope := e.scope
	if statement.Background {
		e.scope.isBackground, e.scope.isRepeated = true, e.scope.isInLoop
	}
	switch statement.Cmd.(type) {
	case *syntax.ForClause, *syntax.WhileClause:
		e.scope.isInLoop = true
	}
	if statement.Cmd != nil {
		syntax.Walk(statement.Cmd, e.visitNode)
	}
	for _, redirect := range statement.Redirs {
		syntax.Walk(redirect, e.visitNode)
	}
	e.scope = outerScope
}

// visitBackgroundFunction adds the commands of the function name as repeated ones. It does so once, which bounds recursion.
func (e *expander) visitBackgroundFunction(name string) {
	if body := e.functions[name]; body != nil {
		delete(e.functions, name)
		e.scope.isRepeated = true
		e.visitStatement(body)
	}
}

func collectArrayWords(array *syntax.ArrayExpr) (words []*syntax.Word) {
	for _, element := range array.Elems {
		if element.Value != nil {
			words = append(words, element.Value)
		}
	}
	return words
}

// assignVariable keeps the larger of two numbers, because either assignment may be in a branch that is not taken.
func (e *expander) assignVariable(name, value string) {
	previous, previousErr := strconv.Atoi(e.variables[name])
	if number, err := strconv.Atoi(value); previousErr != nil || err != nil || number > previous {
		e.variables[name] = value[:min(len(value), maxValueLength)]
	}
}

func (e *expander) addWords(words []*syntax.Word) {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = e.expandWord(word, expand.Literal)
	}
	if len(words) > 0 {
		e.addLine(strings.Join(texts, " "), int(words[0].Pos().Line()))
	}
}

// addLine also expands the variables that quoting defers to a nested shell, as in bash -c 'mpirun -np $N'.
func (e *expander) addLine(text string, lineNumber int) {
	if strings.Contains(text, "$") {
		if word, err := syntax.NewParser().Document(strings.NewReader(text)); err == nil && word != nil {
			text = (&expander{text: text, variables: e.variables}).expandWord(word, expand.Document)
		}
	}
	e.lines = append(e.lines, ExpandedLine{text, lineNumber, e.scope.isBackground, e.scope.isRepeated})
}

// expandWord expands each part of word by itself, so that an unknown part does not hide the others.
func (e *expander) expandWord(word *syntax.Word, expandFunc func(*expand.Config, *syntax.Word) (string, error)) string {
	config := &expand.Config{
		Env: e, CmdSubst: e.substituteCommand, ProcSubst: func(*syntax.ProcSubst) (string, error) { return UnknownValue, nil },
	}
	var result strings.Builder
	for _, part := range word.Parts {
		switch p := part.(type) {
		case *syntax.DblQuoted:
			result.WriteString(e.expandWord(&syntax.Word{Parts: p.Parts}, expand.Document))
			continue
		case *syntax.Lit: // Tilde expansion would look up users.
			result.WriteString(p.Value)
			continue
		case *syntax.ParamExp:
			if p.Repl != nil || p.Exp != nil && p.Exp.Op != syntax.DefaultUnset && p.Exp.Op != syntax.DefaultUnsetOrNull {
				result.WriteString(UnknownValue)
				continue
			}
		}
		e.hasReadUnknown = false
		text, err := expandFunc(config, &syntax.Word{Parts: []syntax.WordPart{part}})
		if err != nil || e.hasReadUnknown && !strings.Contains(text, UnknownValue) {
			text = UnknownValue
		}
		result.WriteString(text)
	}
	return result.String()
}

func (e *expander) substituteCommand(output io.Writer, command *syntax.CmdSubst) error {
	result, end := "1", min(int(command.End().Offset()), len(e.text))
	if !allocationQueryPattern.MatchString(e.text[min(int(command.Pos().Offset()), end):end]) {
		result, e.hasReadUnknown = UnknownValue, true
	}
	_, err := io.WriteString(output, result)
	return err
}

// Get implements expand.Environ.
func (e *expander) Get(name string) expand.Variable {
	value, isAssigned := e.variables[name]
	switch {
	case isAssigned:
	case name == "IFS":
		return expand.Variable{}
	case strings.HasPrefix(name, "SLURM_"):
		value = "1"
	default:
		value = UnknownValue
	}
	e.hasReadUnknown = e.hasReadUnknown || strings.Contains(value, UnknownValue)
	return expand.Variable{Set: true, Kind: expand.String, Str: value}
}

// Each implements expand.Environ. It lists no variables.
func (*expander) Each(func(string, expand.Variable) bool) {}
