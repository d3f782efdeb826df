package paste_test

import (
	"strings"
	"testing"

	"whybot/internal/textfile"
	"whybot/rules/paste"
)

const scriptHeader = "#!/bin/bash\n#SBATCH -N 1\n"

// parseMessages parses the messages in text, which a form feed separates.
func parseMessages(text string) *paste.Paste {
	var files []textfile.File
	for message := range strings.SplitSeq(text, "\f") {
		files = append(files, textfile.File{Text: message})
	}
	return paste.Parse(files...)
}

func TestWholeScriptIsFound(t *testing.T) {
	for _, body := range []string{
		"Rscript analysis\ncp out results/", "Trinity run\nsrun ./a", "echo \"one\nThis is two.\nError: three\"\n./a", "x=$((1 << n))\n./a",
		"if true; then\n  Solver input\nfi", "python - <<'E O'\nWhy not?\nE O\n./a", "make test and install\n./a",
	} {
		for _, format := range []string{
			"%s", "Why?\n```bash\n%s\n```\nno luck", "%s\n\nWhat is wrong?", "%s\nsbatch: error: no", "%s\fany ideas",
		} {
			text := strings.Replace(format, "%s", scriptHeader+body, 1)
			if s := parseMessages(text).Script; strings.TrimSpace(s.Source) != scriptHeader+body || s.IsExtentUncertain {
				t.Errorf("%q: got %q with IsExtentUncertain %t", text, s.Source, s.IsExtentUncertain)
			}
		}
	}
}

func TestUncertainExtentIsReported(t *testing.T) {
	for _, text := range []string{
		scriptHeader + "./a\nThis is the main step.\n./b", scriptHeader + "./a\nTrinity run", scriptHeader + "./a\nthx",
		scriptHeader + "./a\n...\n./z", scriptHeader + "./a\n[...]\n", scriptHeader + "echo \"never closed", scriptHeader + "./a \\",
		scriptHeader + "./a\fsrun -n 4 ./b", "```" + scriptHeader + "./a```\nand later\n```gmx mdrun```",
		"```" + scriptHeader + "cat <<END\n```\ntext\n```\nEND\n```", "module load gcc\n#SBATCH -N 1\n./a", scriptHeader + "echo '\x1b[1m'",
		"  #!/bin/bash\n#SBATCH -N 1\n./a \\\n> out", "srun -n `nproc` ./a", "I ran srun -p debug ./a and it is refused",
	} {
		if s := parseMessages(text).Script; !s.IsExtentUncertain {
			t.Errorf("%q: %q is taken for the whole script", text, s.Source)
		}
	}
}

func TestMayReportFailure(t *testing.T) {
	const job = scriptHeader + "srun ./a"
	for text, expected := range map[string]bool{
		job: false,
		"Hi, can you check this on m100?\n```bash\n" + job + "\n```\nThanks!": false,
		job + "\n$ sbatch -p debug job.sh":                                    false,
		job + " # exit on error\fHow about now?":                              false,
		"srun -p debug \\\n  --pty bash":                                      false,
		job + "\ngives the error **Too many inputs**":                         true,
		job + "\nsegfaults immediately":                                       true,
		job + "\nso the run with --mem=4G stops early":                        true,
		job + " # this crashes":                                               true,
		job + "\fno output":                                                   true,
		"Ça plante\n" + job:                                                   true,
		"作业失败\n" + job:                                                        true,
		"this does not work\n" + job:                                          true,
		"```" + job + "```\n```E042 bad deck```":                              true,
		"I ran srun -p debug ./a and it stops":                                true,
	} {
		if actual := parseMessages(text).MayReportFailure("m100"); actual != expected {
			t.Errorf("%q: got %t, expected %t", text, actual, expected)
		}
	}
}
