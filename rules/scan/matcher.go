package scan

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// matcher runs one expression as a lazy DFA (subset construction over its syntax.Prog), at a fraction of the cost of package
// regexp. It is exact for ASCII. It identifies a non-ASCII character only by its last byte and may also skip it, so regexp
// must confirm a match in such text.
//
// A lenient matcher reads raw lines, and matches wherever the expression may match the cleaned line: a run of white space
// counts as one space, or as none before $, and ^ matches anywhere up to the first word, because a rank or a timestamp may
// precede it.
type matcher struct {
	dfa     lazyDFA
	program *syntax.Prog
	lenient bool
	// acceptedBytes holds the bytes that each instruction consumes, and representatives holds one byte of each class.
	acceptedBytes   []byteSet
	representatives []byte
	// nfaStates holds the NFA state set of each DFA row, and stateIDs is its inverse.
	nfaStates []nfaStateSet
	stateIDs  map[nfaStateSet]uint32
}

// nfaStateSet identifies a DFA state: the program counters of the active NFA threads, packed as four bytes each, and the
// category of the previous character.
type nfaStateSet struct {
	threads  string
	previous rune
	// seenWord reports whether the line has had a word: a letter at its start or after white space.
	seenWord bool
}

// Byte classes that represent no character: the end of a line or text, and a masked escape sequence.
const (
	endClass = iota
	paddingClass
)

// noRune is the value that regexp/syntax uses for the position before the start or after the end of a text.
const noRune = -1

func newMatcher(re *syntax.Regexp, lenient bool) *matcher {
	program, _ := syntax.Compile(re.Simplify()) // never returns an error
	m := &matcher{program: program, lenient: lenient, acceptedBytes: make([]byteSet, len(program.Inst))}
	for pc, inst := range program.Inst {
		m.acceptedBytes[pc] = computeAcceptedBytes(inst)
	}
	m.representatives = []byte{endClass: 0, paddingClass: 0}
	for _, class := range computeByteClasses(m.acceptedBytes) {
		var representative byte
		for c := range class.all() {
			m.dfa.byteClasses[c], representative = uint32(len(m.representatives)), c
		}
		m.representatives = append(m.representatives, representative)
	}
	if lenient {
		m.dfa.byteClasses['\n'], m.dfa.byteClasses['\r'], m.dfa.byteClasses[escapeByte] = endClass, endClass, paddingClass
	}
	m.dfa.classCount, m.dfa.computeTransition = len(m.representatives), m.computeTransition
	return m
}

// prepareCache must be called before each text. It initializes the state cache, and clears it above maxStateCount, which a
// few expressions reach.
func (m *matcher) prepareCache() {
	const maxStateCount = 4000
	if len(m.nfaStates) == 0 || len(m.nfaStates) > maxStateCount {
		m.dfa.transitions, m.nfaStates, m.stateIDs = nil, nil, map[nfaStateSet]uint32{}
		m.internState(nfaStateSet{previous: noRune})
	}
}

func (m *matcher) matchString(text string) bool {
	m.prepareCache()
	var state uint32
	for i := range len(text) {
		if state = m.dfa.step(state, m.dfa.byteClasses[text[i]]); state&matchFlag != 0 {
			return true
		}
	}
	return m.dfa.step(state, endClass)&matchFlag != 0
}

func (m *matcher) internState(set nfaStateSet) uint32 {
	state, known := m.stateIDs[set]
	if !known {
		state = m.dfa.addState()
		m.stateIDs[set], m.nfaStates = state, append(m.nfaStates, set)
	}
	return state
}

// computeTransition sets matchFlag one byte late, for a match that ends before the byte, because \b and $ need one byte of
// lookahead.
func (m *matcher) computeTransition(row, class int) uint32 {
	from, c := m.nfaStates[row], m.representatives[class]
	switch class {
	case paddingClass:
		return uint32(row * m.dfa.classCount)
	case endClass:
		_, flag := m.computeEpsilonClosure(from, noRune)
		return flag
	}
	closure, flag := m.computeEpsilonClosure(from, rune(c))
	mayBeSpace := m.lenient && categorizeByte(c) == ' '
	optional := c >= utf8.RuneSelf || mayBeSpace && from.previous == ' '
	threads := make([]uint32, 0, 64)
	for _, pc := range closure {
		if m.acceptedBytes[pc].contains(c) || mayBeSpace && m.acceptedBytes[pc].contains(' ') {
			threads = append(threads, m.program.Inst[pc].Out)
		}
		if optional || mayBeSpace && m.program.Inst[pc].Op == syntax.InstEmptyWidth {
			threads = append(threads, pc)
		}
	}
	slices.Sort(threads)
	seenWord := from.seenWord || m.lenient && asciiLetters.contains(c) && (from.previous == ' ' || from.previous == noRune)
	packed := make([]byte, 0, 256)
	for _, pc := range slices.Compact(threads) {
		packed = binary.LittleEndian.AppendUint32(packed, pc)
	}
	return m.internState(nfaStateSet{string(packed), categorizeByte(c), seenWord}) | flag
}

// computeEpsilonClosure follows empty transitions from the threads of from and from the program's start, given the next
// rune. It returns the instructions that wait for a character or for an unsatisfied assertion. flag is matchFlag if a thread
// matched, else 0.
func (m *matcher) computeEpsilonClosure(from nfaStateSet, next rune) (closure []uint32, flag uint32) {
	context := syntax.EmptyOpContext(from.previous, next)
	if m.lenient && !from.seenWord {
		context |= syntax.EmptyBeginText | syntax.EmptyBeginLine
	}
	seen := make([]bool, len(m.program.Inst))
	var visit func(pc uint32)
	visit = func(pc uint32) {
		if seen[pc] {
			return
		}
		seen[pc] = true
		switch inst := &m.program.Inst[pc]; {
		case inst.Op == syntax.InstMatch:
			flag = matchFlag
		case inst.Op == syntax.InstAlt:
			visit(inst.Out)
			visit(inst.Arg)
		case inst.Op == syntax.InstNop, inst.Op == syntax.InstCapture,
			inst.Op == syntax.InstEmptyWidth && syntax.EmptyOp(inst.Arg)&^context == 0:
			visit(inst.Out)
		default:
			closure = append(closure, pc)
		}
	}
	visit(uint32(m.program.Start))
	for packed := range slices.Chunk([]byte(from.threads), 4) {
		visit(binary.LittleEndian.Uint32(packed))
	}
	return closure, flag
}

// categorizeByte maps c to a representative rune that preserves what ^, $ and \b depend on, and whether c may be part of
// white space.
func categorizeByte(c byte) rune {
	switch {
	case c == '\n':
		return '\n'
	case c >= utf8.RuneSelf || unicode.IsSpace(rune(c)):
		return ' '
	case syntax.IsWordChar(rune(c)):
		return 'a'
	default:
		return '.'
	}
}
