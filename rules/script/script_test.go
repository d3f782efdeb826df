package script_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"whybot/rules/script"
	"whybot/store/job"
)

func TestFindCommand(t *testing.T) {
	for text, runsNsys := range map[string]bool{
		"nsys profile ./a": true,
		"if true; then /opt/bin/nsys profile ./a | tee log; fi":    true,
		"srun --exclusive -n 4 --mpi pmix nsys profile ./a":        true,
		"time mpirun -np $N --mca btl self --map-by core nsys ./a": true,
		"RUN='srun -l'\nTOOL=nsys\n$RUN \"${TOOL}\" ./a":           true,
		"env A=1 timeout 2h apptainer exec --nv x.sif nsys ./a":    true,
		"nsys \\\n  profile ./a\nif then (":                        true,
		"# r\xe9sum\xe9\nnsys ./a":                                 true,
		"./a # nsys":                                               false,
		"echo nsys; which nsys":                                    false,
		"srun -J nsys ./a nsys":                                    false,
		"cat <<END\nnsys profile\nEND":                             false,
		"#!/usr/bin/env python3\nnsys":                             false,
	} {
		if got := script.Parse(text).FindCommand("nsys") != nil; got != runsNsys {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestFindModule(t *testing.T) {
	for text, loadsGCC := range map[string]bool{
		"module load cmake gcc/13.2":              true,
		"ml GCC":                                  true,
		"module --ignore-cache add gcc":           true,
		"module swap intel gcc":                   true,
		"module load gccfoo libgcc":               false,
		"module load gcc; module purge":           false,
		"module load gcc/13; module unload gcc":   false,
		"ml gcc; ml -gcc":                         false,
		"module spider gcc; ml av gcc":            false,
		"# module load gcc\necho module load gcc": false,
	} {
		if got := script.Parse(text).FindModule("gcc") != nil; got != loadsGCC {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestDirectivesAfterFirstCommandAreIgnored(t *testing.T) {
	s := script.Parse("#!/bin/bash -l\n#SBATCH -N 2\n\n# note\n##SBATCH -N 3\n #SBATCH -N 4\n#SBATCH -t 5\nset -e\n#SBATCH -N 6\n")
	if req := s.BuildRequest(""); req.Nodes != 2 || req.Time != 5 || !req.Incomplete || s.Interpreter != "bash" {
		t.Errorf("got %+v", req)
	}
	if line := s.FindDirective("time").Line; line != 7 {
		t.Errorf("--time is on line %d", line)
	}
	s.ApplyCommandLine("sbatch --nodes=8 job.sh --nodes=9")
	if nodes := s.BuildRequest("").Nodes; nodes != 8 {
		t.Errorf("after ApplyCommandLine: Nodes = %d, expected 8", nodes)
	}
}

func TestDialectsBuildEquivalentRequests(t *testing.T) {
	for directives, sbatchOptions := range map[string]string{
		"#PBS -q gpu@server -l nodes=2:ppn=8:gpus=1,walltime=3600\n#PBS -J 1-5": "-p gpu -N 2 --ntasks-per-node=8 --gres=gpu:1 -t 60 -a 1-5",
		"#PBS -l select=4:ncpus=32:mpiprocs=8:mem=64gb,place=scatter -j oe":     "-N 4 --mincpus=32 --ntasks-per-node=8 --mem=64G",
		"#$ -cwd -pe smp 8\n#$ -l h_rt=2:00:00,h_vmem=4G -P astro":              "-c 8 -t 120 --mem-per-cpu=4G -A astro",
		"#$ -pe mpi 64": "-n 64",
		"#BSUB -n 16 -W 1:30 -x\n#BSUB -R \"span[ptile=4]\" -gpu \"num=2\"": "-n 16 -t 90 --exclusive --ntasks-per-node=4 --gres=gpu:2",
	} {
		expected, got := script.Parse("#SBATCH "+sbatchOptions).BuildRequest(""), script.Parse(directives).BuildRequest("")
		ignored := cmpopts.IgnoreFields(job.Request{}, "Options", "AllowsAnyPartition", "SpansPartitions")
		if diff := cmp.Diff(expected, got, ignored, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q (-expected +actual):\n%s", directives, diff)
		}
	}
}

func TestParseFileAcceptsCommandLine(t *testing.T) {
	for line, expectedComplete := range map[string]bool{
		"srun --pty --mpi pmix -p gpu -N 3 bash -l": true,
		"salloc -p gpu --nodes=3":                   true,
		"sbatch -p gpu -N3 --wrap 'sleep 1'":        true,
		"sbatch -p gpu -N3 job.sh -N 9":             false,
		"srun -p gpu -N 3 -t $LIMIT ./a":            false,
	} {
		req := script.ParseFile(line + "\n").BuildRequest("")
		if req.Nodes != 3 || req.Partitions[0] != "gpu" || req.Incomplete == expectedComplete || len(req.ValidationErrors) > 0 {
			t.Errorf("%s: got %+v", line, req)
		}
	}
}

func TestRemoveOptionAllocationsAreBounded(t *testing.T) {
	s := script.ParseFile("#!/bin/sh\n" + strings.Repeat("#SBATCH -x n1 --exclude=n2\n", 1000) + "#SBATCH -x n3 -N 2 -x n4\n./a\n")
	var got string
	if allocations := testing.AllocsPerRun(1, func() { got = s.RemoveOption("exclude") }); allocations > 20_000 {
		t.Errorf("got %v allocations, expected at most 20000", allocations)
	}
	if got != "#!/bin/sh\n#SBATCH -N 2\n./a\n" {
		t.Errorf("got %.200q", got)
	}
	if got := script.ParseFile("#!/bin/sh\n#SBATCH -N 2 --wibble\n").RemoveOption("--wibble"); got != "#!/bin/sh\n#SBATCH -N 2\n" {
		t.Errorf("removing an unknown option: got %q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("#!/bin/bash\n#SBATCH -N2 --gres='gpu:1' \\\nA=$A$A\nml a -b\nsrun -n $(nproc) \"${A:-x}\" <<E\nE\n")
	f.Add(strings.Repeat("$(", 100_000))
	f.Add("a &b\xc8c")
	f.Add("a &'b")
	f.Add("a=xx\n" + strings.Repeat("a=$a$a\n", 100))
	f.Fuzz(func(t *testing.T, text string) {
		s, lines := script.Parse(text), strings.Count(text, "\n")+1
		s.BuildRequest("")
		script.ParseFile(text).BuildRequest("slurm")
		for _, command := range s.Commands {
			if command.Line > lines {
				t.Errorf("%+v is after the last line, %d", command, lines)
			}
		}
	})
}

func TestNestingIsBounded(t *testing.T) {
	for opening, closing := range map[string]string{
		"( ": ")", "$(": ")", "$((": "))", "$[": "]", "{ ": ";}", "if a; then ": "; fi", "${a:-": "}", `"$(`: `)"`, "a|": "", "a&&": "",
	} {
		for depth, expectedPartial := range map[int]bool{100: false, 200_000 / len(opening+closing): true} {
			s := script.Parse("#!/bin/bash\n#SBATCH -t 5\n" + strings.Repeat(opening, depth) + "a" + strings.Repeat(closing, depth) + "\nlast\n")
			if s.IsPartiallyParsed != expectedPartial || len(s.Directives) != 1 || !expectedPartial && s.FindCommand("last") == nil {
				t.Errorf("depth %d of %q: IsPartiallyParsed = %v", depth, opening, s.IsPartiallyParsed)
			}
		}
	}
}

func FuzzCommandLine(f *testing.F) {
	f.Add("I ran srun --mpi pmix -N2 --pty -w 'n[1-2]' bash?")
	f.Add("$ sbatch -t 1-0 --wrap=\"a $B\" # why")
	f.Fuzz(func(t *testing.T, text string) {
		if line := script.FindCommandLine(text); line != "" {
			if s := script.ParseCommandLine(line); s.BuildRequest("") == nil || !strings.HasPrefix(line, s.Submitter) {
				t.Errorf("%q is parsed as %+v", line, s)
			}
			script.Parse("#!/bin/sh\n").ApplyCommandLine(line)
		}
	})
}
