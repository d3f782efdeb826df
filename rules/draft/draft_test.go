package draft_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"whybot/internal/testing/proptest"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/draft"
	"whybot/rules/markup"
	"whybot/rules/paste"
	"whybot/store/cluster"
)

func TestComputeSignature(t *testing.T) {
	for expected, lines := range map[string][]string{
		"ERROR: tile <n> of <name> is bent on <name>": {
			"ERROR: tile 7 of /scratch/ann/mesh.h5 is bent on cpu116",
			" 12: \x1b[31mERROR\x1b[0m:  tile -1.5e+3 of mesh_b.dat is bent on gpu-3-1.cluster.example",
			"[n7:4121] [2030-03-04 08:00:01,123] ERROR: tile 0x7f of 'my mesh' is bent on 10.0.0.7",
			"[rank3]: ERROR: tile 4212_7 of ~/m is bent on nid[001-004]",
		},
		"torch.cuda.BentError: HDF5 can't do I/O on shape (<n>)": {
			"torch.cuda.BentError: HDF5 can't do I/O on shape (3, 224, 224)", "torch.cuda.BentError: HDF5 can't do I/O on shape (8)",
		},
		"job <name> failed: 'the tile is bent again'": {
			"job 3fa9c1d2 failed: 'the tile is bent again'", "job c1d23fa9 failed: 'the tile is bent again'",
		},
	} {
		for _, line := range lines {
			if actual := draft.ComputeSignature(line); actual != expected {
				t.Errorf("ComputeSignature(%q) = %q, expected %q", line, actual, expected)
			}
		}
	}
}

// generateAndLoad returns a draft's YAML and the built-in rule set with the draft added. It returns an error if the draft
// fails its examples.
func generateAndLoad(input draft.Input) (string, *rules.Set, error) {
	builtin, err := rules.Builtin()
	if err != nil {
		return "", nil, err
	}
	text, err := draft.GenerateRule(builtin, nil, input)
	if err != nil {
		return "", nil, err
	}
	set, err := builtin.WithFiles(textfile.File{Text: text})
	if err != nil || len(set.Added) != 1 || builtin.Rule(set.Added[0].ID) != nil {
		return text, nil, fmt.Errorf("the draft does not load as one new rule: %w", err)
	}
	resolveCluster := func(string) (*cluster.Cluster, error) { return &cluster.Cluster{}, nil }
	return text, set, errors.Join(set.TestRule(set.Added[0], resolveCluster, time.Now())...)
}

func findTopFinding(set *rules.Set, text string) *rules.Finding {
	d := set.Diagnose(rules.Input{Paste: paste.Parse(textfile.File{Text: text}), Cluster: &cluster.Cluster{Name: "east"}})
	return append(d.Findings, &rules.Finding{})[0]
}

func TestGenerateRule(t *testing.T) {
	const expected = `- id: tile-bent
  clusters: [east]
  cause: site.tile-bent
  match: '\bERROR: tile -?\d\S* of \S+ is bent\b'
  title: Tile … of … is bent
  fixes:
    - 'See the guide, then add:'
    - '` + "`#SBATCH --exclusive`" + `'
  docs:
    - https://example.org/tiles
  examples:
    fires:
      - |-
        step 2
        3: ERROR: tile 7 of /scratch/ann/mesh.h5 is bent (cpu116)
        srun: error: cpu116: task 3: Exited with exit code 1
    quiet:
      - 'something: tile 7 of example is bent'
`
	text, set, err := generateAndLoad(draft.Input{
		Paste: "step 1\nstep 2\n3: ERROR: tile 7 of /scratch/ann/mesh.h5 is bent (cpu116)\n" +
			"srun: error: cpu116: task 3: Exited with exit code 1\nbye",
		Answer:  "See [the guide](https://example.org/tiles), then add:\n```bash\n#SBATCH --exclusive\n```",
		Cluster: "east",
	})
	if err != nil || text != expected {
		t.Fatalf("%v\n%s", err, text)
	}
	if actual := findTopFinding(set, "ERROR: tile 12 of b.h5 is bent (n2)").Rule; actual != "tile-bent" {
		t.Errorf("top rule for a similar report is %q, expected tile-bent", actual)
	}
}

