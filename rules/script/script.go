// Package script parses a batch script into its directives, modules, variables and commands, and edits its directives.
// It never executes any part of a script.
package script

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"whybot/store/job"
)

// Script is a parsed batch script, or a command line that submits a job. Line numbers start at 1.
// The zero value means that there is neither.
type Script struct {
	Present bool `expr:"present"`
	// Interpreter is the program in the shebang, such as "bash". It is empty for a fragment.
	Interpreter string `expr:"interpreter"`
	// Submitter is "sbatch", "srun" or "salloc" if Source is a command line, and otherwise empty.
	Submitter string `expr:"submitter"`
	// Scheduler is the name of the directives' dialect, such as "slurm" or "pbs".
	Scheduler  string            `expr:"scheduler"`
	Directives []*Directive      `expr:"directives"`
	Modules    []*Module         `expr:"modules"`
	Commands   []*Command        `expr:"commands"`
	Variables  map[string]string `expr:"variables"`

	// Source is the unmodified input. isWholeFile is true if it is a complete file, not part of a paste.
	Source      string
	isWholeFile bool
	// IsPartiallyParsed is true if some commands exceed MaxShellSize or the parser's nesting limit.
	IsPartiallyParsed bool
	// The numbers of the first lines with a CRLF ending and with a no-break space, or zero.
	FirstCRLFLine, FirstNBSPLine int

	// IsExtentUncertain is true if Source was cut from a paste, and may lack lines of the script or include other text.
	// Remainder is then the text that follows it, which may hold more of its commands.
	IsExtentUncertain bool
	Remainder         string

	// operands is the text after the options of a command line.
	operands         string
	syntaxError      error
	commandLine      string
	validationErrors []job.ValidationError
	// laterComponents holds the directives after each hetjob line. Directives has only those before the first.
	laterComponents [][]*Directive
	// hasOmittedOptions is true if the job has options that are absent from its directives, such as one with a shell expansion.
	hasOmittedOptions bool
}

var (
	shebangPattern = regexp.MustCompile(`^#! ?(/\S+)(?: +(?:-\S+ +)*([\w.]+))?`)
	shells         = []string{"sh", "bash", "dash", "ksh", "zsh", "csh", "tcsh"}
)

// IsShebang reports whether line is a #! line with an absolute path.
func IsShebang(line string) bool { return shebangPattern.MatchString(line) }

// Parse parses a pasted script, which may be a fragment. It skips what it cannot parse and never fails.
func Parse(text string) *Script {
	s := &Script{Present: true, Source: text, Variables: map[string]string{}}
	if before, _, found := strings.Cut(text, "\r\n"); found {
		s.FirstCRLFLine = strings.Count(before, "\n") + 1
		s.addDefect(job.DefectCRLF)
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	text = strings.TrimPrefix(text, byteOrderMark)
	if match := shebangPattern.FindStringSubmatch(text); match != nil {
		if s.Interpreter = path.Base(match[1]); s.Interpreter == "env" {
			s.Interpreter = match[2]
		}
	}
	s.parseDirectives(text)
	if s.IsShell() {
		s.parseShell(text)
	}
	return s
}

// IsShell reports whether the interpreter of s is a shell, or is not given.
func (s *Script) IsShell() bool { return s.Interpreter == "" || slices.Contains(shells, s.Interpreter) }

// MaxShellSize is the maximum number of bytes that are parsed as shell code.
const MaxShellSize = 256 << 10

const byteOrderMark = "\ufeff"

// ParseFile parses the complete content of a file with sbatch's checks. A file of one submit command is parsed as a command line.
func ParseFile(text string) *Script {
	if line := strings.TrimSpace(text); !strings.Contains(line, "\n") && FindCommandLine(line) == line && line != "" {
		return ParseCommandLine(line)
	}
	// The kernel and sbatch read everything up to the first LF as the #! line. The rest is checked as it will be once converted.
	firstLine, _, _ := strings.Cut(text, "\n")
	hasCREndings := strings.Contains(strings.TrimRight(firstLine, "\r"), "\r")
	if hasCREndings {
		text = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	}
	s := Parse(text)
	s.isWholeFile = true
	switch {
	case strings.Contains(text, "\x00"):
		s.addDefect(job.DefectBinary)
	case strings.HasPrefix(text, byteOrderMark):
		s.addDefect(job.DefectBOM)
	case !strings.HasPrefix(text, "#!"):
		s.addDefect(job.DefectNoShebang)
	case hasCREndings:
		s.addDefect(job.DefectCR)
	}
	return s
}

// Reparse parses text, an edited s.Source, in the same mode as s.
func (s *Script) Reparse(text string) (changed *Script) {
	switch {
	case s.Submitter != "":
		changed = ParseCommandLine(text)
	case s.isWholeFile:
		changed = ParseFile(text)
	default:
		if changed = Parse(text); s.commandLine != "" {
			changed.ApplyCommandLine(s.commandLine)
		}
	}
	changed.IsExtentUncertain, changed.Remainder = s.IsExtentUncertain, s.Remainder
	return changed
}

// IsJob reports whether s has directives, is a submit command or is a whole file. A pasted shell script may be none of these.
func (s *Script) IsJob() bool { return s.Scheduler != "" || s.isWholeFile }

func (s *Script) addDefect(defect string) {
	s.validationErrors = append(s.validationErrors, job.ValidationError{Kind: job.KindNotAScript, Option: job.Option{Value: defect}})
}

func (s *Script) recordNBSP(text string, lineNumber int) {
	if s.FirstNBSPLine == 0 && strings.Contains(text, "\u00a0") {
		s.FirstNBSPLine = lineNumber
	}
}
