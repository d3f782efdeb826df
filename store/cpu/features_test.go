package cpu

import (
	"slices"
	"strings"
	"testing"
)

func TestFromFeatures(t *testing.T) {
	const unknown = ""
	for _, test := range []struct{ features, model string }{
		// Model numbers.
		{"INTEL,GOLD-6240,AVX2,AVX512", "Intel Xeon Gold 6240"},
		{"AMD,EPYC-7742,AVX2", "AMD EPYC 7742"},
		{"E5-2680v4", "Intel Xeon E5-2680 v4"},
		{"xeon6248", "Intel Xeon Gold 6248"},
		{"epyc7742", "AMD EPYC 7742"},
		{"CPU_SKU:5118", "Intel Xeon Gold 5118"},
		{"CPU_GEN:MLN,CPU_SKU:7713,CPU_FRQ:2.00GHz,CPU_MNF:AMD,OS_VER:8.6", "AMD EPYC 7713"},
		{"Gen3,Intel,Gold-6240R,6240R,384GB", "Intel Xeon Gold 6240R"},
		{"cpu_amd,opteron_6274", "AMD Opteron 6274"},
		{"broadwell,E5-2660_v4,nogpu", "Intel Xeon E5-2660 v4"},
		{"GOLD-6240,skylake", "Intel Xeon Gold 6240"},
		{"skylake,E3-1240v5", "Intel Xeon E3-1240 v5"},

		// Model numbers that depend on other features.
		{"cascadelake,avx512,6240,nogpu", "Intel Xeon Gold 6240"},
		{"icelake,avx512,8358", "Intel Xeon Platinum 8358"},
		{"rome,6144", "AMD EPYC Rome"},
		{"6240", unknown},
		{"CPU_SKU:6136", unknown},
		{"CPU_SKU:6136,CPU_MNF:INTEL", "Intel Xeon Gold 6136"},
		{"CPU_SKU:6136,CPU_MNF:AMD", "AMD Opteron 6136"},
		{"Gen1,E5-2695,E5-2695v4,128GB", "Intel Xeon E5-2695 v4"},
		{"E5-2680,haswell", "Intel Haswell"},
		{"E5-2670,sandybridge", "Intel Xeon E5-2670"},
		{"E5-2680", unknown},

		// Code names.
		{"power9,v100", "IBM POWER9"},
		{"skylake", "Intel Skylake"},
		{"csl", "Intel Cascade Lake"},
		{"icx", "Intel Ice Lake"},
		{"zen3", "AMD Zen 3"},
		{"zen,zen2,zen3,milan", "AMD EPYC Milan"},
		{"CPU_GEN:SKX", "Intel Skylake"},
		{"CPU_GEN:GEN", "AMD Zen 4"},
		{"cpu_gen_rome", "AMD EPYC Rome"},
		{"cpu_genoa", "AMD EPYC Genoa"},
		{"cpugen:icelake", "Intel Ice Lake"},
		{"haswell,broadwell,skylake", "Intel Skylake"},
		{"aarch64,neoverse_n1,neoverse_v2,gh200,nvidia", "NVIDIA Grace"},
		{"milan,ampere,a100,avx2", "AMD EPYC Milan"},

		// Instruction features.
		{"sse4_2,avx", "an x86-64 model with AVX"},
		{"intel,avx,avx2", "an x86-64 model with AVX2"},
		{"x86-64-v3", "an x86-64 model with AVX2"},
		{"avx2,avx512f", "an x86-64 model with AVX-512"},

		// Contradictions.
		{"skylake,rome", unknown},
		{"INTEL,EPYC-7742", unknown},
		{"EPYC-7742,haswell", unknown},
		{"EPYC-7742,EPYC-7763", unknown},
		{"knl,skylake", unknown},
		{"grace,avx2", unknown},
		{"aarch64,skylake", unknown},

		// Features that identify no CPU.
		{"", unknown},
		{"intel,x86_64", unknown},
		{"v100,a100,rtx6000,ampere,k10,p100,mi250,mi300x,w5500,max1550,l40,hopper", unknown},
		{"mem192,ib,rack7742,7742,gen,cpu_gen,cpu,noavx2,no_avx512,gold,rom", unknown},
		{"GPU_GEN:AMP,GPU_SKU:7742,rack:rome,nvidia_k10,amd_mi100", unknown},
	} {
		features := strings.Split(test.features, ",")
		for range 2 {
			actual := unknown
			if c := FromFeatures(features); c != nil {
				actual = c.Model
			}
			if actual != test.model {
				t.Errorf("FromFeatures(%q) = %q, expected %q", features, actual, test.model)
			}
			slices.Reverse(features)
		}
	}
}
