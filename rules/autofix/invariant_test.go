package autofix_test

import (
	"strings"
	"testing"

	"whybot/rules/script"
)

func TestFixAgreesWithLauncher(t *testing.T) {
	c := loadSampleCluster(t, "m100")
	// Each request can be fixed only by lowering one amount.
	const (
		tasks   = "-p m100_usr_prod -n 4096"
		nodes   = "-p m100_usr_prod -N 32"
		gpus    = "-p m100_usr_prod --gres=gpu:16"
		threads = "-p m100_usr_prod -c 256"
		memory  = "-p m100_usr_prod --mem=600G"
	)
	for _, test := range []struct {
		options string
		// conflicting commands repeat the amount, and consistent ones follow it or do not depend on it.
		conflicting, consistent []string
	}{
		{tasks, []string{
			"srun -n 4096 ./a", "srun -n4096 ./a", "srun --mpi=pmix --ntasks=4000 ./a", "/opt/mpi/bin/mpirun -np 4096 ./a",
			"mpiexec \\\n  -n 4096 ./a", "N=4096\nsrun -n $N ./a", "A=32; B=$((A * 128))\nsrun -n \"${B}\" ./a", "srun -n $1 ./a",
			"srun -n ${N:-4096} ./a", "for n in 2 4096 8; do srun -n $n ./a; done", "if true; then N=4096; else N=2; fi\nsrun -n $N ./a",
			"RUN='srun -n 4096'\n$RUN ./a", "run=(mpirun -n 4096)\n\"${run[@]}\" ./a", "export N=4096\nbash -c 'mpirun -np $N ./a'",
			"charmrun +p4096 namd2 in", "mpirun -np $(cat count) ./a", "cat > in <<END\n%pal nprocs 4096 end\nEND", "fi\nsrun -n 4096 ./a",
		}, []string{
			"srun ./a", "srun -n $SLURM_NTASKS ./a", "N=$SLURM_NTASKS\nmpirun -np $N ./a", "srun -n 1 ./prepare\nsrun ./a -n 100000",
			"# srun -n 4096 ./a\n./a --steps 4096", "mpirun -np $((SLURM_NTASKS / 2)) ./a", "head -n $1 list",
		}},
		{nodes, []string{"srun -N 32 ./a", "torchrun --nnodes=32 t.py", "mpirun -np 4096 ./a"}, []string{
			"torchrun --nnodes=$SLURM_NNODES t.py", "srun -N 2 ./a", "python t.py --batch-size 32",
		}},
		{gpus, []string{
			"torchrun --nproc_per_node=16 t.py", "torchrun --nproc-per-node 8 t.py", "G=16\nsrun bash -c \"torchrun --nproc_per_node=$G t.py\"",
			"deepspeed --num_gpus 16 t.py", "export CUDA_VISIBLE_DEVICES=0,1,2,3,4,5", "srun --gres=gpu:v100:16 ./a",
			"python t.py trainer.devices=16", "accelerate launch --num_processes 16 t.py",
		}, []string{
			"torchrun --nproc_per_node=gpu t.py", "torchrun --nproc_per_node=4 t.py", "torchrun --nproc_per_node=$SLURM_GPUS_ON_NODE t.py",
			"torchrun --nproc_per_node=$(nvidia-smi -L | wc -l) t.py", "python t.py --epochs 16", "CUDA_VISIBLE_DEVICES=0,3 ./a",
		}},
		{threads, []string{
			"export OMP_NUM_THREADS=256", "MKL_NUM_THREADS=200 ./a", "gmx mdrun -ntomp 256", "bwa mem -t 256 ref.fa", "make -j256",
			"STAR --runThreadN 256", "g16 <<END\n%nprocshared=256\nEND", "srun -c 256 ./a", "T=256\nsamtools sort --threads $T",
		}, []string{"export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}", "export OMP_NUM_THREADS=8", "make -j$(nproc)", "./a -t 3600"}},
		{memory, []string{"java -Xmx550g -jar a.jar", "srun --mem=600G ./a", "g16 <<END\n%mem=500GB\nEND"}, []string{"java -Xmx100g -jar a.jar"}},
	} {
		for _, body := range test.conflicting {
			result := fixScript(c, "bob", parseJob(test.options, body))
			if result.Source != "" || !strings.Contains(result.Obstacle.String(), "Change both") {
				t.Errorf("%s with %q: got obstacle %q and fix %q, expected only an obstacle", test.options, body, result.Obstacle, result.Source)
			}
		}
		for _, body := range test.consistent {
			if result := fixScript(c, "bob", parseJob(test.options, body)); !result.IsComplete || len(result.Changes) == 0 {
				t.Errorf("%s with %q: got obstacle %q, expected a fix that states its change", test.options, body, result.Obstacle)
			}
		}
	}
}

