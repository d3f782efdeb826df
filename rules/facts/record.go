package facts

import (
	"strings"

	"whybot/rules/paste"
	"whybot/rules/scan"
	"whybot/store/job"
)

// recordStatus is the value of a job record that `match` patterns apply to: the reason of a pending job, or else the state.
type recordStatus struct {
	// hit represents the record as evidence, and as the `hit` of a `record` condition.
	hit        *paste.Hit
	candidates scan.Candidates
}

// SetRecord sets Record and JobID. It does nothing if record is nil. scanner must contain the pattern of every `match`.
func (f *Facts) SetRecord(record *job.Record, scanner *scan.Scanner) {
	if record == nil {
		return
	}
	f.Record = record
	f.JobID, _, _ = strings.Cut(record.ID, "_[") // A range of pending array tasks yields the array's id.
	hit := &paste.Hit{Part: paste.Record, Line: record.State}
	if record.State == job.StatePending && record.Reason != "" {
		firstWord, _, _ := strings.Cut(record.Reason, " ")
		hit.Line, hit.Groups = record.Reason, map[string]string{"reason": firstWord}
	}
	f.status = recordStatus{hit: hit, candidates: scanner.Scan(hit.Line)}
}

// MatchRecord returns the hit of pattern in the record's pending reason or state. It returns nil if there is no record or no match.
func (f *Facts) MatchRecord(pattern *scan.Pattern) *paste.Hit {
	if f.Record == nil || !f.status.candidates.MayMatch(pattern) {
		return nil
	}
	return paste.MatchRecordField(pattern, f.status.hit.Line)
}
