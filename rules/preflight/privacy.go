package preflight

import (
	"slices"
	"strings"
	"time"

	"whybot/store/cluster"
	"whybot/store/job"
)

// checkInView returns a verdict whose outcome follows from the complete cluster, and whose details come from view alone.
// It starts from a check of view, so a new field of Verdict or Problem cannot disclose private data.
func checkInView(view *cluster.Cluster, request *job.Request, user string, now time.Time) *Verdict {
	source := view.Source()
	for _, component := range listComponents(request) {
		if !view.CanSeeAccounts("") && component.Account != "" && !hasAssociation(source, user, component.Account) {
			source = removeAccount(source, component.Account)
		}
	}
	shownRequest, shownUser := restrictIdentity(view, request, user)
	verdict := checkRequest(view, shownRequest, shownUser, now)
	// complete differs from verdict by the private data, and actual from complete by the user's private associations.
	complete := checkRequest(source, shownRequest, shownUser, now)
	actual := complete
	if !view.CanSeeAccounts(user) && hasAssociation(source, user, "") {
		actual = checkRequest(source, request, user, now)
	}
	verdict.Component = actual.Component
	// The view lacks the other accounts, of which any may be a parent. The description names none of them.
	if slices.Contains(actual.Unchecked, parentAccounts) && !slices.Contains(verdict.Unchecked, parentAccounts) {
		verdict.Unchecked = append(verdict.Unchecked, parentAccounts)
	}
	verdict.Problems = restrictProblems(actual.Problems, verdict.Problems, complete.Problems)
	for _, problem := range verdict.Problems {
		problem.HasPrivateChoices = problem.Owner == OwnerReservation && view.Privacy().Reservations && view.Audience().User == ""
	}
	verdict.AlternativeQOS = filter(verdict.AlternativeQOS, func(qos *cluster.QOS) bool {
		return slices.Contains(complete.AlternativeQOS, qos)
	})
	verdict.AlternativePartitions = filter(verdict.AlternativePartitions, func(p *cluster.Partition) bool {
		return slices.Contains(complete.AlternativePartitions, source.FindPartition(p.Name))
	})
	if verdict.Partition != nil && source.FindPartition(verdict.Partition.Name) != complete.Partition {
		verdict.Partition, verdict.QOS = nil, nil
	}
	verdict.Maintenance, verdict.MinutesUntilMaintenance = nil, 0
	for _, r := range view.Reservations {
		if m := actual.Maintenance; m != nil && r.IsMaintenance() && r.Start.Equal(m.Start) && r.End.Equal(m.End) {
			verdict.Maintenance, verdict.MinutesUntilMaintenance = r, actual.MinutesUntilMaintenance
		}
	}
	return verdict
}

// restrictIdentity returns the request and the user with which a check discloses no account that view hides.
// Without a known user, that check ignores --account: sbatch does not tell whether another user's account exists.
func restrictIdentity(view *cluster.Cluster, request *job.Request, user string) (*job.Request, string) {
	if view.CanSeeAccounts("") || view.CanSeeAccounts(user) && hasAssociation(view, user, "") {
		return request, user
	}
	anonymous := *request
	anonymous.Account, anonymous.LaterComponents = "", nil
	for _, component := range request.LaterComponents {
		restricted, _ := restrictIdentity(view, component, user)
		anonymous.LaterComponents = append(anonymous.LaterComponents, restricted)
	}
	return &anonymous, ""
}

// removeAccount returns a copy of c without the limits of account, so that no verdict depends on whether it exists.
func removeAccount(c *cluster.Cluster, account string) *cluster.Cluster {
	reduced := *c
	reduced.AccountAssociations = filter(c.AccountAssociations, func(a *cluster.Association) bool {
		return a.Account == "root" || !strings.EqualFold(a.Account, account)
	})
	return &reduced
}

// hasAssociation reports whether user has an association with account or, if that is empty, with any account.
func hasAssociation(c *cluster.Cluster, user, account string) bool {
	return slices.ContainsFunc(c.Associations, func(a *cluster.Association) bool {
		return a.User == user && (account == "" || strings.EqualFold(a.Account, account))
	})
}

// restrictProblems returns each of actual as it appears in visible. One problem of KindPrivate stands for the others.
// anonymous are the problems that do not depend on private associations.
func restrictProblems(actual, visible, anonymous []*Problem) (restricted []*Problem) {
	hasPrivateProblem := false
	for _, problem := range actual {
		switch i := slices.IndexFunc(visible, problem.isSameAs); {
		case i >= 0:
			visible[i].Refused = problem.Refused
			restricted = append(restricted, visible[i])
		case problem.Kind == KindUnknown && problem.Owner != OwnerAccount: // The user wrote the name, and sbatch reports it too.
			restricted = append(restricted, &Problem{
				Kind: KindUnknown, Refused: problem.Refused, Owner: problem.Owner, Name: problem.Name, Options: problem.Options,
			})
		case !hasPrivateProblem:
			hasPrivateProblem = true
			owner := OwnerAccount
			if slices.ContainsFunc(anonymous, problem.isSameAs) {
				owner = OwnerCluster
			}
			restricted = append(restricted, &Problem{Kind: KindPrivate, Refused: problem.Refused, Owner: owner, Options: problem.Options})
		}
	}
	return restricted
}

// isSameAs reports whether p and other state the same fact. It ignores the replacements that they offer.
func (p *Problem) isSameAs(other *Problem) bool {
	return p.Kind == other.Kind && p.Owner == other.Owner && p.Name == other.Name && p.Value == other.Value && p.Other == other.Other &&
		p.Resource == other.Resource && p.Requested == other.Requested && p.Limit == other.Limit
}
