package handler

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/bot/auth"
	"whybot/bot/command"
	"whybot/bot/diagnosis"
	"whybot/bot/editor"
	"whybot/bot/redact"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/rules/markup"
	"whybot/store/thread"
)

const (
	actionOpenRule = "openrule"
	actionSaveForm = "saveform"
	maxListedRules = 25
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: "rules", Aliases: []string{"rule"}, Role: auth.RoleAdmin, HasSideEffects: true,
			Usage: command.Usage{Syntax: "`/whybot rules`"},
			Parse: isRulesCommand, Run: s.runRulesCommand,
			Actions: map[string]command.ActionHandler{actionOpenRule: s.openRuleForm, actionSaveForm: s.saveRuleForm},
		}
	})
}

var (
	rulesSubcommands = strings.Fields(`add put try backtest list export history show edit explain
		disable enable shadow scope expire remove rollback`)
	// confidentialSubcommands show a rule's text, whose examples may come from a private conversation.
	confidentialSubcommands = []string{"export", "history", "show", "edit"}
)

func isRulesCommand(r *command.Request) bool {
	subcommand, _ := command.CutWord(r.Args)
	return command.AcceptWords(2)(r) || slices.Contains(rulesSubcommands, subcommand)
}

func (s *Services) runRulesCommand(ctx context.Context, r *command.Request) (command.Result, error) {
	subcommand, args := command.CutWord(r.Args)
	words := strings.Fields(strings.ReplaceAll(args, "`", ""))
	if subcommand == "explain" && len(words) > 0 {
		_, paste := command.CutWord(args)
		return s.explainRule(ctx, r, words[0], paste)
	}
	content, err := s.runRulesSubcommand(ctx, r, subcommand, args, words)
	if err == nil && r.Message != nil && !r.Message.IsDirect {
		content.Diff, content.IsConfidential = "", slices.Contains(confidentialSubcommands, subcommand)
	}
	return command.Result{Reply: content}, err
}

func (s *Services) runRulesSubcommand(ctx context.Context, r *command.Request, subcommand, args string, words []string,
) (*reply.Reply, error) {
	switch subcommand {
	case "add", "put", "try", "backtest":
		return s.putRules(ctx, r, subcommand, args)
	case "list":
		return s.listRules(ctx, words)
	case "export":
		yaml, err := s.Editor.ExportRules(ctx)
		return buildListingReply(r.Origin, "The stored rules", yaml, "whybot rules export"), err
	case "history":
		revisions, err := s.Editor.ListRevisions(ctx, strings.Join(words, " "))
		return buildListingReply(r.Origin, "The changes, the latest first", editor.FormatHistory(revisions), "whybot rules history"), err
	}
	switch {
	case len(words) == 0 || !slices.Contains(rulesSubcommands, subcommand):
		return buildRulesHelp(), nil
	case subcommand == "show" || subcommand == "edit":
		return s.showRule(ctx, r.Origin, r.Cluster(), words[0], subcommand == "edit")
	case subcommand == "rollback" && r.Message != nil && r.Message.IsRetry: // the only subcommand that is not idempotent
		return nil, errors.New("this was interrupted; see `rules history` for whether it was done")
	}
	proposal, err := s.Editor.UpdateRule(ctx, editor.Update{
		Operation: editor.Operation(subcommand), Rule: words[0], Value: strings.Join(words[1:], " "), Author: r.Origin.Author,
	})
	if err != nil {
		return nil, err
	}
	return s.buildProposalReply(ctx, proposal), nil
}

func buildRulesHelp() *reply.Reply {
	help := reply.NewRefusal("After `/whybot rules`, write one of these")
	for _, usage := range []command.Usage{
		{Purpose: "Find", Syntax: "`list WORDS`, `show ID`, `export`"},
		{Purpose: "Write", Syntax: "`add` or `edit ID` for a dialog; `put` or `try` with the rule below it, or mention me with a file"},
		{Purpose: "Turn on or off", Syntax: "`disable ID`, `shadow ID`, `enable ID`, `remove ID`"},
		{Purpose: "Restrict", Syntax: "`scope ID CLUSTER`, `expire ID Friday`; `ID@CLUSTER` selects the variant for one cluster"},
		{Purpose: "Review", Syntax: "`history ID`, `rollback ID`, `explain ID PASTE`"},
	} {
		help.Facts = append(help.Facts, reply.Fact{Label: usage.Purpose, Value: markup.Format(usage.Syntax)})
	}
	return help
}

func (s *Services) listRules(ctx context.Context, words []string) (*reply.Reply, error) {
	entries, err := s.Editor.ListRules(ctx, "", words...)
	content := reply.NewTextReply("Rules that contain `%s`: %s", strings.Join(words, " "), strconv.Itoa(len(entries)))
	if len(words) == 0 {
		entries = slices.DeleteFunc(entries, func(entry editor.Entry) bool { return entry.Origin != editor.Stored })
		content = reply.NewTextReply("Stored rules: %s", strconv.Itoa(len(entries)))
	}
	if len(entries) > 0 {
		content.Table = editor.BuildRuleTable(entries[:min(len(entries), maxListedRules)])
	}
	if len(entries) > maxListedRules {
		content.AddNote("Add a word to see the others.")
	}
	return content, err
}

