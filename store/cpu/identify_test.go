package cpu

import (
	"strings"
	"testing"
)

var identifyCases = []struct{ name, model, generation, flag string }{
	{"Intel(R) Xeon(R) CPU           E5345  @ 2.33GHz", "Intel Xeon E5345", "Core 2", "-march=core2"},
	{"Intel(R) Xeon(R) CPU E5420 @ 2.50GHz", "Intel Xeon E5420", "Penryn", "-march=core2"},
	{"Intel(R) Xeon(R) CPU E5520 @ 2.27GHz", "Intel Xeon E5520", "Nehalem", "-march=nehalem"},
	{"X5650", "Intel Xeon X5650", "Westmere", "-march=westmere"},
	{"Intel(R) Xeon(R) CPU E7- 4870  @ 2.40GHz", "Intel Xeon E7-4870", "Westmere", "-march=westmere"},
	{"Intel(R) Xeon(R) CPU E5-2670 0 @ 2.60GHz", "Intel Xeon E5-2670", "Sandy Bridge", "-march=sandybridge"},
	{"Intel(R) Xeon(R) CPU E5-2650 v2 @ 2.60GHz", "Intel Xeon E5-2650 v2", "Ivy Bridge", "-march=ivybridge"},
	{"Intel(R) Xeon(R) CPU E5-2680 v3 @ 2.50GHz", "Intel Xeon E5-2680 v3", "Haswell", "-march=haswell"},
	{"E5-2697Av4", "Intel Xeon E5-2697A v4", "Broadwell", "-march=broadwell"},
	{"Xeon E3-1240 v5", "Intel Xeon E3-1240 v5", "Skylake client", "-march=skylake"},
	{"-march=skylake", "Intel Skylake client", "Skylake client", "-march=skylake"},
	{"skylake", "Intel Skylake", "Skylake", "-march=skylake-avx512"},
	{"skylake_avx512", "Intel Skylake", "Skylake", "-march=skylake-avx512"},
	{"Intel(R) Xeon Phi(TM) CPU 7250 @ 1.40GHz", "Intel Xeon Phi 7250", "Knights Landing", "-march=knl"},
	{"Xeon Phi 7295", "Intel Xeon Phi 7295", "Knights Mill", "-march=knm"},
	{"Intel(R) Xeon(R) Gold 6132 CPU @ 2.60GHz", "Intel Xeon Gold 6132", "Skylake", "-march=skylake-avx512"},
	{"GOLD-6240", "Intel Xeon Gold 6240", "Cascade Lake", "-march=cascadelake"},
	{"Intel(R) Xeon(R) Platinum 8260M CPU @ 2.40GHz", "Intel Xeon Platinum 8260M", "Cascade Lake", "-march=cascadelake"},
	{"Intel Xeon Processor (Cascadelake)", "Intel Cascade Lake", "Cascade Lake", "-march=cascadelake"},
	{"Xeon Platinum 8380HL", "Intel Xeon Platinum 8380HL", "Cooper Lake", "-march=cooperlake"},
	{"Xeon Platinum 8380", "Intel Xeon Platinum 8380", "Ice Lake", "-march=icelake-server"},
	{"Ice Lake-SP", "Intel Ice Lake", "Ice Lake", "-march=icelake-server"},
	{"Intel(R) Xeon(R) Platinum 8480+", "Intel Xeon Platinum 8480+", "Sapphire Rapids", "-march=sapphirerapids"},
	{"Xeon Platinum 8490H", "Intel Xeon Platinum 8490H", "Sapphire Rapids", "-march=sapphirerapids"},
	{"Intel(R) Xeon(R) CPU Max 9480", "Intel Xeon Max 9480", "Sapphire Rapids", "-march=sapphirerapids"},
	{"INTEL(R) XEON(R) GOLD 6548Y+", "Intel Xeon Gold 6548Y+", "Emerald Rapids", "-march=emeraldrapids"},
	{"Intel(R) Xeon(R) 6780E", "Intel Xeon 6780E", "Sierra Forest", "-march=sierraforest"},
	{"Intel® Xeon® 6 6980P", "Intel Xeon 6980P", "Granite Rapids", "-march=graniterapids"},
	{"Xeon 6530P", "Intel Xeon 6530P", "Granite Rapids", "-march=graniterapids"},
	{"Six-Core AMD Opteron(tm) Processor 8435", "AMD Opteron 8435", "K10", "-march=amdfam10"},
	{"AMD Opteron(tm) Processor 6136", "AMD Opteron 6136", "K10", "-march=amdfam10"},
	{"AMD Opteron(TM) Processor 6212", "AMD Opteron 6212", "Bulldozer", "-march=bdver1"},
	{"AMD Opteron(tm) Processor 6386 SE", "AMD Opteron 6386 SE", "Piledriver", "-march=bdver2"},
	{"AMD EPYC 7301 16-Core Processor", "AMD EPYC 7301", "Zen 1", "-march=znver1"},
	{"AMD EPYC 7H12 64-Core Processor", "AMD EPYC 7H12", "Zen 2", "-march=znver2"},
	{"AMD EPYC-Rome Processor", "AMD EPYC Rome", "Zen 2", "-march=znver2"},
	{"EPYC 7V13", "AMD EPYC 7V13", "Zen 3", "-march=znver3"},
	{"EPYC 75F3", "AMD EPYC 75F3", "Zen 3", "-march=znver3"},
	{"znver3", "AMD Zen 3", "Zen 3", "-march=znver3"},
	{"AMD EPYC 9654 96-Core Processor", "AMD EPYC 9654", "Zen 4", "-march=znver4"},
	{"EPYC 8224P", "AMD EPYC 8224P", "Zen 4", "-march=znver4"},
	{"AMD Instinct MI300A Accelerator", "AMD Instinct MI300A", "Zen 4", "-march=znver4"},
	{"EPYC 9575F", "AMD EPYC 9575F", "Zen 5", "-march=znver5"},
	{"ThunderX2", "Marvell ThunderX2", "ThunderX2", "-mcpu=thunderx2t99"},
	{"Kunpeng-920", "Huawei Kunpeng 920", "Kunpeng 920", "-mcpu=tsv110"},
	{"a64fx", "Fujitsu A64FX", "A64FX", "-mcpu=a64fx"},
	{"Ampere(R) Altra(R) Processor", "Ampere Altra", "Neoverse N1", "-mcpu=neoverse-n1"},
	{"Graviton 3", "AWS Graviton3", "Neoverse V1", "-mcpu=neoverse-v1"},
	{"Neoverse-N2", "Arm Neoverse N2", "Neoverse N2", "-mcpu=neoverse-n2"},
	{"GH200", "NVIDIA Grace", "Neoverse V2", "-mcpu=neoverse-v2"},
	{"POWER8NVL (raw), altivec supported", "IBM POWER8", "POWER8", "-mcpu=power8"},
	{"POWER9, altivec supported", "IBM POWER9", "POWER9", "-mcpu=power9"},
	{"-mcpu=power10", "IBM POWER10", "POWER10", "-mcpu=power10"},
	{"x86-64-v3", "an x86-64 model with AVX2", "", "-march=x86-64-v3"},
}

