package mattermost

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"whybot/internal/webclient"

	"github.com/mattermost/mattermost-server/v6/model"
)

// Setup creates the bot's account and slash commands. It is idempotent.
type Setup struct {
	// Config has the server's address, and the bot's token if it has one.
	Config     Config
	AdminToken string
	PublicURL  string
	Username   string
	// Teams and Channels are names. An empty Teams selects all teams.
	Teams, Channels []string

	api *model.Client4
}

// SetupResult holds the settings that a Setup found or created.
type SetupResult struct {
	Config  Config
	AdminID string
	// TokenExpiresAt is zero unless Config.Token expires.
	TokenExpiresAt time.Time
	// Warning is empty unless the server may block its requests to the bot.
	Warning string
}

var slashCommands = []model.Command{
	{Trigger: "whybot", AutoCompleteDesc: "Diagnose an error or a batch script",
		AutoCompleteHint: "help | check SCRIPT | limits | diagnose TEXT"},
	{Trigger: "whynode", AutoCompleteDesc: "Describe a node", AutoCompleteHint: "NAME"},
	{Trigger: "whyjob", AutoCompleteDesc: "Explain why a job is pending, or how it ended", AutoCompleteHint: "ID"},
}

// Run performs the setup.
func (s Setup) Run() (result SetupResult, err error) {
	if err := validateServerURL(s.Config.URL); err != nil {
		return result, err
	}
	s.api = newAPIClient(s.Config.URL, s.AdminToken, webclient.Timeout)
	admin, _, err := s.api.GetMe("")
	if err != nil {
		return result, fmt.Errorf("authenticate with the admin token: %w", simplifyError(err))
	}
	if !admin.IsSystemAdmin() {
		return result, fmt.Errorf("the admin token belongs to %s, who is not a system admin", admin.Username)
	}
	teams, err := s.listTeams()
	if err != nil {
		return result, err
	}
	botID, err := s.ensureBotAccount()
	if err != nil {
		return result, err
	}
	result = SetupResult{Config: Config{URL: s.api.URL}, AdminID: admin.Id, Warning: s.checkCallbackHost()}
	if result.Config.CommandTokens, err = s.joinTeams(botID, teams); err != nil {
		return result, err
	}
	result.Config.Token, result.TokenExpiresAt, err = s.ensureToken(botID)
	return result, err
}

func (s Setup) listTeams() (teams []*model.Team, err error) {
	for page, hasMore := 0, len(s.Teams) == 0; hasMore; page++ {
		pageTeams, _, err := s.api.GetAllTeams("", page, pageSize)
		if err != nil {
			return nil, fmt.Errorf("list the teams: %w", simplifyError(err))
		}
		teams, hasMore = append(teams, pageTeams...), len(pageTeams) == pageSize
	}
	for _, name := range s.Teams {
		team, _, err := s.api.GetTeamByName(name, "")
		if err != nil {
			return nil, fmt.Errorf("find the team %s, by the name in its URL: %w", name, simplifyError(err))
		}
		teams = append(teams, team)
	}
	if teams = slices.DeleteFunc(teams, func(team *model.Team) bool { return team.DeleteAt != 0 }); len(teams) == 0 {
		return nil, errors.New("the server has no team yet")
	}
	return teams, nil
}

func (s Setup) ensureBotAccount() (id string, err error) {
	user, response, err := s.api.GetUserByUsername(s.Username, "")
	switch {
	case response != nil && response.StatusCode == http.StatusNotFound:
		created, response, err := s.api.CreateBot(&model.Bot{Username: s.Username,
			DisplayName: "whybot", Description: "Explains why an HPC job fails."})
		if response != nil && response.StatusCode == http.StatusForbidden {
			return "", errors.New("bot account creation is disabled; enable it under System Console > Integrations > Bot Accounts")
		} else if err != nil {
			return "", fmt.Errorf("create the bot's account: %w", simplifyError(err))
		}
		return created.UserId, nil
	case err != nil:
		return "", fmt.Errorf("look up the bot's account: %w", simplifyError(err))
	case !user.IsBot:
		return "", fmt.Errorf("@%s is not a bot account; choose another name with --username", s.Username)
	case user.DeleteAt != 0:
		_, _, err = s.api.EnableBot(user.Id)
	}
	return user.Id, err
}

