package scheduler

import "whybot/store/job"

// Dialect parses and formats the script directives of one scheduler. Its methods are pure functions.
// Every dialect reports an option under its canonical name, which is sbatch's long name.
type Dialect interface {
	// Name is the value of `scheduler` in site.yaml and in rules.
	Name() string
	// Syntax describes which lines of a script are directives.
	Syntax() Syntax
	// ParseArguments parses the tokens that follow the prefix of one directive line.
	ParseArguments(tokens []Token) []Argument
	// BuildRequest returns the request that the scheduler derives from arguments, which are in script order.
	// arguments includes those of other dialects, since a scheduler may accept them.
	BuildRequest(arguments []Argument) *job.Request
	// FormatDirective returns the directive line that sets the canonical option to value. ok is false if option is unsupported.
	FormatDirective(option, value string) (line string, ok bool)
}

// Syntax describes how a scheduler finds directives in a script.
type Syntax struct {
	// Prefixes start a directive line. Each begins with "#".
	Prefixes []string
	// ScansWholeScript is true if directives after the first command take effect.
	ScansWholeScript bool
	// AllowsIndentation is true if white space may precede a prefix.
	AllowsIndentation bool
	// IsStrict is true if whybot reproduces the submit command's validation: every line with a prefix is a directive,
	// and unclosed quotes and defects of the script file are errors. Otherwise a line is a directive only if an option follows the prefix.
	IsStrict bool
}

// Argument is one parsed option of a directive line or a command line.
type Argument struct {
	job.Option
	// Scheduler is the name of the Dialect that parsed the argument.
	Scheduler string
	// Start, ValueStart and End are byte offsets in the tokenized text. They are zero if the dialect does not support editing.
	Start, ValueStart, End int
	// NativeName and NativeValue hold a resource as written, if its meaning to its own scheduler depends on other resources.
	// Name and Value then hold sbatch's reading of it.
	NativeName, NativeValue string
}
