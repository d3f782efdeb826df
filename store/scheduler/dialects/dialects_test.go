package dialects_test

import (
	"slices"
	"testing"

	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/dialects"
)

// buildRequest returns the request that the scheduler called schedulerName derives from directive lines of any dialect.
func buildRequest(t *testing.T, schedulerName string, lines ...string) *job.Request {
	t.Helper()
	var arguments []scheduler.Argument
	for _, line := range lines {
		dialect, rest := dialects.MatchPrefix(line)
		if dialect == nil {
			t.Fatalf("no dialect matches %q", line)
		}
		tokens, _ := scheduler.Tokenize(rest)
		arguments = append(arguments, dialect.ParseArguments(tokens)...)
	}
	return dialects.Resolve(schedulerName).BuildRequest(arguments)
}

func TestEveryDialectParsesItsFormattedDirective(t *testing.T) {
	for _, name := range dialects.ListNames() {
		line, ok := dialects.Resolve(name).FormatDirective("partition", "gpu")
		if !ok {
			t.Fatalf("%s cannot format a partition", name)
		}
		if dialect, _ := dialects.MatchPrefix(line); dialect != dialects.Resolve(name) {
			t.Errorf("%q does not match the prefix of %s", line, name)
		}
		if actual := buildRequest(t, name, line).Partitions; !slices.Equal(actual, []string{"gpu"}) {
			t.Errorf("%q: Partitions = %v, expected [gpu]", line, actual)
		}
	}
}

func TestBuildRequestSelectsDirectivesByScheduler(t *testing.T) {
	for _, test := range []struct {
		schedulerName  string
		lines          []string
		expectedMemory int
	}{
		{"slurm", []string{"#PBS -l mem=8gb"}, 8192},
		{"slurm", []string{`#BSUB -R "rusage[mem=8G]"`}, 8192},
		{"slurm", []string{"#$ -l select=1:mem=8G"}, 0},
		{"slurm", []string{"#SBATCH --mem=1G", "#PBS -l mem=8gb"}, 1024},
		{"slurm", []string{"#PBS -l mem=8gb", "#SBATCH --ignore-pbs"}, 0},
		{"pbs", []string{"#PBS -l select=2:mem=8gb,place=scatter"}, 8192},
		{"pbs", []string{"#PBS -l nodes=2,mem=8gb"}, 4096},
		{"pbs", []string{"#PBS -l nodes=2,mem=8gb", "#SBATCH --mem=1G"}, 4096},
		{"lsf", []string{"#SBATCH --mem=1G"}, 0},
	} {
		if actual := buildRequest(t, test.schedulerName, test.lines...).Memory; actual != test.expectedMemory {
			t.Errorf("%q on %s: Memory = %d, expected %d", test.lines, test.schedulerName, actual, test.expectedMemory)
		}
	}
}
