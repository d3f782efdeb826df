package preflight_test

import (
	"testing"

	"whybot/rules/script"
)

func TestFixWithHeterogeneousPartitions(t *testing.T) {
	c := loadSampleCluster(t, "yggdrasil")
	for directive, expected := range map[string]string{
		"-p shared-gpu":                     "-p shared-gpu\n#SBATCH --gres=gpu:1",
		"--gres=gpu:1 -t 2-0":               "--gres=gpu:1 -t 12:00:00\n#SBATCH --partition=shared-gpu",
		"-p shared-gpu --gres=gpu=2":        "-p shared-gpu --gres=gpu:2",
		"-partition=shared-cpu -mem=64G":    "--partition=shared-cpu --mem=64G",
		"-p shared-cpu -x cpu[116-117,201]": "-p shared-cpu -x cpu[116-117]",
		"-p shared-cpu -w cpu43":            "-p shared-cpu -w cpu043",
	} {
		const prefix = "#!/bin/bash\n#SBATCH "
		if actual := fixScript(c, "", script.ParseFile(prefix+directive+"\n")); actual != prefix+expected+"\n" {
			t.Errorf("%s: fixed script = %q, expected the directive %q", directive, actual, expected)
		}
	}
}

func TestFixPreservesIntent(t *testing.T) {
	c := loadSampleCluster(t, "m100")
	const production = "-p m100_usr_prod "
	buildSource := func(directive string) string { return "#!/bin/sh\n#SBATCH " + directive + "\n./solver\n" }
	for _, test := range []struct{ user, directive, expected string }{
		{"alice", production + "-N 32 -n 4096 # big", production + "-N 32 -n 4096 # big\n#SBATCH --qos=m100_qos_bprod"},
		{"bob", production + "-N 32 -J x", production + "-N 16 -J x"},
		{"alice", production + "-t 3-0", production + "-t 24:00:00"}, // qos_special allows this time, but is granted on request.
		{"alice", "-p m100_usr_prd --time 2h --mem=1.5G", production + "--time 02:00:00 --mem=1536M"},
		{"alice", production + "-J my job --nodes = 2", production + "--job-name=my_job --nodes=2"},
		{"alice", production + "--cpus_per_task=4 –mem=4G", production + "--cpus-per-task=4 --mem=4G"},
		{"alice", production + "--gres=gpu:v100:6,sysfs", production + "--gres=gpu:v100:4,sysfs"},
		{"alice", production + "-N 1 -n 256", production + "-N 2 -n 256"},
		{"alice", "-p m100_fua_prod -N 2", "-p m100_usr_prod -N 2"}, // With --account=fua_plasma, another account would pay.
	} {
		if actual := fixScript(c, test.user, script.ParseFile(buildSource(test.directive))); actual != buildSource(test.expected) {
			t.Errorf("%s for %s: fixed script = %q, expected the directive %q", test.directive, test.user, actual, test.expected)
		}
	}
}

func FuzzFix(f *testing.F) {
	c := loadSampleCluster(f, "m100")
	f.Add("-p m100_usr_prod -N 2-32 -n 9 --mem-per-cpu=4.5G --gres=gpu:v100:2 -t 1-0 -w r201n[01-03] -C 'a|(b&c)' --nod = x")
	f.Fuzz(func(t *testing.T, directive string) {
		source := fixScript(c, "alice", script.ParseFile("#!/bin/sh\n#SBATCH "+directive))
		if verdict := checkScript(c, "alice", script.ParseFile(source)); source != "" && len(verdict.Problems) > 0 {
			t.Errorf("the fixed script has problems: %s\n%s", formatProblems(verdict), source)
		}
	})
}