func TestDraftKeepsDistinguishingIdentifiers(t *testing.T) {
	const (
		noModule = "ModuleNotFoundError: No module named "
		lmod     = "Lmod has detected the following error: The following module(s) are unknown:"
		loader   = ": error while loading shared libraries: %s: cannot open shared object file: No such file or directory"
		shell    = "/var/spool/slurmd/job12/slurm_script: line 9: "
	)
	for _, c := range []struct{ original, same, other string }{
		{noModule + "'netCDF4'", "2: " + noModule + "'netCDF4'", noModule + "'torch'"},
		{noModule + "'xarray'", noModule + "'xarray'", noModule + "'xarray_extras'"},
		{noModule + "'google.cloud'", noModule + "'google.cloud'", noModule + "'google.auth'"},
		{"ImportError: No module named xarray", "ImportError: No module named xarray", "ImportError: No module named xarray_extras"},
		{lmod + ` "GROMACS/2021.3"`, lmod + ` "GROMACS/2021.3"`, lmod + ` "GROMACS/2023.1"`},
		{lmod + "\n\"lammps/20210310\"", lmod + ` "lammps/20210310"`, lmod + "\n\"VASP/6.4\""},
		{"./a" + fmt.Sprintf(loader, "libfoo.so.3"), "/b/c" + fmt.Sprintf(loader, "libfoo.so.3"), "./a" + fmt.Sprintf(loader, "libbar.so.3")},
		{shell + "python3: command not found", "bash: python3: command not found", shell + "ipython3: command not found"},
		{shell + "7z: command not found", "bash: 7z: command not found", shell + "gmx: command not found"},
		{shell + "./sim: No such file or directory", shell + "/a/sim: No such file or directory", shell + "./b: No such file or directory"},
		{"flux: ERROR: /a/libm7.so is torn", "flux: ERROR: /b/c/libm7.so is torn", "flux: ERROR: /a/libz.so is torn"},
		{"flux: ERROR: the tile depends on h5py", "flux: ERROR: the tile depends on h5py", "flux: ERROR: the tile depends on mpi4py"},
		{"flux: fatal: code 41 after 3.5s on baobab7", "flux: fatal: code 41 after 20s on n2", "flux: fatal: code 42 after 3.5s on baobab7"},
		{"ERROR: lic01.example.org refused ansys_hpc for user alice today", "ERROR: lic.b.edu refused ansys_hpc for user bob today",
			"ERROR: lic01.example.org refused ansys_cfd for user alice today"},
	} {
		text, set, err := generateAndLoad(draft.Input{Paste: c.original})
		if err != nil {
			t.Errorf("%s: %v", c.original, err)
		} else if rule := set.Added[0]; findTopFinding(set, c.same).Rule != rule.ID || findTopFinding(set, c.other).Rule == rule.ID ||
			strings.Count(rule.Title, "'")%2+strings.Count(rule.Title, `"`)%2 > 0 {
			t.Errorf("%q ranks %q first and %q ranks %q first; expected the draft for the former only, with balanced title quotes:\n%s",
				c.same, findTopFinding(set, c.same).Rule, c.other, findTopFinding(set, c.other).Rule, text)
		}
	}
}

