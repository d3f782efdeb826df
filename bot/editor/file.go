package editor

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/draft"
	"whybot/store/db"
)

// versionHeaderPattern matches the first line that FormatFile writes.
var versionHeaderPattern = regexp.MustCompile(`(?m)^# Version (\d+) of (\S+), .*?( \(copy \w+\))? *\n`)

// FormatFile returns the rule with a version header, by which SaveRules detects a conflicting change. Each call generates a
// random copy id, because admins may share an account and a file path.
func (o OpenedRule) FormatFile() string {
	source := "as stored"
	if !o.IsStored {
		source = "from " + cmp.Or(o.Entry.Location, o.Entry.ID)
	}
	return fmt.Sprintf("# Version %d of %s, %s (copy %.6s)\n%s", o.Version, o.Name, source, rand.Text(), o.YAML)
}

// baseVersion identifies the version of a rule that an author opened. It is zero for a new rule.
type baseVersion struct {
	version int64
	// clusters is the scope of the opened variants. Saving replaces those, even if the new text has another scope.
	clusters []string
	// copyID is from the version header. It is appended to the note of each version that is saved from that file.
	copyID string
}

// isCurrent reports whether author opened stored, saved it from the same copy, or overwrites nothing.
func (b baseVersion) isCurrent(stored db.RuleVersion, author string) bool {
	isUnusedID := stored.Version == 0 || stored.YAML == "" && b.version == 0 && b.copyID == ""
	return b.version == stored.Version || isUnusedID || b.isSourceOf(stored, author)
}

// isSourceOf reports whether author saved stored from the same copy as b.
func (b baseVersion) isSourceOf(stored db.RuleVersion, author string) bool {
	return b.copyID != "" && stored.Author == author && strings.HasSuffix(stored.Note, b.copyID)
}

func (p *Proposal) applyEdit(edit Edit) error {
	file := edit.File
	if !utf8.ValidString(file.Text) || strings.Contains(file.Text, "\x00") {
		return fmt.Errorf("%s is not UTF-8 text; save it in that encoding", file.Name)
	}
	file.Text = strings.ReplaceAll(strings.TrimPrefix(file.Text, "\ufeff"), "\r\n", "\n")
	bases := parseBaseVersions(file.Text, edit.BaseVersions)
	file.Text = versionHeaderPattern.ReplaceAllString(file.Text, "\n")
	sources, err := rules.SplitFile(file)
	if err != nil {
		return err
	}
	if len(sources) == 0 {
		return fmt.Errorf("%s contains no rule", file.Name)
	}
	p.PlaceholderError = checkPlaceholder(file)
	var ids []string
	variantsByID := map[string][]variant{}
	for _, source := range sources {
		v, err := p.base.parseSubmitted(file, source)
		if err != nil {
			return err
		}
		if variantsByID[source.ID] = append(variantsByID[source.ID], v); len(variantsByID[source.ID]) == 1 {
			ids = append(ids, source.ID)
		}
	}
	for _, id := range ids {
		if err := p.applyVariants(edit, bases, variantsByID[id]); err != nil {
			return err
		}
	}
	for i, change := range p.Changes {
		p.Changes[i].Note = bases[change.Rule].copyID
	}
	return nil
}

// parseBaseVersions returns the base version of each id, from versionsByName or else from the version headers in text.
func parseBaseVersions(text string, versionsByName map[string]int64) map[string]baseVersion {
	add := func(bases map[string]baseVersion, name RuleName, version int64, copyID string) {
		base := bases[name.ID]
		bases[name.ID] = baseVersion{max(base.version, version), append(base.clusters, name.Clusters...), copyID}
	}
	bases, explicitBases := map[string]baseVersion{}, map[string]baseVersion{}
	for _, match := range versionHeaderPattern.FindAllStringSubmatch(text, -1) {
		version, _ := strconv.ParseInt(match[1], 10, 64)
		add(bases, ParseRuleName(match[2]), version, match[3])
	}
	for name, version := range versionsByName {
		add(explicitBases, ParseRuleName(name), version, "")
	}
	maps.Copy(bases, explicitBases)
	return bases
}

