package scan

import (
	"cmp"
	"slices"
)

// lazyDFA is a dense transition table over byte classes. A transition is computed when the input first takes it, so
// construction is nearly free. State ids are premultiplied: a state is the offset of its row in transitions, and 0 is the
// start state.
type lazyDFA struct {
	byteClasses [256]uint32
	// classCount is the number of byte classes, which is the length of a row.
	classCount  int
	transitions []uint32
	// computeTransition returns the transition from the state in row on class.
	computeTransition func(row, class int) uint32
}

// A transition is the target state combined with these flags. Both are above every state id, so one comparison with
// uncomputedFlag detects either.
const (
	// matchFlag marks a transition that completes a match.
	matchFlag = 1 << 31
	// uncomputedFlag marks a transition that is not computed yet. It holds its own table index instead of a target state.
	uncomputedFlag = 1 << 30
)

// addState appends a row of uncomputed transitions and returns its state id.
func (d *lazyDFA) addState() uint32 {
	state := len(d.transitions)
	d.transitions = growSlice(d.transitions, d.classCount)
	for index := state; index < state+d.classCount; index++ {
		d.transitions = append(d.transitions, uint32(index)|uncomputedFlag)
	}
	return uint32(state)
}

// growSlice returns s with capacity for extraCount more elements. It doubles a full slice, because the smaller growth factor
// of append would copy a large slice many times.
func growSlice[T uint32 | int32 | trieNode](s []T, extraCount int) []T {
	if len(s)+extraCount > cap(s) {
		return slices.Grow(s, len(s)+4*extraCount)
	}
	return s
}

func (d *lazyDFA) rowIndex(transition uint32) int { return int(transition&^matchFlag) / d.classCount }

// step returns the transition from state on class, and computes it if necessary.
func (d *lazyDFA) step(state, class uint32) uint32 {
	transition := d.transitions[state+class]
	if transition&uncomputedFlag != 0 {
		return d.resolveTransition(transition)
	}
	return transition
}

// resolveTransition returns the computed value of a transition that has uncomputedFlag, and caches it in the table.
func (d *lazyDFA) resolveTransition(transition uint32) uint32 {
	index := int(transition &^ uncomputedFlag)
	if d.transitions[index] == transition {
		computed := d.computeTransition(index/d.classCount, index%d.classCount)
		d.transitions[index] = computed
	}
	return d.transitions[index]
}

// matchEvent is the offset of a byte that completed a match, and the state after that byte.
type matchEvent struct {
	offset int32
	state  uint32
}

// A DFA is bound by load latency, because each table lookup depends on the previous one. A block of text is therefore split
// into lanes that are scanned interleaved, so that their loads overlap.
const (
	laneCount = 8
	laneSize  = 4096 + 64 // not a power of two, to avoid cache conflict misses between lanes
	blockSize = laneCount * laneSize
)

// scanRange runs the DFA over text[start:end], skipping escape sequences, and returns the final state. After each block it
// calls onBlock with that block's events, sorted by offset. Near a lane boundary, an event may be a duplicate or a false
// positive.
func (d *lazyDFA) scanRange(text string, start, end int, onBlock func(events []matchEvent)) (state uint32) {
	b := blockScanner{dfa: d, byteClasses: d.byteClasses}
	for escapeEnd := 0; start < end; start += blockSize {
		size := copy(b.block[:], text[start:end])
		escapeEnd = maskEscapes(b.block[:size], text, start, escapeEnd)
		b.blockStart = start
		if size == blockSize {
			state = b.scanLanes(state)
		} else {
			state = b.scanSequential(size, state)
		}
		onBlock(b.drainEvents())
	}
	return state
}

// blockScanner collects the match events of one block. It holds byteClasses and block by value, so that the hot loop
// addresses both from one base register.
type blockScanner struct {
	dfa         *lazyDFA
	byteClasses [256]uint32
	block       [blockSize]byte
	blockStart  int
	states      [laneCount]uint32
	// eventsByLane keeps the events almost sorted, which makes sorting them into sortedEvents cheap.
	eventsByLane [laneCount][]matchEvent
	sortedEvents []matchEvent
}

