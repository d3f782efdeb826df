package rules

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"whybot/internal/textfile"
	"whybot/rules/markup"
	"whybot/rules/paste"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// ErrOutranked is wrapped by the error for an example on which the rule fires, but another rule ranks first.
var ErrOutranked = errors.New("is outranked")

// ErrTextMissing is wrapped by the error for an example whose finding lacks an expected text. That error quotes the finding,
// which may contain private data of the cluster.
var ErrTextMissing = errors.New("does not say")

// TestRule runs the examples of rule against the whole set, treating rule as live and in scope, and returns one error per failing
// example. findCluster resolves each example's cluster name, including the empty name.
func (s *Set) TestRule(rule *Rule, findCluster func(name string) (*cluster.Cluster, error), now time.Time) []error {
	if err := cmp.Or(rule.compileErr, s.checkBeats(rule)); err != nil {
		return []error{fmt.Errorf("%s: %w", rule.ID, err)}
	}
	var failures []error
	for _, example := range rule.Examples {
		c, err := findCluster(example.Cluster)
		if err == nil {
			input := example.BuildInput(c, now)
			input.forcedRule = rule
			d := s.Diagnose(input)
			if rule.Role == Noise {
				err = example.checkNoiseRule(s.selectActiveRules(input).scanPaste(input.Paste).MaskMatches(*rule.mask), d)
			} else {
				err = example.checkDiagnosis(rule, d)
			}
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %s: %w", example.Location, rule.ID, err))
		}
	}
	return failures
}

// BuildInput returns the Input for the example on cluster c. now applies unless the example sets its own time.
func (e Example) BuildInput(c *cluster.Cluster, now time.Time) Input {
	if !e.Now.IsZero() {
		now = e.Now
	}
	if records := append(slurm.ParseSacct(e.Record, job.ID{}), slurm.ParseSqueue(e.Record)...); len(records) > 0 {
		return NewRecordInput(records[0], c, now)
	}
	p := paste.Parse(textfile.File{Text: e.Paste})
	if e.File != "" {
		p = paste.FromScript("", script.ParseFile(e.File))
	}
	return Input{Paste: p, Cluster: c, User: e.User, Now: now}
}

// checkNoiseRule checks an example of a `hide` rule: a `fires` example must have a hidden line and no confident finding, and a
// `quiet` example must have no hidden line.
func (e Example) checkNoiseRule(hides bool, d Diagnosis) error {
	switch {
	case hides && !e.MustFire:
		return errors.New("hides a line of this quiet example")
	case !hides && e.MustFire:
		return errors.New("hides no line of this example")
	case e.MustFire && d.IsConfident():
		return fmt.Errorf("%s still answers this example", d.Findings[0].Rule)
	default:
		return nil
	}
}

func (e Example) checkDiagnosis(rule *Rule, d Diagnosis) error {
	if err := d.findRuleError(rule.ID); err != nil {
		return err
	}
	index := d.findingIndex(rule.ID)
	switch {
	case !e.MustFire && index >= 0 && (rule.doubt == nil || d.Findings[index].Confidence != Hint):
		return errors.New("fires on this quiet example")
	case !e.MustFire:
		return nil
	case index < 0:
		return errors.New("does not fire on this example")
	case d.Findings[index].Confidence != rule.Confidence:
		return errors.New("gives only a hint on this example, because `doubt` is true")
	}
	text := d.Findings[index].displayedText()
	for _, expected := range e.ExpectedTexts {
		if !strings.Contains(text, expected) && !strings.Contains(strings.ReplaceAll(text, "`", ""), expected) {
			return fmt.Errorf("%w %q; the finding is: %s", ErrTextMissing, expected, text)
		}
	}
	if best := d.Findings[0]; index > 0 && d.Findings[index].IsConfident() {
		return fmt.Errorf("%w on this example by %s; add `beats: [%[2]s]`, or raise its role", ErrOutranked, best.Rule)
	}
	return nil
}

// displayedText returns all text of the finding that a reply can display.
func (f *Finding) displayedText() string {
	all := []string{markup.Join(append([]markup.Text{f.Title, f.Explain}, f.Fixes...), " | ").String()}
	for _, quote := range f.Evidence {
		all = append(all, quote.Text)
	}
	for _, link := range f.Links {
		all = append(all, link.URL)
	}
	return strings.Join(all, " | ")
}
