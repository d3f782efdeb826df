package cli

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"
)

type completionCommand struct {
	Shell string `arg:"" help:"bash, zsh or fish." enum:"bash,zsh,fish"`
}

// completionScripts delegate to whybot, so they match any version, and fall back to file names.
// Each works both when sourced and when loaded from the shell's completion directory.
var completionScripts = map[string]string{
	"bash": `complete -o default -C whybot whybot`,
	"zsh": `#compdef whybot
_whybot() {
    compadd -- ${(f)"$(COMP_LINE="${words[1,CURRENT]}" whybot)"} || _files
}
if [[ $funcstack[1] == _whybot ]]; then _whybot; else compdef _whybot whybot; fi`,
	"fish": `function __whybot_completions
    env COMP_LINE=(commandline -cp | string join ' ') whybot | string match -r '.+'
end
complete -c whybot -f -n '__whybot_completions >/dev/null' -a '(__whybot_completions)'`,
}

func (c *completionCommand) Run() error {
	_, err := fmt.Println(completionScripts[c.Shell])
	return err
}

// completeIfRequested prints the completions and exits if COMP_LINE is set. The shell completes file names, to get its own quoting.
func completeIfRequested(parser *kong.Kong) {
	if os.Getenv("COMP_LINE") != "" {
		kongplete.Complete(parser, kongplete.WithPredictor("file", complete.PredictAnything))
	}
}