// handleTransition is the slow path for a flagged transition, taken on block[i]. It computes the transition if necessary,
// records a match event if it has matchFlag, and returns the target state.
func (b *blockScanner) handleTransition(transition uint32, i int) uint32 {
	if transition&uncomputedFlag != 0 {
		transition = b.dfa.resolveTransition(transition)
	}
	if transition&matchFlag != 0 {
		b.eventsByLane[i/laneSize] = append(b.eventsByLane[i/laneSize], matchEvent{int32(b.blockStart + i), transition &^ matchFlag})
	}
	return transition &^ matchFlag
}

// drainEvents returns the events recorded since its previous call, sorted by offset. The next call overwrites the result.
func (b *blockScanner) drainEvents() []matchEvent {
	b.sortedEvents = b.sortedEvents[:0]
	for lane, events := range &b.eventsByLane {
		b.sortedEvents, b.eventsByLane[lane] = append(b.sortedEvents, events...), events[:0]
	}
	slices.SortFunc(b.sortedEvents, func(x, y matchEvent) int { return cmp.Compare(x.offset, y.offset) })
	return b.sortedEvents
}

// scanSequential scans block[:size] from state without lanes, and returns the final state.
func (b *blockScanner) scanSequential(size int, state uint32) uint32 {
	for i, c := range b.block[:size] {
		if state = b.dfa.transitions[state+b.byteClasses[c]]; state >= uncomputedFlag {
			state = b.handleTransition(state, i)
		}
	}
	return state
}

// scanLanes scans a full block from state, and returns the final state.
func (b *blockScanner) scanLanes(state uint32) uint32 {
	b.states = [laneCount]uint32{state}
	for i := b.advanceLanes(0); i < laneSize; i = b.advanceLanes(i + 1) {
		for lane, transition := range &b.states {
			if transition >= uncomputedFlag {
				b.states[lane] = b.handleTransition(transition, lane*laneSize+i)
			}
		}
	}
	// Every lane but the first started speculatively in the start state. Rescan its beginning from the previous lane's final
	// state until the two runs converge.
	for lane := 1; lane < laneCount; lane++ {
		actual, speculative := b.states[lane-1], uint32(0)
		for i := lane * laneSize; actual != speculative && i < (lane+1)*laneSize; i++ {
			class := b.byteClasses[b.block[i]]
			actual, speculative = b.handleTransition(b.dfa.step(actual, class), i), b.dfa.step(speculative, class)&^matchFlag
		}
		if actual != speculative {
			b.states[lane] = actual
		}
	}
	return b.states[laneCount-1]
}

// advanceLanes advances all lanes from index i until one takes a flagged transition, and returns that index, or laneSize.
// The lanes are unrolled and the loop has no calls, so that the states stay in registers.
func (b *blockScanner) advanceLanes(i int) int {
	transitions := b.dfa.transitions
	s0, s1, s2, s3, s4, s5, s6, s7 := b.states[0], b.states[1], b.states[2], b.states[3], b.states[4], b.states[5], b.states[6], b.states[7]
	for ; uint(i) < laneSize; i++ {
		s0 = transitions[s0+b.byteClasses[b.block[i]]]
		s1 = transitions[s1+b.byteClasses[b.block[i+laneSize]]]
		s2 = transitions[s2+b.byteClasses[b.block[i+2*laneSize]]]
		s3 = transitions[s3+b.byteClasses[b.block[i+3*laneSize]]]
		s4 = transitions[s4+b.byteClasses[b.block[i+4*laneSize]]]
		s5 = transitions[s5+b.byteClasses[b.block[i+5*laneSize]]]
		s6 = transitions[s6+b.byteClasses[b.block[i+6*laneSize]]]
		s7 = transitions[s7+b.byteClasses[b.block[i+7*laneSize]]]
		if s0|s1|s2|s3|s4|s5|s6|s7 >= uncomputedFlag {
			break
		}
	}
	b.states[0], b.states[1], b.states[2], b.states[3], b.states[4], b.states[5], b.states[6], b.states[7] = s0, s1, s2, s3, s4, s5, s6, s7
	return i
}
