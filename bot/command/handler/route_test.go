package handler_test

import (
	"testing"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestSlashCommandRouting(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	const script, overLimitPrefix = "#!/bin/bash\n#SBATCH -t 3-0", "#SBATCH -p m100_usr_prod -N 32\n\n"
	for text, expected := range map[string]string{
		"node cpu116 cpu117":                                         "cpu[116-117] on Yggdrasil",
		"node cpu116 cpu117 on yggdrasil":                            "cpu[116-117] on Yggdrasil",
		"node cpu[1-3]":                                              "Did you mean `cpu[001-003]`?",
		"node gpu007":                                                "more than 16 CPUs on a node",
		"why is my job 4212 pending?":                                "/whyjob 4212 on m100",
		"what are the limits of shared-gpu?":                         "Limits in shared-gpu",
		"where are the docs on memory limits for python?":            "I see nothing here",
		"job 4212 failed: Disk quota exceeded":                       "quota",
		"check on yggdrasil #SBATCH -p shared_gpu --gres=gpu:a100:2": "Also fixed: This job needs 2 a100 GPUs",
		overLimitPrefix + "ValueError: bad shape":                    "this is where I would look",
		overLimitPrefix + "Submitted batch job 4212":                 "A guess: This job asks for 32 nodes",
		"check " + script:                                            "/whybot check on m100 SCRIPT",
		"check on yggdrasil " + script:                               "would be refused on Yggdrasil",
	} {
		expect.Contains(t, b.RunSlashCommand("/whybot "+text), expected)
	}
}