// ensureToken returns s.Config.Token if that is valid for botID and not due for renewal, and otherwise creates a token.
// It revokes none, because an older token may be in use and the server never shows it again.
func (s Setup) ensureToken(botID string) (token string, expiresAt time.Time, err error) {
	botAPI := newAPIClient(s.Config.URL, s.Config.Token, webclient.Timeout)
	if self, _, err := botAPI.GetMe(""); s.Config.Token != "" && err == nil && self.Id == botID {
		if validity, _ := fetchTokenValidity(botAPI, botID); !validity.needsRenewal() {
			return s.Config.Token, validity.expiresAt, nil
		}
	}
	if token, expiresAt, err = createToken(s.api, botID); err != nil {
		err = fmt.Errorf("create the bot's token: %w", err)
	}
	return token, expiresAt, err
}

func (s Setup) joinTeams(botID string, teams []*model.Team) (commandTokens []string, err error) {
	missingChannels := slices.Clone(s.Channels)
	for _, team := range teams {
		if _, _, err := s.api.AddTeamMember(team.Id, botID); err != nil {
			return nil, fmt.Errorf("add the bot to the team %s: %w", team.Name, simplifyError(err))
		}
		tokens, err := s.ensureCommands(team)
		if err != nil {
			return nil, fmt.Errorf("create the slash commands in the team %s: %w", team.Name, simplifyError(err))
		}
		commandTokens = append(commandTokens, tokens...)
		for _, name := range s.Channels {
			if channel, _, err := s.api.GetChannelByName(strings.TrimLeft(name, "~#"), team.Id, ""); err == nil {
				if _, _, err := s.api.AddChannelMember(channel.Id, botID); err != nil {
					return nil, fmt.Errorf("add the bot to the channel %s: %w", name, simplifyError(err))
				}
				missingChannels = slices.DeleteFunc(missingChannels, func(other string) bool { return other == name })
			}
		}
	}
	if len(missingChannels) > 0 {
		return nil, fmt.Errorf("no team has a channel with %s in its URL", strings.Join(missingChannels, " or "))
	}
	return commandTokens, nil
}

func (s Setup) ensureCommands(team *model.Team) (tokens []string, err error) {
	existing, _, err := s.api.ListCommands(team.Id, true)
	if err != nil {
		return nil, err
	}
	for _, command := range slashCommands {
		command.TeamId, command.Method, command.URL = team.Id, model.CommandMethodPost, s.PublicURL+commandsPath
		command.DisplayName, command.AutoComplete = command.Trigger, true
		save := s.api.CreateCommand
		if i := slices.IndexFunc(existing, func(c *model.Command) bool { return c.Trigger == command.Trigger }); i >= 0 {
			if !strings.HasSuffix(existing[i].URL, commandsPath) {
				return nil, fmt.Errorf("/%s belongs to another integration", command.Trigger)
			}
			command.Id, command.Token, save = existing[i].Id, existing[i].Token, s.api.UpdateCommand
		}
		saved, _, err := save(&command)
		if err != nil {
			return nil, err
		}
		tokens = append(tokens, cmp.Or(saved.Token, command.Token))
	}
	return tokens, nil
}

// checkCallbackHost returns a warning if the server may block requests to s.PublicURL. Changing that security setting is left to the
// admin.
func (s Setup) checkCallbackHost() string {
	address, err := url.Parse(s.PublicURL)
	config, _, configErr := s.api.GetConfig()
	if err != nil || configErr != nil || config.ServiceSettings.AllowedUntrustedInternalConnections == nil ||
		strings.Contains(*config.ServiceSettings.AllowedUntrustedInternalConnections, address.Hostname()) {
		return ""
	}
	return fmt.Sprintf("If %s has a private address, commands and buttons work only once it is listed under %s.",
		address.Hostname(), untrustedConnectionsSetting)
}

const untrustedConnectionsSetting = "System Console > Environment > Developer > Allow untrusted internal connections"
