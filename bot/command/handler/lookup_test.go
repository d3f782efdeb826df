package handler_test

import (
	"testing"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestLookUpResolvesInformalArguments(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	for line, expected := range map[string][]string{
		"/whybot limits m100":                      {"Limits on Marconi100", "m100_usr_prod"},
		"/whybot limits MARCONI100":                {"Limits on Marconi100"},
		"/whybot limits on Marconi100?":            {"Limits on Marconi100"},
		"/whybot limits m100 m100_usr_prod":        {"Limits in m100_usr_prod"},
		"/whybot limits Shared-GPU yggdrasil":      {"Limits in shared-gpu"},
		"/whybot limits on shared-gpu":             {"Limits in shared-gpu"},
		"/whybot limits shared_gpu":                {"Did you mean `shared-gpu`?"},
		"/whybot limits ygdrasil":                  {"Did you mean `yggdrasil`?"},
		"/whybot limits python":                    {"no partition called `python`", "Partitions of Yggdrasil: debug-cpu"},
		"/whybot limits shared-gpu on m100":        {"`/whybot limits shared-gpu on yggdrasil`"},
		"/whybot limits shared-gpu on m200":        {"no cluster called `m200`", "m100, yggdrasil"},
		"/whybot limits long":                      {"with QOS long", "public-cpu"},
		"/whybot limits gpu001":                    {"Limits on Yggdrasil", "shared-gpu"},
		"/whybot what are the limits on m100?":     {"Limits on Marconi100"},
		"/whybot what are Yggdrasil's limits?":     {"Limits on Yggdrasil"},
		"/whybot show me the shared-gpu limits":    {"Limits in shared-gpu"},
		"/whybot why is job 4212 pending on m100?": {"jobs on Marconi100"},
		"/whyjob 4212 m100":                        {"jobs on Marconi100"},
		"/whyjob cpu116":                           {"`/whynode cpu116`"},
		"/whynode cpu 116":                         {"cpu116 on Yggdrasil", "500 GiB"},
		"/whynode CPU 116 117 on Yggdrasil":        {"cpu[116-117] on Yggdrasil"},
		"/whynode cpu 116-119":                     {"cpu[116-119] on Yggdrasil"},
		"/whynode cpu116-119":                      {"cpu[116-119] on Yggdrasil"},
		"/whynode cpu116, cpu999":                  {"cpu116 on Yggdrasil", "Unknown: cpu999"},
		"/whynode cpu116 yggdrasil":                {"cpu116 on Yggdrasil"},
		"/whynode cpu1166":                         {"Did you mean `cpu116` or `cpu166`?"},
		"/whynode 116":                             {"Did you mean `cpu116`?"},
		"/whynode 4212":                            {"`/whyjob 4212`"},
		"/whynode cpu999":                          {"Nodes of Yggdrasil: cpu[001-200],gpu[001-008]"},
		"/whynode Shared-GPU":                      {"gpu[001-008] on Yggdrasil"},
		"/whynode shared_gpu":                      {"Did you mean `shared-gpu`?"},
		"/whynode yggdrasil":                       {"cpu[001-200],gpu[001-008] on Yggdrasil"},
		"/whynode cpu116 on Marconi100":            {"`/whynode cpu116 on yggdrasil`"},
	} {
		t.Run(line, func(t *testing.T) { expect.Contains(t, b.RunSlashCommand(line), expected...) })
	}
	for text, expected := range map[string]string{
		"node cpu 116":                 "cpu116 on Yggdrasil",
		"limits m100":                  "Limits on Marconi100",
		"what are the limits on m100?": "Limits on Marconi100",
		"what are the limits of the shared-cpu partition on Yggdrasil?": "Limits in shared-cpu",
	} {
		expect.Contains(t, b.Ask(testbot.Message{Text: text, MentionsBot: true}).Text, expected)
	}
}

func TestLookUpCommands(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	for line, expected := range map[string][]string{
		"/whynode CPU116.example.org":            {"cpu116 on Yggdrasil", "AMD EPYC 7742", "lacks AVX-512"},
		"/whynode cpu42":                         {"Did you mean `cpu042`"},
		"/whynode cpu116 on m100":                {"no node called"},
		"/whynode":                               {"/whynode NAME"},
		"/whybot limits m100_usr_prod":           {"m100_qos_bprod", "at least 17 nodes"},
		"/whybot help":                           {"/whynode NAME", "/whybot help"},
		"/whybot diagnose " + testbot.QuotaError: {testbot.QuotaAnswer},

		"/whybot check srun -p shared-cpu -t 13:00:00 -c 64 --pty bash": {"refused", "+srun -p shared-cpu -t 12:00:00"},
	} {
		expect.Contains(t, b.RunSlashCommand(line), expected...)
	}
}
