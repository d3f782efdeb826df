package script

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/dialects"
	"whybot/store/scheduler/slurm"
)

// Directive is one scheduler option. A line may contain several.
type Directive struct {
	// Option is sbatch's long name for the option, in every dialect. It is empty if the option is unknown.
	Option string `expr:"option"`
	// RawName is the name as written, with its hyphens. It is empty for a token that is not an option.
	RawName   string `expr:"written"`
	Value     string `expr:"value"`
	Scheduler string `expr:"scheduler"`
	// Ignored is true if the scheduler skips the line, because it is indented or follows the first command.
	Ignored  bool `expr:"ignored"`
	Indented bool `expr:"indented"`
	// IntendedLongOption is the long option that was written with one hyphen, as in -mem=4G, and therefore parses as a short option.
	IntendedLongOption string `expr:"short_of_a_hyphen"`
	// Line is zero for an option from ApplyCommandLine.
	Line int `expr:"number"`

	// argument has its offsets relative to the start of the line.
	argument scheduler.Argument
}

// newDirective converts arg, which was parsed from the text that starts at offset in line lineNumber.
func newDirective(arg scheduler.Argument, lineNumber, offset int) *Directive {
	arg.Start, arg.ValueStart, arg.End = offset+arg.Start, offset+arg.ValueStart, offset+arg.End
	return &Directive{
		Option: arg.Name, RawName: arg.RawName, Value: arg.Value, Scheduler: arg.Scheduler,
		IntendedLongOption: slurm.FindIntendedLongOption(arg), Line: lineNumber, argument: arg,
	}
}

var (
	optionStartPattern = regexp.MustCompile(`^[\s\x{A0}]*[-–—]`)
	hetJobPattern      = regexp.MustCompile(`^\s*(?i:hetjob|packjob)\b`)
	// placeholderPattern matches an unfilled value of a template, such as <account> or {threads}.
	placeholderPattern = regexp.MustCompile(`<[^<>]+>|(?:^|[^$])\{ *[A-Za-z_][^{}]*\}`)
)

// IsDirective reports whether line starts with a scheduler's directive prefix followed by an option.
func IsDirective(line string) bool {
	dialect, rest := dialects.MatchPrefix(line)
	return dialect != nil && optionStartPattern.MatchString(rest)
}

func (s *Script) parseDirectives(text string) {
	lineNumber, isAfterHeader, directives := 0, false, &s.Directives
	for line := range strings.Lines(text) {
		lineNumber++
		dialect, rest := dialects.MatchPrefix(line)
		if dialect == nil {
			line = strings.TrimSpace(line)
			isAfterHeader = isAfterHeader || line != "" && line[0] != '#'
			continue
		}
		syntax, isIndented := dialect.Syntax(), line[0] != '#' && !dialect.Syntax().AllowsIndentation
		isIgnored := isIndented || isAfterHeader && !syntax.ScansWholeScript
		isValidated := syntax.IsStrict && !isIgnored
		if hetJobPattern.MatchString(rest) && isValidated {
			s.laterComponents = append(s.laterComponents, nil)
			directives = &s.laterComponents[len(s.laterComponents)-1]
			continue
		}
		s.hasOmittedOptions = s.hasOmittedOptions || hetJobPattern.MatchString(rest)
		if s.hasOmittedOptions || !isValidated && !IsDirective(line) {
			continue
		}
		if s.Scheduler == "" || dialect == dialects.Default {
			s.Scheduler = dialect.Name()
		}
		tokens, quotesClosed := scheduler.Tokenize(rest)
		if !quotesClosed && isValidated {
			option := job.Option{Value: strings.TrimSpace(line)}
			s.validationErrors = append(s.validationErrors, job.ValidationError{Kind: job.KindUnclosedQuote, Option: option})
		}
		for _, arg := range dialect.ParseArguments(tokens) {
			d := newDirective(arg, lineNumber, len(line)-len(rest))
			d.Ignored, d.Indented = isIgnored, isIndented
			*directives = append(*directives, d)
			s.recordNBSP(d.RawName+d.Value, lineNumber)
		}
	}
}

// FindDirective returns the last effective directive for option, or nil. option is a canonical name, a name as written,
// or the text of a token that is not an option.
func (s *Script) FindDirective(option string) *Directive {
	for _, d := range slices.Backward(s.Directives) {
		if d.setsOption(option) {
			return d
		}
	}
	return nil
}

func (d *Directive) setsOption(option string) bool {
	return !d.Ignored && option != "" && (cmp.Or(d.Option, d.RawName, d.Value) == option || d.RawName == option)
}

// BuildRequest returns the request that the scheduler called schedulerName derives from the script.
// An empty schedulerName means s.Scheduler; if that is empty too, the request has no options.
func (s *Script) BuildRequest(schedulerName string) *job.Request {
	req := s.buildComponentRequest(schedulerName)
	for component := range s.iterateLaterComponents() {
		req.LaterComponents = append(req.LaterComponents, component.buildComponentRequest(schedulerName))
	}
	return req
}

// buildComponentRequest returns the request of s.Directives.
func (s *Script) buildComponentRequest(schedulerName string) *job.Request {
	schedulerName = cmp.Or(schedulerName, s.Scheduler)
	var arguments []scheduler.Argument
	isIncomplete := s.Interpreter == "" && !s.isWholeFile && s.Submitter == "" || s.hasOmittedOptions
	for _, d := range s.Directives {
		switch {
		case d.Ignored:
			isIncomplete = isIncomplete || !s.isWholeFile // in a paste, the first command may be a placeholder for omitted lines
		case d.Option == "" && d.argument.NativeName == "" && !dialects.Resolve(d.Scheduler).Syntax().IsStrict:
		case !s.isWholeFile && placeholderPattern.MatchString(d.Value):
			isIncomplete = true
		case schedulerName != "":
			arguments = append(arguments, d.argument)
		}
	}
	dialect := dialects.Resolve(schedulerName)
	req := dialect.BuildRequest(arguments)
	req.Incomplete = req.Incomplete || isIncomplete
	if dialect.Syntax().IsStrict {
		req.ValidationErrors = append(slices.Clone(s.validationErrors), req.ValidationErrors...)
	}
	return req
}

// FormatOption formats the canonical option and its value for this script: as an argument for a command line, and otherwise
// as a directive line. It uses the default dialect if the script's dialect does not support option.
func (s *Script) FormatOption(option, value string) string {
	if s.Submitter != "" {
		return "--" + option + "=" + value
	}
	line, ok := dialects.Resolve(s.Scheduler).FormatDirective(option, value)
	if !ok {
		line, _ = dialects.Default.FormatDirective(option, value)
	}
	return line
}
