package command

import (
	"context"
	"errors"
	"slices"

	"whybot/bot/auth"
	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/rules"
	"whybot/store/db"
)

// SiteFinder looks up a cluster by name.
type SiteFinder interface {
	FindSite(ctx context.Context, name string) (*sites.Site, error)
}

// RoleChecker checks a sender's role.
type RoleChecker interface {
	HasRole(ctx context.Context, sender auth.Sender, role auth.Role) (bool, error)
}

// Registry holds all commands.
type Registry struct {
	commands []Command
	sites    SiteFinder
	roles    RoleChecker
}

// NewRegistry returns a registry of commands and a help command that lists them. Their order is that of the help,
// and the order in which Recognize is tried.
func NewRegistry(siteFinder SiteFinder, roles RoleChecker, commands ...Command) *Registry {
	registry := &Registry{sites: siteFinder, roles: roles}
	registry.commands = append(slices.Clone(commands), registry.newHelpCommand())
	return registry
}

// Run runs c, which Route returned for r, if the sender has its role.
func (g *Registry) Run(ctx context.Context, c *Command, r *Request) (Result, error) {
	if hasRole, err := g.roles.HasRole(ctx, r.Origin.Sender, c.Role); err != nil {
		return Result{}, err
	} else if !hasRole {
		return Result{Reply: buildPermissionReply(c.Role, r.Origin.Sender)}, nil
	}
	result, err := c.Run(ctx, r)
	if sessionErr := r.Session.Err(); sessionErr != nil {
		err = sessionErr
	}
	notFound, isNotFound := errors.AsType[*sites.NotFoundError](err)
	clusterError, isClusterError := errors.AsType[*sites.ClusterLoadError](err)
	switch {
	case errors.Is(err, ErrUsage):
		return Result{Reply: g.buildHelp()}, nil
	case err != nil && c.HasSideEffects:
		refusal, err := convertToRefusal(err)
		return Result{Reply: refusal}, err
	case isClusterError:
		return Result{Reply: reply.NewRefusal("The cluster `%s` fails to load. An admin must run `whybot doctor`", clusterError.Name)}, nil
	case isNotFound:
		return Result{Reply: buildUnknownClusterReply(notFound)}, nil
	default:
		return result, err
	}
}

// RunAction runs the handler of the button or dialog name, if the sender has the role of its command.
func (g *Registry) RunAction(ctx context.Context, name string, action Action) (*reply.Reply, error) {
	i := slices.IndexFunc(g.commands, func(c Command) bool { return c.Actions[name] != nil })
	if i < 0 {
		return reply.NewRefusal("This button has expired"), nil
	}
	c := g.commands[i]
	if hasRole, err := g.roles.HasRole(ctx, action.Origin.Sender, c.Role); err != nil {
		return nil, err
	} else if !hasRole {
		return buildPermissionReply(c.Role, action.Origin.Sender), nil
	}
	content, err := c.Actions[name](ctx, action)
	if err != nil {
		return convertToRefusal(err)
	}
	return content, nil
}

func buildPermissionReply(required auth.Role, sender auth.Sender) *reply.Reply {
	if required == auth.RoleStaff {
		return reply.NewRefusal("Only staff can do that. They are listed in `WHYBOT_STAFF`, and your id is `%s`", sender.UserID)
	}
	return reply.NewRefusal("Only admins can do that. They are listed in `WHYBOT_ADMINS`, and your id is `%s`", sender.UserID)
}

func buildUnknownClusterReply(err *sites.NotFoundError) *reply.Reply {
	refusal := reply.NewRefusal("I know no cluster called `%s`", err.Name)
	refusal.AddFact("Clusters", err.StoredNames...)
	return refusal
}

// convertToRefusal returns a reply for an error that the user can correct. A store error stays an error.
func convertToRefusal(err error) (*reply.Reply, error) {
	if db.IsStoreError(err) {
		return nil, err
	}
	refusal := reply.NewRefusal("Nothing has changed")
	if notFound, ok := errors.AsType[*sites.NotFoundError](err); ok {
		refusal = buildUnknownClusterReply(notFound)
	}
	refusal.Listing, refusal.IsConfidential = err.Error(), errors.Is(err, rules.ErrTextMissing)
	return refusal, nil
}
