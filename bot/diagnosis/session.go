package diagnosis

import (
	"context"
	"slices"

	"whybot/bot/redact"
)

// Session runs the diagnoses for one event, and diagnoses each distinct query once. Like bufio.Scanner, it records
// the first error for Err, so that routing and conversation policy need no error paths. It is not safe for concurrent use.
type Session struct {
	// Redactor is used by every query of the session.
	Redactor *redact.Redactor

	diagnose func(Query) (Diagnosis, error)
	queries  []Query
	results  []Diagnosis
	err      error
}

// NewSession returns a session whose diagnoses run with ctx and redactor.
func (d *Diagnoser) NewSession(ctx context.Context, redactor *redact.Redactor) *Session {
	return &Session{Redactor: redactor, diagnose: func(query Query) (Diagnosis, error) { return d.Diagnose(ctx, query) }}
}

// Diagnose returns the diagnosis of query, or Empty once any diagnosis has failed.
func (s *Session) Diagnose(query Query) Diagnosis {
	if s.err != nil {
		return Empty()
	}
	if i := slices.IndexFunc(s.queries, query.equal); i >= 0 {
		return s.results[i]
	}
	var result Diagnosis
	query.Redactor = s.Redactor
	if result, s.err = s.diagnose(query); s.err != nil {
		return Empty()
	}
	s.queries, s.results = append(s.queries, query), append(s.results, result)
	return result
}

// Err returns the first error. If it is not nil, everything that was derived from the session must be discarded.
func (s *Session) Err() error { return s.err }

func (q Query) equal(other Query) bool {
	return q.Cluster == other.Cluster && q.Sender == other.Sender && slices.Equal(q.Files, other.Files)
}