func TestSelectAnswer(t *testing.T) {
	const fix = "Run `realign --all` first."
	for _, c := range []struct{ thread, expected string }{
		{"admin: Are you on the old format? " + fix, fix},
		{"admin: Hi Ann! Thanks for the log.\n" + fix + " Let me know how it goes.", fix},
		{"admin: " + fix + "|asker: works!|admin: Great, glad to hear that it works now. Have a nice weekend!", fix},
		{"admin: " + fix + "|asker: that fixed it|admin: Next time, please use a thread.", fix},
		{"staff: Could be the filesystem, we had problems this morning, so just resubmit it.|admin: " + fix, fix},
		{"admin: " + fix + "|staff: You could also try a smaller mesh.", fix},
		{"admin: Just resubmit it.|asker: That didn't work|staff: " + fix, fix},
		{"staff: Just resubmit it.|asker: still fails|admin: The old format is gone.", "The old format is gone."},
		{"admin: Let me look into it.|staff: " + fix + "|admin: That is a common one.", fix},
		{"staff: " + fix + "|staff: Then resubmit.|staff: Could you send me the job id?", fix + "\nThen resubmit."},
		{"staff: Have you tried `realign`?", "Have you tried `realign`?"},
		{"staff: Which one? Add:\n```\n[ $? = 0 ] # ok?\n```", "Add:\n```\n[ $? = 0 ] # ok?\n```"},
		{"staff: Please send the script.|asker: " + fix, ""},
	} {
		var thread []draft.Message
		for entry := range strings.SplitSeq(c.thread, "|") {
			sender, text, _ := strings.Cut(entry, ": ")
			thread = append(thread, draft.Message{Sender: sender, Text: text, IsStaff: sender != "asker", IsRequester: sender == "asker"})
		}
		if actual := draft.SelectAnswer(thread, "admin"); actual != c.expected {
			t.Errorf("thread %q: got %q, expected %q", c.thread, actual, c.expected)
		}
	}
}

func TestDraftRanksFirstOnItsPaste(t *testing.T) {
	for _, input := range []draft.Input{
		{Paste: "write: Disk quota exceeded\nflux: ERROR: the cache is torn", Line: "the cache is torn"},
		{Paste: "OSError: [Errno 116] Stale file handle: '/scratch/a'"},
		{Paste: "Stale file handle"},
		{Paste: "Why?\n```\nI cannot find my tiles\n```"},
		{Paste: "#!/bin/bash\n#SBATCH -N 1\nmodule load oldflux\n", Line: "module load oldflux"},
		{Paste: "flux: E4012", Line: "flux: E4012"},
	} {
		text, set, err := generateAndLoad(input)
		if err != nil || findTopFinding(set, input.Paste).Rule != set.Added[0].ID || !strings.Contains(text, draft.PlaceholderFix) {
			t.Errorf("%+v: %v\n%s", input, err, text)
		}
	}
	if _, _, err := generateAndLoad(draft.Input{Paste: "1 2 3"}); !errors.Is(err, draft.ErrNoErrorLine) {
		t.Errorf("got error %v, expected ErrNoErrorLine", err)
	}
}

func TestDraftPassesExamplesAndPreservesAnswer(t *testing.T) {
	fragments := rapid.SampledFrom(
		strings.Split(`{{|}}|{|'|"|“|”|: | #|#SBATCH|\|\b|*|&|!|[|(|%| | |é|tile |Error|42|/a/b|n7|-|null|`+"`", "|"))
	text := rapid.Map(rapid.SliceOfN(fragments, 0, 12), func(all []string) string { return strings.Join(all, "") })
	proptest.Check(t, func(t *rapid.T) {
		line, answer := text.Draw(t, "head")+" torn cache "+text.Draw(t, "tail"), "Do "+text.Draw(t, "answer")+"."
		if strings.Contains(answer, "```") {
			t.Skip("a code fence is not preserved as text")
		}
		input := draft.Input{Paste: text.Draw(t, "before") + "\n" + line, Line: line, Answer: answer}
		ruleYAML, set, err := generateAndLoad(input)
		if err != nil {
			t.Fatalf("%v\n%s", err, ruleYAML)
		}
		if actual := markup.Join(findTopFinding(set, set.Added[0].Examples[0].Paste).Fixes, "").String(); actual != answer {
			t.Fatalf("rendered fix is %q, expected %q; draft:\n%s", actual, answer, ruleYAML)
		}
	})
}

func FuzzGenerateRule(f *testing.F) {
	f.Add("3: ERROR: tile 7 of /a/b is bent", "Use `x` or {{y}}: https://example.org/a.")
	f.Fuzz(func(t *testing.T, text, answer string) {
		draft.ComputeSignature(text)
		if ruleYAML, _, err := generateAndLoad(draft.Input{Paste: text, Answer: answer}); err != nil && ruleYAML != "" {
			t.Errorf("%v\n%s", err, ruleYAML)
		}
	})
}
