package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
)

// configFile is a flag that names a YAML file of other flags' values. One file serves every command.
type configFile string

const variablePrefix = "WHYBOT_"

func deriveConfigKey(flag *kong.Flag) string {
	return strings.ToLower(strings.TrimPrefix(flag.Envs[0], variablePrefix))
}

func isSecret(flag *kong.Flag) bool { return flag.Tag.Has("secret") }

// collectConfigFlags returns the flags of all commands by their key in the configuration file.
func collectConfigFlags(app *kong.Application) map[string]*kong.Flag {
	flags := map[string]*kong.Flag{}
	_ = kong.Visit(app, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok && len(flag.Envs) > 0 && flag.Name != "config" {
			if flags[deriveConfigKey(flag)] = flag; isSecret(flag) {
				flags[deriveConfigKey(flag)+"_file"] = flag
			}
		}
		return next(nil)
	})
	return flags
}

// BeforeResolve is called by kong, and registers the file as a source of values. Flags and the environment override it.
func (configFile) BeforeResolve(ctx *kong.Context, trace *kong.Path) error {
	path, _ := ctx.FlagValue(trace.Flag).(configFile)
	file, err := textfile.Open(string(path))
	if err != nil {
		return err
	}
	values, err := readConfig(file, collectConfigFlags(ctx.Model))
	ctx.AddResolver(kong.ResolverFunc(func(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
		if len(flag.Envs) == 0 || os.Getenv(flag.Envs[0]) != "" || os.Getenv(flag.Envs[0]+"_FILE") != "" {
			return nil, nil
		}
		switch key := deriveConfigKey(flag); {
		case values[key+"_file"] != "":
			return readSecret(flag, values[key+"_file"])
		case values[key] != "":
			return values[key], nil
		default:
			return nil, nil
		}
	}))
	return err
}

func readConfig(file textfile.File, flags map[string]*kong.Flag) (map[string]string, error) {
	root := yamlfile.Parse(file)
	fields, values := root.Fields(slices.Sorted(maps.Keys(flags))...), map[string]string{}
	for key, value := range root.Entries() {
		if flag := flags[key]; flag != nil && !flag.IsSlice() && len(value.List()) > 1 {
			value.Failf("%s takes one value, not a list", value.Name())
		}
		if value.IsPresent() && fields[key+"_file"].IsPresent() {
			value.Failf("give `%s` or `%[1]s_file`, not both", key)
		}
		values[key] = strings.Join(value.Texts(), ",")
	}
	return values, redactQuotedValues(root.Err())
}

var (
	quotedTextPattern = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	quotedKeyPattern  = regexp.MustCompile(`^"[A-Za-z_-]+"$`)
)

// redactQuotedValues removes the text that err quotes from the configuration file, in which any line may hold a secret.
func redactQuotedValues(err error) error {
	if err == nil {
		return nil
	}
	isKeyError := strings.Contains(err.Error(), ` key "`)
	return errors.New(quotedTextPattern.ReplaceAllStringFunc(err.Error(), func(quoted string) string {
		if isKeyError && quotedKeyPattern.MatchString(quoted) {
			return quoted
		}
		return `"…"`
	}))
}

// normalizeEnvironment trims trailing whitespace, such as the CR of a Windows file, from WHYBOT_ variables, and unsets
// the empty ones. With an empty WHYBOT_LISTEN, the server would otherwise listen on every interface.
func normalizeEnvironment() {
	for _, variable := range os.Environ() {
		switch name, value, _ := strings.Cut(strings.TrimSpace(variable), "="); {
		case !strings.HasPrefix(name, variablePrefix):
		case value == "":
			_ = os.Unsetenv(name)
		default:
			_ = os.Setenv(name, value)
		}
	}
}

// resolveSecretFile reads a secret flag's value from the file that its variable with the suffix _FILE names.
func resolveSecretFile(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	if !isSecret(flag) || os.Getenv(flag.Envs[0]+"_FILE") == "" {
		return nil, nil
	}
	if os.Getenv(flag.Envs[0]) != "" {
		return nil, fmt.Errorf("set %s or %[1]s_FILE, not both", flag.Envs[0])
	}
	return readSecret(flag, os.Getenv(flag.Envs[0]+"_FILE"))
}

// readSecret accepts several lines if flag is a list. Its errors omit path, which may be the secret itself by mistake.
func readSecret(flag *kong.Flag, path string) (string, error) {
	file, err := textfile.Open(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	var lines []string
	for line := range strings.Lines(strings.ReplaceAll(file.Text, "\r", "\n")) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read its file: %w", err)
	case len(lines) == 0:
		return "", errors.New("its file is empty")
	case len(lines) > 1 && !flag.IsSlice():
		return "", errors.New("its file must contain only the secret, on one line")
	default:
		return strings.Join(lines, ","), nil
	}
}
