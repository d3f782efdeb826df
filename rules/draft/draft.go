package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/cluster"
)

// Input is a failure report and the staff answer from which a rule is generated.
type Input struct {
	Paste string
	// Line is the error line, or a part of it. If it is empty, GenerateRule selects a line of Paste.
	Line   string
	Answer string
	// Cluster restricts the rule to one cluster. It is empty for all clusters.
	Cluster string
}

// ErrNoErrorLine reports an Input that has no line from which a pattern can be derived.
var ErrNoErrorLine = errors.New("no error line found in the paste; specify the line that the rule should match")

// GenerateRule returns the YAML of a rule that replies with input.Answer, and that passes its own examples when it is added
// to set and tested on testCluster. testCluster may be nil. If set has a rule that was generated from the same error, the
// draft reuses its id.
func GenerateRule(set *rules.Set, testCluster *cluster.Cluster, input Input) (string, error) {
	testCluster = cmp.Or(testCluster, &cluster.Cluster{Name: input.Cluster})
	fullInput := newRuleInput(input.Paste, testCluster)
	baseline := set.Diagnose(fullInput)
	line := cmp.Or(strings.TrimSpace(input.Line), selectErrorLine(set, fullInput, baseline))
	phrase := selectKeyPhrase(line, baseline.Findings)
	if phrase == nil {
		return "", ErrNoErrorLine
	}
	d := ruleDraft{id: phrase.generateUniqueID(set), clusters: strings.Fields(input.Cluster)}
	if previous, previousPhrase := findPreviousDraft(set, line, baseline); previous != nil {
		d.id, d.clusters, phrase = previous.ID, previous.Clusters, previousPhrase
	}
	d.title, d.pattern, d.negativeExample = phrase.buildTitle(), phrase.buildPattern(), phrase.buildNegativeExample()
	d.cause = cmp.Or(findExistingCause(line, baseline), "site."+d.id)
	d.fixes, d.docs = parseAnswer(input.Answer)

	var err error
	for _, d.positiveExample = range buildExampleCandidates(input.Paste, line) {
		for _, d.matchesScript = range []bool{false, true} {
			var text string
			if text, err = d.validateAndFormat(set, fullInput); err == nil {
				return text, nil
			}
		}
	}
	return "", fmt.Errorf("the draft does not match that line, which a noise rule may hide; specify another line (%w)", err)
}

func newRuleInput(text string, testCluster *cluster.Cluster) rules.Input {
	return rules.Input{Paste: paste.Parse(textfile.File{Text: text}), Cluster: testCluster}
}

type ruleDraft struct {
	id, cause, pattern, title string
	// matchesScript makes the rule search the script instead of the log.
	matchesScript                    bool
	clusters, beats, fixes, docs     []string
	positiveExample, negativeExample string
}

// validateAndFormat fills in beats, and returns the draft's YAML and the failures of its examples when it is added to base.
func (d ruleDraft) validateAndFormat(base *rules.Set, fullInput rules.Input) (string, error) {
	set, err := base.WithFiles(textfile.File{Name: "the draft", Text: d.formatYAML()})
	if err != nil {
		return "", err
	}
	exampleInput := newRuleInput(d.positiveExample, fullInput.Cluster)
	d.beats = slices.Concat(d.findCompetingRules(set.Diagnose(exampleInput)), d.findCompetingRules(set.Diagnose(fullInput)))
	if d.beats = slices.Compact(slices.Sorted(slices.Values(d.beats))); len(d.beats) > 0 {
		if set, err = base.WithFiles(textfile.File{Name: "the draft", Text: d.formatYAML()}); err != nil {
			return "", err
		}
	}
	resolveCluster := func(string) (*cluster.Cluster, error) { return fullInput.Cluster, nil }
	return d.formatYAML(), errors.Join(set.TestRule(set.Rule(d.id), resolveCluster, time.Time{})...)
}

// findCompetingRules returns the ids of the rules in diagnosis that outrank the draft, or that report another cause for the
// same line.
func (d ruleDraft) findCompetingRules(diagnosis rules.Diagnosis) []string {
	var ids []string
	draftIndex := slices.IndexFunc(diagnosis.Findings, func(f *rules.Finding) bool { return f.Rule == d.id })
	for i, f := range diagnosis.Findings {
		if i < draftIndex || draftIndex >= 0 && i > draftIndex && f.Role == rules.Cause &&
			quotesLine(f, diagnosis.Findings[draftIndex].Evidence[0].Text) {
			ids = append(ids, f.Rule)
		}
	}
	return ids
}

func (d ruleDraft) formatYAML() string {
	var text strings.Builder
	writeKey := func(name, value string) { fmt.Fprintf(&text, "  %s: %s\n", name, value) }
	writeList := func(indent, name string, items ...string) {
		if len(items) > 0 {
			fmt.Fprintf(&text, "%s%s:\n", indent, name)
		}
		for _, item := range items {
			fmt.Fprintf(&text, "%s  - %s\n", indent, yamlfile.FormatBlock(item, indent+"    "))
		}
	}
	fmt.Fprintf(&text, "- id: %s\n", yamlfile.Quote(d.id))
	if len(d.clusters) > 0 {
		writeKey("clusters", "["+strings.Join(d.clusters, ", ")+"]")
	}
	writeKey("cause", d.cause)
	if len(d.beats) > 0 {
		writeKey("beats", "["+strings.Join(d.beats, ", ")+"]  # if both fire, this rule takes precedence")
	}
	if d.matchesScript {
		writeKey("when", yamlfile.Quote("script.has(`(?i)"+d.pattern+"`)"))
	} else {
		writeKey("match", yamlfile.Quote(d.pattern))
	}
	writeKey("title", yamlfile.Quote(escapeTemplate(d.title)))
	writeList("  ", "fixes", d.fixes...)
	writeList("  ", "docs", d.docs...)
	text.WriteString("  examples:\n")
	writeList("    ", "fires", d.positiveExample)
	writeList("    ", "quiet", d.negativeExample)
	return text.String()
}
