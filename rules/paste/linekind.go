package paste

import (
	"regexp"
	"slices"
	"strings"

	"whybot/rules/script"
)

// lineKind classifies a cleaned line in or next to a script.
type lineKind int

const (
	// codeLine has shell syntax or starts with a known command.
	codeLine lineKind = iota
	// plainLine has no sign of either code or prose, such as "gmx mdrun" or "segfaults immediately".
	plainLine
	// ambiguousLine reads like a message but could be a command, such as "Bus error" or "make test and install".
	ambiguousLine
	proseLine
	// outputLine is program output or the shebang of another script.
	outputLine
)

var (
	knownCommands = strings.Fields(`srun mpirun mpiexec torchrun module ml source export unset set ulimit umask cd pwd cp mv rm mkdir ln tar
		rsync cat ls date hostname sleep wait exit time env echo printf make conda mamba spack apptainer singularity python python3
		Rscript R julia matlab perl java bash sh nvidia-smi if then else fi for while do done esac`)

	shellSyntaxPattern = regexp.MustCompile(`[=$|;<>&]| -\w| --\w|^[^ ]*['"]`)
	fileNamePattern    = regexp.MustCompile(`[/{}]|\w\.\w{1,5}(?: |$)`)
	// quotedTextPattern matches the quotations and the comment of a command.
	quotedTextPattern = regexp.MustCompile(`"[^"]*(?:"|$)|(?:^|[ =])'[^']*(?:'|$)| #.*`)
	// sentenceStartPattern matches a first word that is no command.
	sentenceStartPattern = regexp.MustCompile(`^(?:I\b(?: |['’])|(?i:the|this|that|is|it|my|and|but|what|why|how|when|here|after|thanks|` +
		`please|any|can|could|does|gives|fails|\w+['’](?:t|s|m|ve|re|ll))[,.!?]*(?: |$))`)
	englishWordPattern = regexp.MustCompile(
		`(?:^| )(?:I|(?i:the|this|that|is|was|it|my|and|but|with|has|have|what|why|of|to|or|not|when|here|after|called|thanks))(?: |$)`)
	sentenceEndPattern = regexp.MustCompile(`(?:[:?]|[a-z][.!])$`)
	// errorMessagePattern matches a capitalized word that is not followed by a file name: "Killed", "Bus error".
	errorMessagePattern = regexp.MustCompile(`^[A-Z][a-z']+(?:$|[,:!.]| [A-Za-z']+(?:$|[ ,:]))`)
	// omissionPattern matches a line that stands for lines which were left out.
	omissionPattern = regexp.MustCompile(`^[\[(<]?(?:\.\.\.+|…|snip)[\])>]?$`)
)

func startsWithKnownCommand(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return slices.Contains(knownCommands, word) || strings.HasPrefix(word, "./")
}

func classifyLine(line string) lineKind {
	if script.IsShebang(line) || startsLikeOutput(line) {
		return outputLine
	}
	if sentenceStartPattern.MatchString(line) {
		return proseLine
	}
	unquoted, isKnownCommand := quotedTextPattern.ReplaceAllString(line, "_"), startsWithKnownCommand(line)
	isCode := shellSyntaxPattern.MatchString(line) || strings.HasPrefix(line, "echo ") || strings.HasPrefix(line, "for ")
	isMessage := !isKnownCommand && errorMessagePattern.MatchString(line)
	switch {
	case isCode && !isMessage:
		return codeLine
	case sentenceEndPattern.MatchString(unquoted) && strings.Contains(line, " "):
		return proseLine
	case isMessage || englishWordPattern.MatchString(unquoted) || sentenceEndPattern.MatchString(unquoted):
		return ambiguousLine
	case isKnownCommand || fileNamePattern.MatchString(line):
		return codeLine
	default:
		return plainLine
	}
}
