package cli

import (
	"context"
	"strings"

	"whybot/bot"
	"whybot/bot/attachment"
	"whybot/bot/auth"
	"whybot/bot/diagnosis"
	"whybot/bot/redact"
	"whybot/internal/textfile"
)

type diagnoseCommand struct {
	Cluster string   `help:"The cluster (default: the only one, or inferred from the text)." placeholder:"NAME"`
	User    string   `help:"The job's user, for the limits of their accounts." placeholder:"NAME"`
	JSON    bool     `help:"Print every finding, as JSON."`
	Files   []string `help:"Files that belong together (default: standard input)." arg:"" name:"file" optional:"" predictor:"file"`
}

type diagnosisJSON struct {
	IsConfident bool          `json:"speaks"`
	Cluster     string        `json:"cluster,omitempty"`
	Findings    []findingJSON `json:"findings"`
	Fix         fixJSON       `json:"fix,omitzero"`
	FixedScript string        `json:"fixed_script,omitempty"`
}

func (c *diagnoseCommand) Run(ctx context.Context, b *bot.Bot) error {
	return attachment.RunWithFaultRecovery(func() error { return c.diagnose(ctx, b) })
}

func (c *diagnoseCommand) diagnose(ctx context.Context, b *bot.Bot) error {
	files, err := readFiles(c.Files)
	if err != nil {
		return err
	}
	printWarnings(buildBinaryFileWarnings(files))
	for i, path := range defaultToStandardInput(c.Files) {
		if path == "-" { // standard input may come from chat or e-mail, so it is parsed like a message
			files[i].Name = ""
		}
	}
	d, err := b.Diagnoser.Diagnose(ctx, diagnosis.Query{Files: files, Cluster: c.Cluster, Sender: auth.NewLocalSender(c.User)})
	if err == nil {
		err = validateUser(d.Cluster, c.User)
	}
	if err != nil {
		return err
	}
	if d.ClusterError != nil {
		if c.Cluster != "" || d.Script.IsJob() && !d.IsConfident() { // no finding would mean that the job is fine
			return d.ClusterError
		}
		printWarnings([]string{d.ClusterError.Error()})
	}
	if c.JSON {
		warnOfRedactedScript(d)
		return printJSON(diagnosisJSON{d.IsConfident(), d.Cluster.Name, convertFindings(d.Result.Findings), convertFix(d), d.Result.FixedScript})
	}
	printReply(d.BuildReply(true))
	return nil
}

// buildBinaryFileWarnings warns of binary files. They are still diagnosed, because the user named them explicitly.
func buildBinaryFileWarnings(files []textfile.File) (warnings []string) {
	for _, file := range files {
		if file.IsBinary() {
			warnings = append(warnings, file.Name+" does not look like text; unpack an archive first, and save a document as UTF-8")
		}
	}
	return warnings
}

// warnOfRedactedScript warns if the fixed script of d cannot be submitted as it is.
func warnOfRedactedScript(d diagnosis.Diagnosis) {
	if strings.Contains(d.Result.FixedScript, redact.Placeholder) {
		printWarnings([]string{"fixed_script has " + redact.Placeholder + " in place of each secret; restore them before you submit it"})
	}
}
