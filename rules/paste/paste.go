// Package paste splits a user's messages and files into question, batch script and log, and searches those parts.
//
// A log may be very large, so each text is kept as one string, and only the candidate lines of a search are cleaned.
package paste

import (
	"sort"
	"strings"

	"whybot/internal/textfile"
	"whybot/rules/scan"
	"whybot/rules/script"
)

// Part is one kind of content. A line that could be either log or question belongs to both.
type Part int

// The parts of a paste.
const (
	Log Part = iota
	Question
	Script
	// Noise holds the lines that Search.SetMasks hides from the log.
	Noise
	// Record is the part of a hit in a job record. No line of a paste belongs to it.
	Record
)

// Paste is one or more messages and files that belong together.
type Paste struct {
	// Script is the first batch script. Script.Present is false if there is none.
	Script *script.Script

	sources []*source
	// scriptSource and scriptLines locate the lines of Script.
	scriptSource *source
	scriptLines  []scan.Line
}

// source is one message or file.
type source struct {
	// text is original with code fences and escaped line feeds replaced by line breaks. Both have the same length and line
	// offsets.
	name, original, text string
	// Each list is sorted. Text outside all of them is classified line by line.
	codeBlockSpans, scriptSpans, proseSpans []span
	// isVerbatim is true if the whole text is a script file.
	isVerbatim bool
	// lineFeedCounts caches the number of line feeds before each block of original.
	lineFeedCounts []int
}

type span struct{ start, end int }

// containsOffset reports whether one of spans, which are sorted and disjoint, contains offset.
func containsOffset(spans []span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].end > offset })
	return i < len(spans) && spans[i].start <= offset
}

// Parse classifies the content of files. A chat message is a File with an empty Name.
func Parse(files ...textfile.File) *Paste {
	p := &Paste{Script: &script.Script{}}
	for _, file := range files {
		original := strings.TrimPrefix(file.Text, "\ufeff")
		s := &source{name: file.Name, original: original, text: original}
		s.findCodeBlocks()
		if lines := s.findScripts(); lines != nil && p.scriptSource == nil {
			if s.isScriptFile(lines) {
				verbatim := FromScript(file.Name, script.ParseFile(file.OriginalText()))
				p.Script, p.scriptSource, p.scriptLines = verbatim.Script, verbatim.scriptSource, verbatim.scriptLines
				p.sources = append(p.sources, verbatim.scriptSource)
				continue
			}
			p.Script, p.scriptSource, p.scriptLines = script.Parse(s.restoreScriptText(lines)), s, lines
		}
		s.unescapeStringLiterals()
		s.findProse()
		p.sources = append(p.sources, s)
	}
	p.checkScriptExtent()
	p.findCommandLine()
	return p
}

// findCommandLine finds the sbatch command that submits the script and applies its options. If there is no script, an
// sbatch, srun or salloc command is the whole job request.
func (p *Paste) findCommandLine() {
	for _, s := range p.sources {
		for line := range scan.Lines(s.text[:min(len(s.text), excerptSize)]) {
			if text := s.stripEscapes(line); containsOffset(s.scriptSpans, line.Start) || !strings.Contains(text, "-") ||
				!strings.Contains(text, "sbatch") && !strings.Contains(text, "srun") && !strings.Contains(text, "salloc") {
				continue
			}
			joinedLine := s.joinContinuationLines(line)
			switch command := script.FindCommandLine(joinedLine); {
			case command != "" && !p.Script.Present:
				p.Script, p.scriptSource, p.scriptLines = script.ParseCommandLine(command), s, []scan.Line{line}
				p.Script.IsExtentUncertain = !isWholeCommand(command, joinedLine)
				return
			case strings.HasPrefix(command, "sbatch"):
				p.Script.ApplyCommandLine(command)
				return
			}
		}
	}
}

