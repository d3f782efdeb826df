package server

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"whybot/adapters/mattermost"
	"whybot/adapters/slack"
)

// Settings configures a server. The struct tags define its flags and environment variables for kong.
type Settings struct {
	Address      Address           `embed:""`
	SyncInterval Duration          `env:"WHYBOT_SYNC_EVERY" help:"The interval of cluster syncs, or 0." default:"15m" name:"sync-every"`
	Retention    Duration          `env:"WHYBOT_KEEP" help:"How long to store the excerpts of pastes." default:"30d" name:"keep"`
	Admins       []string          `env:"WHYBOT_ADMINS" help:"The user or group ids of admins. Admins are staff." placeholder:"ID"`
	Staff        []string          `env:"WHYBOT_STAFF" help:"The user or group ids of staff." placeholder:"ID"`
	Slack        slack.Config      `embed:"" envprefix:"WHYBOT_SLACK_"      group:"Slack"      prefix:"slack-"`
	Mattermost   mattermost.Config `embed:"" envprefix:"WHYBOT_MATTERMOST_" group:"Mattermost" prefix:"mattermost-"`
}

// Validate is called by kong after parsing.
func (s Settings) Validate() error {
	if s.Retention <= 0 {
		return errors.New("WHYBOT_KEEP must be greater than 0, because the answer in a thread needs its pastes")
	}
	return nil
}

// Address holds the listen address and the public URL of the HTTP server.
type Address struct {
	Listen    string `env:"WHYBOT_LISTEN" help:"The HTTP listen address." default:"127.0.0.1:8080"`
	PublicURL string `env:"WHYBOT_PUBLIC_URL" help:"The bot's URL for Mattermost and admins (default: --listen)." placeholder:"URL"`
}

// Validate is called by kong after parsing.
func (a Address) Validate() error {
	if _, _, err := net.SplitHostPort(a.Listen); err != nil {
		return fmt.Errorf("WHYBOT_LISTEN must look like 127.0.0.1:8080, or :8080 for every interface, but is %q", a.Listen)
	}
	parsed, err := url.Parse(a.PublicURL)
	if a.PublicURL != "" && (err != nil || parsed.Host == "" || !strings.HasPrefix(parsed.Scheme, "http") ||
		strings.Trim(parsed.Path, "/") != "") {
		return errors.New("WHYBOT_PUBLIC_URL must look like https://whybot.example.org, without a path")
	}
	return nil
}

// URL returns a.PublicURL without a trailing slash, or else a URL that is derived from a.Listen.
func (a Address) URL() string {
	host, port, _ := net.SplitHostPort(a.Listen)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host, _ = os.Hostname()
	}
	return strings.TrimRight(cmp.Or(a.PublicURL, "http://"+net.JoinHostPort(host, port)), "/")
}

// Duration is a non-negative time.Duration that also accepts a number of days, such as 30d.
type Duration time.Duration

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) error {
	duration, err := time.ParseDuration(string(text))
	if days, inDays := strings.CutSuffix(string(text), "d"); inDays {
		var dayCount uint64
		dayCount, err = strconv.ParseUint(days, 10, 16)
		duration = time.Duration(dayCount) * 24 * time.Hour
	}
	if *d = Duration(duration); err != nil || duration < 0 {
		return errors.New("expected a duration with its unit, such as 15m, 12h or 30d")
	}
	return nil
}
