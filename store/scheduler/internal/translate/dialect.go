// Package translate builds a scheduler.Dialect from a table that maps a scheduler's options to sbatch's.
package translate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/slurm"
)

// Func translates the value of one option into arguments with canonical names. It returns none for an unsupported value.
type Func func(value string) []scheduler.Argument

// Table declares a dialect.
type Table struct {
	Name   string
	Syntax scheduler.Syntax
	// Options is keyed by the option's name in a script, such as "-q".
	Options map[string]Func
	// FilterTokens, if not nil, rewrites the tokens of a line before they are parsed.
	FilterTokens func([]scheduler.Token) []scheduler.Token
	// BuildRequest returns the request for the dialect's own arguments. If it is nil, NewRequest is used.
	BuildRequest func([]scheduler.Argument) *job.Request
	// Formats maps a canonical option to the text of its directive line before the value.
	Formats map[string]string
}

// NewDialect returns the dialect that table declares.
func NewDialect(table Table) scheduler.Dialect { return &dialect{table} }

type dialect struct{ table Table }

func (d *dialect) Name() string { return d.table.Name }

func (d *dialect) Syntax() scheduler.Syntax { return d.table.Syntax }

// optionPattern excludes an open range such as -64.
var optionPattern = regexp.MustCompile(`^-\D`)

// ParseArguments takes all tokens up to the next option as the value of an option.
func (d *dialect) ParseArguments(tokens []scheduler.Token) []scheduler.Argument {
	var arguments []scheduler.Argument
	if d.table.FilterTokens != nil {
		tokens = d.table.FilterTokens(tokens)
	}
	for len(tokens) > 0 {
		rawName := tokens[0].Text
		var values []string
		for tokens = tokens[1:]; len(tokens) > 0 && !optionPattern.MatchString(tokens[0].Text); tokens = tokens[1:] {
			values = append(values, tokens[0].Text)
		}
		for _, arg := range d.translateOption(rawName, strings.Join(values, " ")) {
			arg.Scheduler, arg.RawName = d.table.Name, rawName
			arguments = append(arguments, arg)
		}
	}
	return arguments
}

// translateOption returns one argument with an empty Name if the option has no translation.
func (d *dialect) translateOption(rawName, value string) []scheduler.Argument {
	if translate := d.table.Options[rawName]; translate != nil {
		if arguments := translate(value); len(arguments) > 0 {
			return arguments
		}
	}
	return NewArguments("", value)
}

// BuildRequest uses only this dialect's arguments.
func (d *dialect) BuildRequest(arguments []scheduler.Argument) *job.Request {
	own := slices.DeleteFunc(slices.Clone(arguments), func(arg scheduler.Argument) bool { return arg.Scheduler != d.table.Name })
	if d.table.BuildRequest != nil {
		return d.table.BuildRequest(own)
	}
	return NewRequest(own)
}

// NewRequest returns the request for the canonical options of arguments. A value that cannot be parsed makes it
// incomplete, since sbatch's validation does not apply to another scheduler.
func NewRequest(arguments []scheduler.Argument) *job.Request {
	var options []job.Option
	for _, arg := range arguments {
		if arg.Name != "" {
			options = append(options, job.Option{Name: arg.Name, Value: arg.Value, RawName: cmp.Or(arg.RawName, "--"+arg.Name)})
		}
	}
	request := slurm.NewRequest(options)
	request.Incomplete = request.Incomplete || len(request.ValidationErrors) > 0
	request.ValidationErrors, request.Options = nil, nil
	return request
}

func (d *dialect) FormatDirective(option, value string) (line string, ok bool) {
	format, ok := d.table.Formats[option]
	if !ok {
		return "", false
	}
	return format + value, true
}
