package autofix_test

import (
	"strings"
	"testing"
)

func TestFixKeepsAmountsThatCommandsRelyOn(t *testing.T) {
	for _, test := range []struct {
		cluster, user, options  string
		conflicting, consistent []string
	}{
		{"m100", "bob", "-p m100_usr_prod -N 32 --ntasks-per-node=32", []string{
			"srun -n 512 ./a &\nsrun -n 512 ./b &\nwait", "srun -n 512 ./a &\nsrun -n 512 ./b", "(cd a; srun -N 16 ./a) &\nsrun -N 16 ./b",
			"for x in a b; do srun -n 512 ./$x & done; wait", "run() { srun -n 512 ./a; }\nrun &\nrun &\nwait",
			"srun -n 128 -c 4 ./a &\nsrun -n 128 -c 4 ./b &\nwait", "srun lmp -partition 32x32 -in x", "srun ./a --grid 8x8x16", "./a 1000",
		}, []string{
			"srun -n 512 ./a\nsrun -n 512 ./b", "srun -n 256 ./a &\nsrun -n 256 ./b &\nwait", "srun -n 512 ./a &\nwait\nsrun -n 512 ./b &\nwait",
			"for x in a b; do srun -n 512 ./$x; done", "module load intel/32 cuda 20\nsrun ./a32 /data/1024/in_32.dat 32.txt",
			"srun --ntasks-per-node=32 ./a", "./a $SLURM_NTASKS_PER_NODE", "./a --seed 1000",
		}},
		{"yggdrasil", "alice", "-p shared-cpu -c 256", []string{
			`Rscript -e "mclapply(x,f,mc.cores=256)"`, `matlab -batch "parpool(256); go"`, "WIDTH=200", "taskset -c 0-255 ./a",
			"for i in {1..256}; do ./a $i & done", "for ((i = 0; i < 256; i++)); do ./a & done", "./a --threads 128 &\n./b --threads 128",
		}, []string{`matlab -batch "parpool(128); go"`, "sha256sum data.256", "./a 257"}},
		{"yggdrasil", "alice", "-p shared-cpu --mem=2000G", []string{
			"spades.py -m 2000 -o out", "sort -S 1.5T in", "./a --memory 2000", "./a --buffer=1800GiB", "./a 2000000",
		}, []string{"spades.py -m 400 -o out", "sort -S 2000M in"}},
		{"yggdrasil", "", "-p shared-cpu -c 16 -t 10-00:00:00", []string{
			"timeout 239h ./a", "timeout 9d ./a", "timeout 860000 ./a", "gmx mdrun -maxh 239.5", "./a --stop-after 9-23:00:00", "./a 14000m",
		}, []string{"timeout 11h ./a", "sleep 30s", "bwa mem -t 16 ref.fa", "export OMP_NUM_THREADS=16"}},
	} {
		c := loadSampleCluster(t, test.cluster)
		for _, body := range test.conflicting {
			if result := fixScript(c, test.user, parseJob(test.options, body)); result.Source != "" || result.Obstacle == nil {
				t.Errorf("%s with %q: got the fix %q, expected only an obstacle", test.options, body, result.Source)
			}
		}
		for _, body := range test.consistent {
			if result := fixScript(c, test.user, parseJob(test.options, body)); !result.IsComplete || !strings.Contains(result.Source, body) {
				t.Errorf("%s with %q: got the obstacle %q, expected a fix", test.options, body, result.Obstacle)
			}
		}
	}
}