func checkPlaceholder(file textfile.File) error {
	if before, _, hasPlaceholder := strings.Cut(file.Text, draft.PlaceholderFix); hasPlaceholder {
		return file.Errorf(strings.Count(before, "\n")+1, "replace the draft's TODO with what the user should do")
	}
	return nil
}

// parseSubmitted returns source as a variant with the line numbers of file, and with an absolute expiry.
func (s snapshot) parseSubmitted(file textfile.File, source rules.Source) (variant, error) {
	firstLine, _, _ := strings.Cut(strings.TrimPrefix(source.Text, "- "), "\n")
	before, _, found := strings.Cut(file.Text+"\n", strings.TrimSpace(source.Text))
	if !found {
		before, _, _ = strings.Cut(file.Text+"\n", firstLine+"\n")
	}
	padding, text := strings.Repeat("\n", strings.Count(before, "\n")), source.Text
	clusters, expires := rules.ParseScope(text)
	if !expires.IsZero() {
		var err error
		if text, err = s.setExpiry(text, string(expires)); err != nil {
			beforeKey, _, _ := strings.Cut(padding+source.Text, "expires:")
			return variant{}, file.Errorf(strings.Count(beforeKey, "\n")+1, "%v", err)
		}
	}
	return variant{name: RuleName{source.ID, clusters}, text: padding + text, fileName: file.Name}, nil
}

// applyVariants adds submitted, which have the same id. They replace the variants that the author opened or, if those are
// unknown, the variants that they overlap.
func (p *Proposal) applyVariants(edit Edit, bases map[string]baseVersion, submitted []variant) error {
	id := submitted[0].name.ID
	stored, storedVariants := p.base.findStored(id), p.base.listVariants(id)
	base, hasBase := bases[id]
	replaced, kept := filterVariants(storedVariants, mergeScopes(submitted))
	if len(base.clusters) > 0 {
		// An earlier save of the same copy may have moved the opened variant to other clusters.
		if opened, others := filterVariants(storedVariants, base.clusters); len(opened) > 0 || !base.isSourceOf(stored, edit.Author) {
			replaced, kept = opened, others
		}
	}
	if err := p.replaceVariants(id, replaced, submitted); err != nil {
		return err
	}
	text, mustBeNew := joinVariants(p.variants[id]), !hasBase && edit.BaseVersions != nil
	if (hasBase || mustBeNew && len(replaced) > 0) && !base.isCurrent(stored, edit.Author) && stored.YAML != text {
		conflict := &ConflictError{stored, p.base.diffRule(id, stored.YAML, text)}
		if !edit.Force {
			return conflict
		}
		p.OverwrittenConflict = conflict
	}
	if hasBase || stored.YAML == text {
		return nil
	}
	original := p.base.findOriginal(id)
	if mustBeNew && original.Rule != nil && len(replaced) == 0 && !isDisableOnly(joinVariants(submitted)) {
		p.addWarning("%s is the id of a %s rule, so this overrides that rule; to add a rule, use another id", id, original.Origin)
	}
	switch {
	case stored.Version > 0 && stored.YAML == "":
		p.addWarning("%s removed %s, and this restores it", stored.Author, id)
	case len(kept) > 0:
		p.addWarning("%s keeps its separate variant for %s", id, formatScope(mergeScopes(kept)))
	case len(replaced) > len(submitted):
		p.addWarning("this replaces the %d variants of %s for %s", len(replaced), id, formatScope(mergeScopes(replaced)))
	}
	return nil
}

// ConflictError reports that an edit would overwrite a version that its author has not seen.
type ConflictError struct {
	Stored db.RuleVersion
	// Diff is the diff from Stored to the edit.
	Diff string
}

func (e *ConflictError) Error() string {
	if e.Stored.YAML == "" {
		return fmt.Sprintf("%s removed %s at %s, after you opened it; to restore it, roll back the removal and open it again",
			e.Stored.Author, e.Stored.Rule, e.Stored.At.Format(time.DateTime))
	}
	return fmt.Sprintf("%s saved version %d of %s at %s, after you opened it; open it again and redo your change. "+
		"Your text differs from that version in these lines:\n%s",
		e.Stored.Author, e.Stored.Version, e.Stored.Rule, e.Stored.At.Format(time.DateTime), e.Diff)
}
