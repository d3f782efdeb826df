package scan

import (
	"slices"
	"sort"
	"strings"
)

// ahoCorasick finds a set of literals in the normalized form of a text. It reads the raw text: the byte classes fold case,
// and self-loops skip escape sequences and repeated white space. Trie nodes and failure links are built lazily, with the
// DFA's transitions.
type ahoCorasick struct {
	dfa lazyDFA
	// nodes holds the trie node of each DFA row.
	nodes []trieNode
}

// literalEntry is a literal and the index in Scanner.branches of a branch that requires it.
type literalEntry struct {
	literal     string
	branchIndex int32
}

// trieNode represents a prefix of one or more literals. The current node is the longest such prefix that ends at the current
// offset.
type trieNode struct {
	// descendants are the entries that have this node as a proper prefix, sorted by literal.
	descendants []literalEntry
	// outputs are the branches with a literal that is a suffix of this node, including those inherited through failureLink.
	outputs       []int32
	depth         int32
	endsWithSpace bool
	// failureLink is the state of the longest proper suffix that is also a node.
	failureLink uint32
}

func newAhoCorasick(entries []literalEntry) *ahoCorasick {
	slices.SortFunc(entries, func(a, b literalEntry) int { return strings.Compare(a.literal, b.literal) })
	ac := &ahoCorasick{nodes: []trieNode{{descendants: entries}}}
	ac.dfa = lazyDFA{byteClasses: normalizedClasses, classCount: len(alphabet), computeTransition: ac.computeTransition}
	ac.dfa.addState()
	return ac
}

// occurrenceList holds the offsets at which a text reached one match state, and the outputs of that state.
type occurrenceList struct {
	outputs []int32
	offsets []int32
	limit   int
}

// exceedsLimit reports whether the list is truncated: occurrences after its last offset are not recorded.
func (l *occurrenceList) exceedsLimit() bool { return len(l.offsets) > l.limit }

// findOccurrences scans text and returns a list for each match state that it reached. limitFor returns the maximum length of
// the list for a state's outputs. If a list exceeds its limit, the transition table is modified and must not be used for
// another text.
func (ac *ahoCorasick) findOccurrences(text string, limitFor func(branches []int32) int) (lists []*occurrenceList) {
	listByState, discardedCount := map[uint32]*occurrenceList{}, 0
	remainingCapacity := max(2*largeTextSize, len(text)/16) // shared by all lists, to bound their memory
	ac.dfa.scanRange(text, 0, len(text), func(events []matchEvent) {
		for _, event := range events {
			list := listByState[event.state]
			if list == nil {
				list = &occurrenceList{outputs: ac.nodes[ac.dfa.rowIndex(event.state)].outputs}
				list.limit, listByState[event.state] = limitFor(list.outputs), list
				lists = append(lists, list)
			}
			if list.exceedsLimit() {
				discardedCount++
				continue
			}
			if remainingCapacity--; remainingCapacity < 0 {
				list.limit = len(list.offsets)
			}
			list.offsets = append(growSlice(list.offsets, 1), event.offset)
		}
		const transitionsPerEvent = 32 // visiting this many transitions costs as much as handling one event
		if discardedCount*transitionsPerEvent > len(ac.dfa.transitions) {
			ac.disableTruncatedStates(listByState)
			discardedCount = 0
		}
	})
	return lists
}

// disableTruncatedStates clears matchFlag on the transitions into states whose list exceeds its limit, which keeps them on
// the fast path.
func (ac *ahoCorasick) disableTruncatedStates(listByState map[uint32]*occurrenceList) {
	for i, transition := range ac.dfa.transitions {
		if state := transition &^ matchFlag; state != transition && listByState[state] != nil && listByState[state].exceedsLimit() {
			ac.dfa.transitions[i] = state
		}
	}
}

// computeTransition creates the child of the node in row for class, if a literal continues that way. Otherwise it returns
// the transition of the node's failure link.
func (ac *ahoCorasick) computeTransition(row, class int) uint32 {
	node, failure := ac.nodes[row], uint32(0)
	if class == skipClass || class == spaceClass && node.endsWithSpace {
		return uint32(row * ac.dfa.classCount)
	}
	if row > 0 {
		failure = ac.dfa.step(node.failureLink, uint32(class))
	}
	lowerBound := func(c byte) int {
		return sort.Search(len(node.descendants), func(i int) bool { return node.descendants[i].literal[node.depth] >= c })
	}
	first, end := lowerBound(alphabet[class]), lowerBound(alphabet[class]+1)
	child := trieNode{descendants: node.descendants[first:end], depth: node.depth + 1, failureLink: failure &^ matchFlag}
	if len(child.descendants) == 0 {
		return failure
	}
	child.endsWithSpace = class == spaceClass
	child.outputs = slices.Clip(ac.nodes[ac.dfa.rowIndex(failure)].outputs)
	for ; len(child.descendants) > 0 && len(child.descendants[0].literal) == int(child.depth); child.descendants = child.descendants[1:] {
		child.outputs = append(child.outputs, child.descendants[0].branchIndex)
	}
	ac.nodes = append(growSlice(ac.nodes, 1), child)
	if len(child.outputs) > 0 {
		return ac.dfa.addState() | matchFlag
	}
	return ac.dfa.addState()
}
