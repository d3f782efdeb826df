package autofix

import (
	"slices"
	"strings"
	"unicode"

	"whybot/internal/spelling"
	"whybot/rules/markup"
	"whybot/rules/script"
	"whybot/store/cluster"
)

// checkInvariant returns why fixed must not be offered in place of original, or nil. Every revision passes through it.
//
// The invariant of a fix is:
//
//  1. Only directives change. Every command and here-document stays as it is.
//  2. The job does the same work: every array task runs, and a job with GPUs keeps at least one. A job without GPUs gets one
//     only if it names a GPU partition.
//  3. The same account pays, unless a typo in its name is corrected for a known user.
//  4. It names no QOS that the user may lack.
//  5. Where an amount changes, the script's commands agree with the new amount.
//
// The requests are compared from fixed.baseline on, because a directive with a syntax error requests nothing.
func (f *Fixer) checkInvariant(original *script.Script, fixed revision) markup.Text {
	before, after := fixed.baseline.request, fixed.request
	switch {
	case fixed.script.Body() != original.Body():
		return markup.Format("it would have to change the job's commands.")
	case before.UsesGPUs && !after.UsesGPUs:
		return markup.Format("it would have to drop the job's GPUs.")
	case !before.UsesGPUs && after.UsesGPUs && !namesGPUPartition(*fixed.baseline):
		return markup.Format("it would have to add a GPU to a job that requests none.")
	case !strings.EqualFold(before.Account, after.Account) && (!fixed.verdict.UserKnown || !f.isAccountTypo(before.Account, after.Account)):
		return markup.Format("another account would pay for the job. Choose one with `--account`.")
	case after.QOS != "" && !strings.EqualFold(before.QOS, after.QOS) && !f.holdsQOS(fixed):
		return markup.Format("it needs `--qos=%s`, which you may not have.", after.QOS)
	}
	if _, obstacle := planArray(fixed); obstacle != nil {
		return obstacle
	}
	return checkLaunchers(fixed)
}

// namesGPUPartition reports whether r names a partition whose nodes all have GPUs, or one with "gpu" in its possibly misspelled name.
func namesGPUPartition(r revision) bool {
	names, partition := r.request.Partitions, r.verdict.Partition
	return strings.Contains(strings.ToLower(strings.Join(names, ",")), "gpu") || len(names) > 0 && partition != nil &&
		!slices.ContainsFunc(partition.Kinds, func(kind *cluster.Kind) bool { return !kind.HasGPUs() })
}

// isAccountTypo reports whether misspelled is no account, and is near to account and to no other. Names with different
// digits, such as grant42 and grant43, are different projects.
func (f *Fixer) isAccountTypo(misspelled, account string) bool {
	misspelled, account = strings.ToLower(misspelled), strings.ToLower(account)
	isAlternative := func(a *cluster.Association) bool {
		return a.Account != account && spelling.IsTypoOf(misspelled, a.Account)
	}
	return isTypo(misspelled, account) &&
		!slices.ContainsFunc(slices.Concat(f.Cluster.Associations, f.Cluster.Source().AccountAssociations), isAlternative)
}

// isTypo reports whether misspelled has the digits of name, and is within two edits of it that leave most of it unchanged.
func isTypo(misspelled, name string) bool {
	const minLength = 4
	extractDigits := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	}
	return min(len(misspelled), len(name)) >= minLength && extractDigits(misspelled) == extractDigits(name) &&
		spelling.IsTypoOf(strings.ToLower(misspelled), strings.ToLower(name))
}

// holdsQOS reports whether the user certainly may use the QOS that r names. For a known user the verdict checks that.
// An unknown user holds it only if every association does.
func (f *Fixer) holdsQOS(r revision) bool {
	c := f.Cluster.Source()
	qos := c.FindQOS(strings.ToLower(r.request.QOS))
	switch {
	case qos == nil || qos.OnRequest:
		return false
	case r.verdict.UserKnown || c.Config.IsImported && !slices.Contains(c.Config.AccountingEnforce, "qos"):
		return true
	}
	// A dump without the root account shows only part of the associations.
	isComplete := slices.ContainsFunc(c.AccountAssociations, func(a *cluster.Association) bool { return a.Account == "root" })
	return isComplete && len(c.Associations) > 0 && !slices.ContainsFunc(c.Associations, func(a *cluster.Association) bool {
		return (r.request.Account == "" || strings.EqualFold(a.Account, r.request.Account)) && !slices.Contains(a.QOS, qos.Name)
	})
}
