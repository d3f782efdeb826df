package autofix_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"whybot/internal/testing/proptest"
	"whybot/internal/textfile"
	"whybot/rules/paste"
	"whybot/rules/script"
	"whybot/store/job"
)

var (
	statements = []string{
		"module load gcc openmpi", "Rscript analysis", "Trinity run", "make test and install", "gmx mdrun", "cd ..", "wait", "",
		"# What is this for?", "echo Starting the job now", "echo \"Step one:\nThis is the second line.\nError: none so far\"",
		"python -c '\nimport sys\nif not sys.argv:\n    print(1)\n'", "./a \\\n  Input is here \\\n  > out.log", "x=$((1 << shift))",
		"cat > notes <<END\nWhy is this here?\n#!/bin/sh\n#SBATCH –J “next”\nsrun: error: text\nEND", "cat <<-'E O' | sort\n\tI am data\nE O",
		"if [ -f in ]; then\n  Solver input\nfi", "case $1 in\n  1) Run one ;;\n  *) Run all ;;\nesac", "run() {\n  Is it done\n}",
		"cat > README.md <<END\n```\nexample\n```\nEND", "Process the data", "[ 1 -eq $# ] && exit", "this_step --fast",
	}
	introductions = []string{"", "Why is this refused?\n", "Hi, my script:\n\n", "segfaults\n"}
	conclusions   = []string{
		"", "\nWhat is wrong?", "\n\nany ideas", "\nsbatch: error: Batch job submission failed", "\nit fails with --mem=4G",
		"\ndoesn't work, can't see why", "\n\nthx", "\nso why does -N 2 fail?",
	}
)

// launcherForm is a command with a placeholder for a count, and the amount of the request that the count must not exceed.
type launcherForm struct {
	format    string
	getAmount func(*job.Request) int
}

func listLauncherForms() (forms []launcherForm) {
	addForms := func(getAmount func(*job.Request) int, formats ...string) {
		for _, format := range formats {
			forms = append(forms, launcherForm{format, getAmount})
		}
	}
	addForms(func(r *job.Request) int { return r.Tasks }, "srun -n %d ./a", "mpirun \\\n  -np %d ./a", "NP=%d\nmpiexec -n $NP ./a")
	addForms(func(r *job.Request) int { return r.CPUsPerTask }, "export OMP_NUM_THREADS=%d", "gmx mdrun -ntomp %d")
	addForms(func(r *job.Request) int { return r.Gres["gpu"] }, "torchrun --nproc_per_node=%d t.py", "G=%d\ntorchrun --nproc_per_node $G t.py")
	return forms
}

func drawHeader(t *rapid.T) string {
	drawOption := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	options := slices.DeleteFunc([]string{
		drawOption("partition", "-p m100_usr_prod", "-p m100_usr_prd"), drawOption("tasks", "-n 2", "-n 64", "-n 4096"),
		drawOption("cpus", "-c 4", "-c 4", "-c 256"), drawOption("gpus", "--gres=gpu:2", "--gres=gpu:16"),
		drawOption("time", "", "-t 60", "-t 3-0"),
		drawOption("account", "", "", "", "-A proj_chem", "-A proj_chme", "-A grant42"), drawOption("array", "", "", "", "-a 1-9", "-a 1-2000"),
	}, func(option string) bool { return option == "" })
	return "#!/bin/bash\n#SBATCH " + strings.Join(options, "\n#SBATCH ") + "\n"
}

func drawMessage(t *rapid.T, source string) string {
	switch rapid.IntRange(0, 3).Draw(t, "quoting") {
	case 0:
		source = "```bash\n" + source + "\n```"
	case 1:
		source = "```" + source + "```"
	case 2:
		source = "> " + strings.ReplaceAll(source, "\n", "\n> ")
	}
	message := rapid.SampledFrom(introductions).Draw(t, "introduction") + source + rapid.SampledFrom(conclusions).Draw(t, "conclusion")
	if rapid.Bool().Draw(t, "crlf") {
		return strings.ReplaceAll(message, "\n", "\r\n")
	}
	return message
}

// TestFixOfPasteKeepsInvariant compares each fix with the generated script, not with what the paste parser made of it.
func TestFixOfPasteKeepsInvariant(t *testing.T) {
	c, forms := loadSampleCluster(t, "m100"), listLauncherForms()
	var completeCount int
	proptest.Check(t, func(t *rapid.T) {
		for range 2 {
			header, user := drawHeader(t), rapid.SampledFrom([]string{"", "bob"}).Draw(t, "user")
			before := script.ParseFile(header).BuildRequest("")
			form := forms[rapid.IntRange(0, len(forms)-1).Draw(t, "launcher")]
			commands := rapid.SliceOfN(rapid.SampledFrom(statements), 0, 4).Draw(t, "commands")
			commands = slices.Insert(commands, rapid.IntRange(0, len(commands)).Draw(t, "index"), fmt.Sprintf(form.format, form.getAmount(before)))
			body := strings.TrimSpace(strings.Join(commands, "\n"))
			message := drawMessage(t, header+body)
			result := fixScript(c, user, paste.Parse(textfile.File{Text: message}).Script)
			if result.Source == "" {
				continue
			}
			after, changes := script.ParseFile(result.Source).BuildRequest(""), formatChanges(result)
			isAccountTypo := user == "bob" && before.Account == "proj_chme" && strings.HasPrefix(changes, "charges account `proj_chem`")
			for violation, isViolated := range map[string]bool{
				"the launcher disagrees":    form.getAmount(after) < form.getAmount(before),
				"the account changed":       after.Account != before.Account && !isAccountTypo,
				"a QOS was picked":          user == "" && after.QOS != "",
				"the array changed":         after.ArrayTaskCount != before.ArrayTaskCount || before.ArrayTaskCount > 1000 && result.IsComplete,
				"less time is not stated":   after.Time < before.Time && !strings.Contains(changes, "`--time`"),
				"fewer GPUs are not stated": after.Gres["gpu"] < before.Gres["gpu"] && !strings.Contains(changes, "`--gres`"),
				"fewer CPUs are not stated": after.Tasks*after.CPUsPerTask < before.Tasks*before.CPUsPerTask && !strings.Contains(changes, "task"),
				"the commands changed":      result.IsComplete && removeDirectives(result.Source) != body,
			} {
				if isViolated {
					t.Fatalf("%s\nmessage:\n%s\nfix:\n%s\nchanges: %s", violation, message, result.Source, changes)
				}
			}
			if result.IsComplete {
				completeCount++
			}
		}
	})
	if completeCount < 15 {
		t.Errorf("only %d pastes got a whole fixed script, expected at least 15", completeCount)
	}
}

// removeDirectives returns source without its shebang and the directives that follow it.
func removeDirectives(source string) string {
	lines := strings.Split(source, "\n")[1:]
	for len(lines) > 0 && strings.HasPrefix(lines[0], "#SBATCH") {
		lines = lines[1:]
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