func TestIdentify(t *testing.T) {
	for _, expected := range identifyCases {
		actual := Identify(expected.name)
		if actual == nil || actual.Model != expected.model || actual.Generation != expected.generation || actual.Flag != expected.flag {
			t.Errorf("Identify(%q) = %+v, expected %+v", expected.name, actual, expected)
		}
	}
}

func TestIdentifyReturnsNilForUnknownName(t *testing.T) {
	for _, name := range []string{
		"", "Intel", "Xeon", "EPYC", "zen", "native", "x86-64", "6240", "k10", "gen", "ampere", "MI300X",
		"AMD Skylake", "Intel EPYC 7742", "Xeon Rome", "Gold 8280", "E5-2680 v9", "icelake-client",
		"Xeon 5120",  // a Core 2 and a Skylake
		"Xeon 6369P", // resembles an Ice Lake model number
		"Xeon Phi 7120P", "Xeon W-2295", "Xeon E-2288G", "EPYC 9V33X", "Opteron 2218",
		"Intel(R) Core(TM) i5-5200U CPU @ 2.20GHz", "AMD Ryzen 9 5950X 16-Core Processor",
		"Intel Core Processor (Skylake)", "POWER7 (architected), altivec supported",
		strings.Repeat("skylake", 1000),
	} {
		if actual := Identify(name); actual != nil {
			t.Errorf("Identify(%q) = %s, expected nil", name, actual.Model)
		}
	}
}

func FuzzIdentify(f *testing.F) {
	for _, seed := range identifyCases {
		f.Add(seed.name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		FromFeatures(strings.Split(name, ","))
		c := Identify(name)
		if c == nil {
			return
		}
		if c.Model == "" || c.Arch == "" || c.Flag == "" || len(c.InstructionSets) == 0 {
			t.Fatalf("Identify(%q) is incomplete: %+v", name, c)
		}
		if reparsed := Identify(c.Model); reparsed != nil && !reparsed.isSameGeneration(c) {
			t.Fatalf("%q is a %s, but its model %q is a %s", name, c.Generation, c.Model, reparsed.Generation)
		}
	})
}