func TestFixStatesChangesOrObstacle(t *testing.T) {
	m100, yggdrasil := loadSampleCluster(t, "m100"), loadSampleCluster(t, "yggdrasil")
	for _, test := range []struct{ user, options, body, changes, obstacle string }{
		{user: "bob", options: "-p m100_usr_prd --walltime=2h --cpus_per_task 4"},
		{user: "bob", options: "-p m100_usr_prod --walltime=36h", changes: "changes `--time` from 1-12:00:00 to 24:00:00"},
		{user: "bob", options: "-p m100_usr_prod -N 20 -A proj_chme",
			changes: "charges account `proj_chem`, taking `proj_chme` for a typo; changes `--nodes` from 20 to 16"},
		{user: "bob", options: "-p m100_usr_prod -A grant42", obstacle: "another account would pay"},
		{user: "bob", options: "-p m100_usr_prod -A proj_chem2", obstacle: "another account would pay"},
		{user: "bob", options: "-p m100_usr_prod -A proj_astro", obstacle: "another account would pay"},
		{options: "-p m100_usr_prod -A proj_chme", obstacle: "another account would pay"},
		{user: "alice", options: "-p m100_usr_prod -N 32 -n 4096", body: "srun -n 4096 ./a", changes: "adds `--qos=m100_qos_bprod`"},
		{options: "-p m100_usr_prod -N 32 -n 4096", body: "srun -n 4096 ./a", obstacle: "`--qos=m100_qos_bprod`, which you may not have"},
		{options: "-p m100_usr_prod -q m100_qos_dgb", obstacle: "which you may not have"},
		{user: "bob", options: "-p m100_usr_prod -N 1 -n 256", body: "srun -n 256 ./a", changes: "changes `--nodes` from 1 to 2"},
		{user: "bob", options: "-p m100_usr_prod -N 1 -n 256", body: "srun -N 1 -n 256 ./a", obstacle: "2 nodes, and `-N` on line 3"},
		{options: "-p shared-cpu --qos=long -t 1:00:00", changes: "removes `--qos=long`"},
		{options: "-p shared-cpu -C nvlink", changes: "removes `--constraint=nvlink`"},
		{options: "-p shared-gpu --gres=gpu:a100:1", body: "srun --gres=gpu:a100:1 ./a", obstacle: "line 3 repeats it"},
	} {
		c := yggdrasil
		if strings.Contains(test.options, "m100") {
			c = m100
		}
		result := fixScript(c, test.user, parseJob(test.options, test.body))
		if formatChanges(result) != test.changes || !strings.Contains(result.Obstacle.String(), test.obstacle) ||
			result.IsComplete != (test.obstacle == "") {
			t.Errorf("%+v: got changes %q, obstacle %q and fix %q", test, formatChanges(result), result.Obstacle, result.Source)
		}
	}
}

func TestFixKeepsHereDocuments(t *testing.T) {
	const body = "cat > next.sh <<END\n#!/bin/sh\n#SBATCH –J “next”\nEND\n"
	result := fixScript(loadSampleCluster(t, "m100"), "", script.ParseFile("#SBATCH -p m100_usr_prod\n"+body))
	if expected := "#!/bin/bash\n#SBATCH -p m100_usr_prod\n" + body; result.Source != expected {
		t.Errorf("got %q, expected %q", result.Source, expected)
	}
}

func TestFixOfCommandLineAgreesWithItsCommand(t *testing.T) {
	c := loadSampleCluster(t, "m100")
	for line, expected := range map[string]string{
		"srun -p m100_usr_prod -N 32 ./a":                           "srun -p m100_usr_prod -N 16 ./a",
		"srun -p m100_usr_prod -N 32 -t 30 ./a":                     "srun -p m100_usr_prod -N 16 -t 30 ./a",
		"srun -p m100_usr_prod -N 32 ./a 32":                        "",
		"salloc -p m100_usr_prod -n 4096 mpirun -np 4096 ./a":       "",
		"sbatch -p m100_usr_prod -n 4096 --wrap 'srun -n 4096 ./a'": "",
	} {
		if actual := fixScript(c, "bob", script.ParseCommandLine(line)).Source; actual != expected {
			t.Errorf("%s: got %q, expected %q", line, actual, expected)
		}
	}
}

func FuzzFixKeepsBody(f *testing.F) {
	c := loadSampleCluster(f, "m100")
	f.Add("a=(1 2); N=$((${#a[@]} ** 2 / ${1:-2})); srun -n ${N:0:1} ${!a} <(nproc) $'\\x41' ~x @(a|b) <<E\n$N `b`\nE")
	f.Fuzz(func(t *testing.T, body string) {
		s := parseJob("-p m100_usr_prod -N 32", "true\n"+body)
		if result := fixScript(c, "bob", s); result.IsComplete && script.ParseFile(result.Source).Body() != s.Body() {
			t.Errorf("the commands changed: %q", result.Source)
		}
	})
}
