package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"whybot/rules"
	"whybot/store/db"
)

func (e *Editor) validateProposal(ctx context.Context, p *Proposal) (err error) {
	for _, v := range p.submitted {
		err = errors.Join(err, v.relocateError(e.validateVariant(ctx, p, v)))
	}
	if err != nil {
		return err
	}
	return p.checkOtherRules()
}

// checkOtherRules returns an error if a rule that is not submitted stops loading on any site.
func (p *Proposal) checkOtherRules() (err error) {
	for i, site := range p.base.sites {
		if i > 0 && site.Rules == p.base.sites[0].Rules { // the site shares the rule set of the default site
			continue
		}
		for _, loadError := range p.ApplyToSite(site).LoadErrors {
			if !p.isSubmitted(loadError.File) && site.FindLoadError(loadError.File) == nil {
				err = errors.Join(err, fmt.Errorf("this would break another rule; fix that one first: %w", loadError.Err))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *Editor) validateVariant(ctx context.Context, p *Proposal, v variant) error {
	id, entry := v.name.ID, p.findChangedEntry(v)
	if entry.LoadError != nil {
		if owners := p.base.listDefiningClusters(id); isDisableOnly(v.text) && !v.overlaps(owners) {
			return fmt.Errorf("%s is a site rule of %s, and does not exist on %s", id, formatScope(owners), formatScope(v.name.Clusters))
		}
		return entry.LoadError
	}
	previousScope := mergeScopes(p.base.listVariants(id)) // may name a removed cluster, which remains allowed
	newClusters := slices.DeleteFunc(slices.Clone(entry.Clusters), func(name string) bool { return slices.Contains(previousScope, name) })
	if err := e.checkClustersExist(ctx, newClusters); err != nil {
		return fmt.Errorf("%s: %w", entry.Location, err)
	}
	if entry.State() == StateExpired {
		p.addWarning("%s %s", id, entry.DescribeEffect())
	}
	if entry.Status == rules.Disabled {
		return nil
	}
	warnings, err := e.sites.ValidateRules(ctx, entry.Site, []*rules.Rule{entry.Rule})
	p.warnings = append(p.warnings, v.relocateMessages(warnings)...)
	return err
}

// ListSavedWarnings returns the warnings about the stored rules whose latest version is between firstVersion and lastVersion.
func (e *Editor) ListSavedWarnings(ctx context.Context, firstVersion, lastVersion int64) ([]string, error) {
	p, err := e.buildProposal(ctx, func(p *Proposal) error {
		for _, stored := range p.base.latest {
			if firstVersion <= stored.Version && stored.Version <= lastVersion {
				variants := parseVariants(stored.Rule, stored.YAML)
				p.setVariants(stored.Rule, variants, variants)
			}
		}
		return nil
	})
	if p == nil || db.IsStoreError(err) {
		return nil, err
	}
	return p.ListWarnings(), nil
}

func (v variant) relocateMessages(messages []string) (relocated []string) {
	for _, message := range messages {
		relocated = append(relocated, v.relocateMessage(message))
	}
	return relocated
}

func (v variant) relocateError(err error) error {
	if err == nil || db.IsStoreError(err) {
		return err
	}
	return relocatedError{v.relocateMessage(err.Error()), err}
}

// relocatedError replaces the message of cause.
type relocatedError struct {
	message string
	cause   error
}

func (e relocatedError) Error() string { return e.message }

func (e relocatedError) Unwrap() error { return e.cause }

// relocateMessage replaces the file name that starts a line of message, which is the rule's id, with the author's file name.
func (v variant) relocateMessage(message string) string {
	return strings.ReplaceAll("\n"+message, "\n"+v.name.ID+":", "\n"+v.fileName+":")[1:]
}