func (s *Services) showRule(ctx context.Context, origin command.Origin, clusterName, id string, opensForm bool) (*reply.Reply, error) {
	rule, err := s.Editor.OpenRule(ctx, clusterName, id)
	if err != nil {
		return nil, err
	}
	content := buildListingReply(origin, id+" is "+string(rule.Entry.State()), rule.FormatFile(), "whybot rules show "+id)
	if rule.Entry.LoadError != nil {
		content.Body = markup.Format("%s", rule.Entry.LoadError.Error())
	}
	if form := buildRuleForm(origin, rule.YAML, fmt.Sprint(rule.Name, " ", rule.Version)); form == nil {
		content.AddNote(formTooLongNote)
	} else if content.Buttons = []reply.Button{{Label: "Edit", Action: actionOpenRule, Object: rule.Name.String()}}; opensForm {
		content.Form = form
	}
	return content, nil
}

var codeFencePattern = regexp.MustCompile("(?s)```+(?:ya?ml)?[ \t]*\n?(.*?)```")

func (s *Services) putRules(ctx context.Context, r *command.Request, subcommand, yaml string) (*reply.Reply, error) {
	if match := codeFencePattern.FindStringSubmatch(yaml); match != nil {
		yaml = match[1]
	}
	file := textfile.File{Name: "the rule", Text: strings.TrimPrefix(yaml, " ")}
	edit := editor.Edit{File: file, Author: r.Origin.Author, Note: "put from chat"}
	secretKinds := r.SecretKinds
	for _, file := range r.Attachments {
		_, kinds := redact.Secrets(file.Text)
		secretKinds = slices.Concat(secretKinds, kinds)
	}
	switch {
	case len(secretKinds) > 0:
		return nil, fmt.Errorf("the rule seems to hold %s; replace it with %s or, if it is not a secret, save the rule in the console",
			secretKinds[0], redact.Placeholder)
	case len(r.Attachments) > 1:
		return nil, errors.New("attach one file; it may hold many rules")
	case len(r.Attachments) == 1:
		edit.File = r.Attachments[0]
	case strings.TrimSpace(yaml) == "":
		return buildTemplateReply(r.Origin), nil
	}
	apply := s.Editor.SaveRules
	switch subcommand {
	case "add":
		edit.BaseVersions = map[string]int64{}
	case "try", "backtest":
		apply = s.Editor.ValidateRules
	}
	proposal, err := apply(ctx, edit)
	if err != nil {
		return nil, err
	}
	return s.buildProposalReply(ctx, proposal), nil
}

func buildTemplateReply(origin command.Origin) *reply.Reply {
	content := buildListingReply(origin, "Begin with this", editor.NewRuleTemplate, "")
	content.Form, content.Buttons = buildRuleForm(origin, editor.NewRuleTemplate, ""), []reply.Button{{Label: "Edit", Action: actionOpenRule}}
	return content
}

// explainRule explains the rule id on paste and the attachments or, without either, on the thread's latest failure.
func (s *Services) explainRule(ctx context.Context, r *command.Request, id, paste string) (result command.Result, err error) {
	query := diagnosis.Query{Files: append([]textfile.File{{Text: paste}}, r.Attachments...), Cluster: r.Cluster(), Sender: r.Origin.Sender}
	query.Redactor = r.Session.Redactor
	if strings.TrimSpace(paste) == "" && len(r.Attachments) == 0 {
		failure := r.LatestFailure()
		if failure == nil {
			return command.Result{Reply: reply.NewTextReply("Add the paste after the id, or mention me in its thread")}, nil
		}
		query.Files, query.Cluster, result.QuotesThread = thread.CollectFiles(r.Message.Thread.ListPastes(failure)), failure.Cluster, true
		query.Sender.UserID = failure.RequesterID // the answer was checked with the requester's associations
	}
	explanation, err := s.Editor.ExplainRule(ctx, id, query)
	result.Reply = reply.NewTextReply("How `%s` was evaluated", id)
	result.Reply.Listing = explanation.String()
	return result, err
}

func (s *Services) openRuleForm(ctx context.Context, action command.Action) (*reply.Reply, error) {
	if action.Object == "" {
		return buildTemplateReply(action.Origin), nil
	}
	return s.showRule(ctx, action.Origin, "", action.Object, true)
}

func (s *Services) saveRuleForm(ctx context.Context, action command.Action) (*reply.Reply, error) {
	id, version, _ := strings.Cut(action.Object, " ")
	baseVersion, _ := strconv.ParseInt(version, 10, 64)
	return s.saveRuleText(ctx, action.Origin, action.Text, map[string]int64{id: baseVersion}, "saved from a dialog")
}
