package preflight_test

import (
	"testing"
	"testing/fstest"
	"time"

	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/clusterdir"
)

const declaredQueues = `
nodes:
  n[001-008]: {cpus: 48, memory: 190G}
  g[1-2]: {cpus: 48, memory: 380G, gpus: 4}
  l1: {cpus: 16, memory: 64G, gpus: 1}
queues:
  short: {nodes: "n[001-008]", default: true, max_time: "04:00:00"}
  long: {nodes: "n[001-008]", max_time: "48:00:00"}
  gpu: {nodes: "g[1-2]", max_time: "24:00:00"}
  lean: {nodes: l1, max_time: "12:00:00"}
`

// TestOtherSchedulers holds whether each scheduler can run a job. The rows for Grid Engine are the answers of `qsub -w v`
// in version 8.1.9, with h_vmem consumable per slot, gpu consumable per job, and the parallel environments smp and mpi.
func TestOtherSchedulers(t *testing.T) {
	for schedulerName, acceptedByDirectives := range map[string]map[string]bool{
		"sge": {
			"#$ -q *@n001": true, "#$ -q s*": true, "#$ -q z*": false, "#$ -q short,nosuch": false, "#$ -q SHORT": false,
			"#$-q nosuch": false, " #$ -q nosuch": true, "echo\n#$ -q nosuch": false,

			"#$ -l h_rt=10:0:0": true, "#$ -l h_rt=100:0:0": false, "#$ -q short -l h_rt=10:0:0": false,
			"#$ -q short,long -l h_rt=10:0:0": true, "#$ -q long\n#$ -q short -l h_rt=10:0:0": true, "#$ -q !short -l h_rt=10:0:0": true,
			"#$ -q short -l h_rt=5::": false, "#$ -q short -l h_rt=:300:": false, "#$ -q short -l h_rt=14401": false,
			"#$ -q short -l h_rt=INFINITY": false, "#$ -q short -l h_rt=10:0:0\n#$ -clear": true,

			"#$ -q short -soft -l h_rt=10:0:0": true, "#$ -q short -soft\n#$ -l h_rt=10:0:0": false,
			"#$ -soft -q lean -hard -pe smp 40": true,

			"#$ -pe smp 64": false, "#$ -pe smp 8-64": true, "#$ -pe smp -64": true, "#$ -pe smp 64-": false, "#$ -pe smp 64,8": true,
			"#$ -pe mpi 385": true, "#$ -q short -pe mpi 385": false, "#$ -pe mpi 9000": false,

			"#$ -q short -pe smp 8 -l h_vmem=40G": false, "#$ -q lean -l h_vmem=68g": true, "#$ -q lean -l h_vmem=64.5G": false,
			"#$ -l gpu=1": true, "#$ -l gpu=5": false, "#$ -q short -l gpu=1": false, "#$ -l gpu=2 -pe smp 8": true,
		},
		"pbs": {
			"#PBS -l select=16:ncpus=1:mem=2gb": true, "#PBS -l select=16:ncpus=1\n#PBS -l place=scatter": false,
			"#PBS -l select=16:ncpus=24": true, "#PBS -l select=9:ncpus=25": false, "#PBS -l select=2:ncpus=25,place=pack": false,
			"#PBS -l select=ncpus=49": false, "#PBS -l select=2:ncpus=2:mem=200gb": false, "#PBS -l select=1:ncpus=4+2:ncpus=8": true,
			"#PBS -q gpu -l select=8:ngpus=1": true, "#PBS -q gpu -l select=9:ngpus=1": false,

			"#PBS -l ncpus=96\n#PBS -l mem=380GB": true, "#PBS -l ncpus=400": false, "#PBS -l mem=380GB": false,
			"#PBS -q gpu -l ncpus=96,ngpus=8":  true,
			"#PBS -l nodes=2:ppn=48,mem=380gb": true, "#PBS -l nodes=2:ppn=49": false, "#PBS -l nodes=n001+n002,mem=380gb": true,

			"#PBS -lwalltime=5:00:00": false, "#PBS -l walltime=200:00": true, "#PBS -qlong -l walltime=1:00:00:00": true,
			"  #PBS -q nosuch": false, "#PBS -q @server": true,
		},
		"lsf": {
			`#BSUB -q "short long" -W 10:00`: true, `#BSUB -q "short nosuch"`: false, "#BSUB -W 241": false, "#BSUB -W 4:00/host1": true,
			`#BSUB -q lean -gpu "num=1:gmem=80G"`: true, `#BSUB -q lean -gpu "num=2"`: false,
			`#BSUB -q gpu -n 8 -gpu "num=1/task"`: true, `#BSUB -q gpu -n 9 -gpu "num=1/task"`: false,

			"#BSUB -n 4,9000": true, `#BSUB -n 49 -R "span[hosts=1]"`: false, `#BSUB -n 4 -R "span[ptile=64]"`: true,
			`#BSUB -R "rusage[mem=200GB]"`: false, `#BSUB -R "rusage[mem=200GB || mem=100GB]"`: true,
			`#BSUB -n 96 -R "rusage[mem=200GB/job]"`: true, `#BSUB -E "check --mem=900G"`: true,
		},
	} {
		files, err := clusterdir.Read(fstest.MapFS{"site.yaml": {Data: []byte("scheduler: " + schedulerName + declaredQueues)}})
		if err != nil {
			t.Fatal(err)
		}
		c, _, err := files.BuildCluster("lab")
		if err != nil {
			t.Fatal(err)
		}
		for directives, expected := range acceptedByDirectives {
			request := script.ParseFile("#!/bin/bash\n" + directives + "\n./solver\n").BuildRequest(schedulerName)
			if problems := preflight.Check(c, request, "", time.Time{}).Problems; (len(problems) == 0) != expected {
				t.Errorf("%q: problems %+v, expected accepted = %v", directives, problems, expected)
			}
		}
	}
}