// joinContinuationLines joins line with the lines that continue it after a trailing backslash or a word wrap.
func (s *source) joinContinuationLines(line scan.Line) string {
	text := s.cleanLine(line)
	for next, ok := s.findNextLine(line); ok; next, ok = s.findNextLine(next) {
		if !strings.HasSuffix(text, `\`) && !s.isWrapped(line, next) || startsLikeOutput(s.cleanLine(next)) || len(text) > excerptSize {
			break
		}
		text, line = strings.TrimSuffix(text, `\`)+" "+s.cleanLine(next), next
	}
	return text
}

// FromScript returns a Paste that consists only of parsed, with its source unmodified.
func FromScript(name string, parsed *script.Script) *Paste {
	s := &source{name: name, original: parsed.Source, text: parsed.Source, scriptSpans: []span{{0, len(parsed.Source) + 1}}}
	s.isVerbatim = true
	p := &Paste{Script: parsed, sources: []*source{s}, scriptSource: s}
	start := 0
	for line := range strings.Lines(s.text) {
		p.scriptLines = append(p.scriptLines, scan.LineAt(s.text, start))
		start += len(line)
	}
	return p
}

// excerptSize is the number of bytes at each end of a long text that are searched for names.
const excerptSize = 16 << 10

// Excerpt returns the first and last excerptSize bytes of each text, without scripts and escape sequences.
func (p *Paste) Excerpt() string {
	var excerpt strings.Builder
	for _, s := range p.sources {
		for _, gap := range complementSpans(s.scriptSpans, len(s.text)) {
			head, tail := min(gap.end, excerptSize), max(gap.start, excerptSize, len(s.text)-excerptSize)
			excerpt.WriteString(s.text[min(gap.start, head):head] + "\n" + s.text[min(tail, gap.end):gap.end] + "\n")
		}
	}
	return strings.ReplaceAll(scan.StripEscapes(excerpt.String()), noBreakSpace, " ")
}

// complementSpans returns the ranges of [0, length) that are outside spans.
func complementSpans(spans []span, length int) []span {
	gaps := []span{{0, length}}
	for _, s := range spans {
		gaps[len(gaps)-1].end = s.start
		gaps = append(gaps, span{s.end, length})
	}
	return gaps
}

// selectHeadAndTail returns about size bytes at each end of the text, in whole lines. It returns a single span for a short
// text.
func (s *source) selectHeadAndTail(size int) []span {
	if len(s.text) <= 2*(size+scan.MaxLineRadius) {
		return []span{{0, len(s.text)}}
	}
	return []span{{0, scan.LineAt(s.text, size).End}, {scan.LineAt(s.text, len(s.text)-size).Start, len(s.text)}}
}

// A question or a script that accompanies a long log is searched for only within this many bytes of either end.
const (
	questionSearchSize = 32 << 10
	scriptSearchSize   = 256 << 10
)

const (
	codeFence = "```"
	// maxMessageSize exceeds the message limit of every chat platform. A longer text is a file, and is not searched for code
	// blocks.
	maxMessageSize = 1 << 20
)

// findCodeBlocks records the fenced code blocks. Slack leaves a fence on the same line as its content, so each fence is
// replaced by carriage returns, which end a line without changing any offset or line number.
func (s *source) findCodeBlocks() {
	if len(s.text) > maxMessageSize {
		return
	}
	var unfenced strings.Builder
	rest := s.text
	for openIndex := strings.Index(rest, codeFence); openIndex >= 0; openIndex = strings.Index(rest, codeFence) {
		content := strings.TrimLeft(rest[openIndex:], "`")
		delimiter := rest[openIndex : len(rest)-len(content)]
		inside, after, closed := strings.Cut(content, delimiter)
		start := len(s.text) - len(content)
		s.codeBlockSpans = append(s.codeBlockSpans, span{start, start + len(inside)})

		lineBreaks := strings.Repeat("\r", len(delimiter))
		if unfenced.WriteString(rest[:openIndex] + lineBreaks + inside); closed {
			unfenced.WriteString(lineBreaks)
		}
		rest = after
	}
	if s.codeBlockSpans != nil {
		s.text = unfenced.String() + rest
	}
}

// isInPart reports whether line belongs to part, ignoring masks.
func (s *source) isInPart(part Part, line scan.Line) bool {
	switch {
	case containsOffset(s.scriptSpans, line.Start):
		return part == Script
	case part == Log || part == Noise:
		return !containsOffset(s.proseSpans, line.Start)
	default:
		return part == Question && !containsOffset(s.codeBlockSpans, line.Start) && !startsLikeOutput(s.cleanLine(line))
	}
}
