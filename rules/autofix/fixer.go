// Package autofix searches for the smallest change to a script's directives with which Slurm will run it.
// Fixer.checkInvariant defines what a fix must preserve.
package autofix

import (
	"slices"
	"strconv"
	"strings"

	"whybot/rules/markup"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/job"
)

// Search limits, far above what a script with a few errors needs.
const (
	maxSearchDepth    = 16
	maxCandidateCount = 400
)

// Fixer fixes scripts for one user on one cluster. It is not safe for concurrent use.
type Fixer struct {
	Cluster *cluster.Cluster
	// Check returns the scheduler's verdict on a script.
	Check func(*script.Script) *preflight.Verdict
	// IsAllowed reports whether the site's rules accept a script.
	IsAllowed func(*script.Script) bool

	original *script.Script
	// visited holds the sources that the current search has checked.
	visited map[string]bool
	// obstacle is the first violation of the invariant in the current search.
	obstacle markup.Text
}

// Result is the outcome of a search. It is zero if the search had nothing to try.
type Result struct {
	// Source is the edited text, for a diff. It is empty if there is no fix.
	Source string
	// IsComplete is true if Source can replace the user's script: it is all of that script, and one submission runs all of its work.
	IsComplete bool
	// Changes state how the fix alters the request, the account first. Each is a predicate of "The fix".
	// They must be shown before Source or its diff.
	Changes []markup.Text
	// ArrayPlan is nil unless Source must be submitted with other commands than the user's.
	ArrayPlan *ArrayPlan
	// Steps are the revisions between the user's script and Source.
	Steps []*script.Script
	// Obstacle is set if Source is empty because of the invariant. It completes "I offer no fixed script:".
	Obstacle markup.Text
}

// revision is one version of the script, with its request and its verdict.
type revision struct {
	script  *script.Script
	request *job.Request
	verdict *preflight.Verdict
	// baseline is the latest version, this one included, in which only syntax was corrected. It requests what the user meant.
	baseline *revision
}

// Fix searches for a version of s that has no problems. verdict must be the result of f.Check(s).
func (f *Fixer) Fix(s *script.Script, verdict *preflight.Verdict) Result {
	if strings.TrimSpace(s.Source) == "" {
		return Result{}
	}
	f.original, f.visited, f.obstacle = s, map[string]bool{s.Source: true}, nil
	start := revision{script: s, request: s.BuildRequest(f.Cluster.Scheduler), verdict: verdict}
	start.baseline = &start
	steps := f.searchFixes(start, maxSearchDepth)
	if steps == nil {
		return Result{Obstacle: f.obstacle}
	}
	fixed := steps[len(steps)-1]
	result := Result{Source: fixed.script.Source, Changes: describeChanges(s, fixed)}
	if result.ArrayPlan, _ = planArray(fixed); result.ArrayPlan != nil {
		result.Source = result.ArrayPlan.restoreArray(fixed)
	}
	result.IsComplete = result.ArrayPlan == nil && !s.IsExtentUncertain
	for _, step := range steps[:len(steps)-1] {
		result.Steps = append(result.Steps, step.script)
	}
	return result
}

// searchFixes tries each candidate fix for one problem of r, the least invasive first. If none removes all problems,
// it recurses into the results in ascending order of problem count, at most remainingDepth levels deep.
func (f *Fixer) searchFixes(r revision, remainingDepth int) []revision {
	if remainingDepth == 0 || len(r.verdict.Problems) == 0 {
		return nil
	}
	var partialFixes []revision
	sources, correctsSyntax := f.generateCandidates(r)
	for _, source := range sources {
		if f.visited[source] || len(f.visited) > maxCandidateCount {
			continue
		}
		f.visited[source] = true
		next := f.buildRevision(r, source)
		if correctsSyntax && r.baseline.script == r.script {
			next.baseline = new(next)
		}
		next = f.normalizeGPURequest(next)
		switch obstacle := f.checkInvariant(f.original, next); {
		case obstacle != nil && f.obstacle == nil:
			f.obstacle = obstacle
		case obstacle != nil:
		case len(next.verdict.Problems) > 0:
			partialFixes = append(partialFixes, next)
		case !next.verdict.IsFitUncertain && f.IsAllowed(next.script):
			return []revision{next}
		}
	}
	slices.SortStableFunc(partialFixes, func(a, b revision) int { return len(a.verdict.Problems) - len(b.verdict.Problems) })
	for _, next := range partialFixes {
		if remainingSteps := f.searchFixes(next, remainingDepth-1); remainingSteps != nil {
			return append([]revision{next}, remainingSteps...)
		}
	}
	return nil
}

// buildRevision parses source as an edit of parent, and checks it.
func (f *Fixer) buildRevision(parent revision, source string) revision {
	s := parent.script.Reparse(source)
	return revision{s, s.BuildRequest(f.Cluster.Scheduler), f.Check(s), parent.baseline}
}

// normalizeGPURequest replaces the task and CPU counts that Slurm refuses in some jobs with GPUs.
// It changes only a revision that has no problems.
func (f *Fixer) normalizeGPURequest(r revision) revision {
	if request := r.request; len(r.verdict.Problems) == 0 && request.UsesGPUs && 0 < request.Tasks && request.Tasks < request.TasksPerNode {
		r = f.buildRevision(r, r.script.SetOption("ntasks-per-node", strconv.Itoa(request.Tasks)))
	}
	if len(r.verdict.Problems) == 0 && r.verdict.SaferCPUsPerTask > 0 {
		r = f.buildRevision(r, r.script.SetOption("cpus-per-task", strconv.Itoa(r.verdict.SaferCPUsPerTask)))
	}
	return r
}
