# Names are matched without regard to case, spaces, dots, - and _.

# The instruction sets that compilers and common libraries emit, most basic first.
sets: [
  SSE2, SSE3, SSSE3, SSE4a, SSE4.1, POPCNT, SSE4.2, AES-NI, AVX, FMA4, XOP, AVX2, FMA, F16C, BMI2,
  ADX, SHA, AVX-512, AVX-512 ER, AVX-512 BW/DQ/VL, AVX-512 VNNI, AVX-512 VPOPCNTDQ, AVX-512 VBMI,
  AVX-512 IFMA, VAES, GFNI, AVX-512 BF16, AVX-512 FP16, AVX-512 VP2INTERSECT, AVX-VNNI, AVX-IFMA,
  AMX, AMX FP16,
  NEON, LSE atomics, Armv8.2 instructions, NEON FP16, NEON dot product, RCpc, SVE,
  Armv8.4 instructions, BF16, I8MM, SVE2,
  POWER8 instructions, POWER9 instructions, POWER10 instructions]

# Vendor-specific and cryptographic sets, which rarely cause a crash.
minor: [SSE4a, AES-NI, FMA4, XOP, ADX, SHA, AVX-512 ER, AVX-512 IFMA, VAES, GFNI,
  AVX-512 VP2INTERSECT, AVX-IFMA]

# Extensions by base set. An extension is not reported if its base set is also missing.
extensions:
  AVX-512: [AVX-512 ER, AVX-512 BW/DQ/VL, AVX-512 VNNI, AVX-512 VPOPCNTDQ, AVX-512 VBMI,
    AVX-512 IFMA, AVX-512 BF16, AVX-512 FP16, AVX-512 VP2INTERSECT]
  AMX: [AMX FP16]
  SVE: [SVE2]

# Each vendor's generations, oldest first.
#   base      an earlier generation, whose vendor, arch and sets this one inherits
#   adds      the sets that it adds to those of the base
#   aliases   alternative names; its name and its flag's value need no entry
#   hints     aliases that are valid only after a vendor or a label, as in CPU_GEN:GEN
#   products  named products, each with its aliases; the first word of a product's name is its vendor
#   models    for each product line, a regular expression for the whole model number
generations:
  - name: Core 2
    vendor: Intel
    arch: x86-64
    flag: -march=core2
    adds: [SSE2, SSE3, SSSE3]
    aliases: woodcrest clovertown
    models:
      Xeon: 51[1-6]0|[ELX]53\d\d
  - name: Penryn
    base: Core 2
    flag: -march=core2
    adds: [SSE4.1]
    aliases: harpertown
    models:
      Xeon: 54[1-7]0|[ELX]5[24]\d\d
  - name: Nehalem
    base: Penryn
    flag: -march=nehalem
    adds: [POPCNT, SSE4.2]
    aliases: nhm
    models:
      Xeon: 55[2-7]0|[ELX][567]5\d\d|W55[89]0
  - name: Westmere
    base: Nehalem
    flag: -march=westmere
    adds: [AES-NI]
    aliases: wsm
    models:
      Xeon: '[ELX]?56\d\d'
      Xeon E7: '[248]8\d\dL?(V1)?'
  - name: Sandy Bridge
    base: Westmere
    flag: -march=sandybridge
    adds: [AVX]
    aliases: snb corei7-avx
    hints: sandy
    models:
      Xeon E3: 12\d\dL?(V1)?
      Xeon E5: ([12][46]|46)\d\d[LW]?(V1)?
  - name: Ivy Bridge
    base: Sandy Bridge
    flag: -march=ivybridge
    adds: [F16C]
    aliases: ivb core-avx-i
    hints: ivy
    models:
      Xeon E3: 12\d\dL?V2
      Xeon E5: ([12][46]|46)\d\d[LW]?V2
      Xeon E7: '[248]8\d\dL?V2'
  - name: Haswell
    base: Ivy Bridge
    flag: -march=haswell
    adds: [AVX2, FMA, BMI2]
    aliases: hsw
    models:
      Xeon E3: 12\d\dL?V3
      Xeon E5: ([12][46]|46)\d\d[ABLW]?V3
      Xeon E7: '[48]8\d\dL?V3'
  - name: Broadwell
    base: Haswell
    flag: -march=broadwell
    adds: [ADX]
    aliases: bdw
    models:
      Xeon E3: 12\d\dL?V4
      Xeon E5: '[124]6\d\d[ALPRW]?V4'
      Xeon E7: '[48]8\d\dV4'
  - name: Knights Landing
    base: Broadwell
    flag: -march=knl
    adds: [AVX-512, AVX-512 ER]
    aliases: mic_knl
    models:
      Xeon Phi: 72[1359]0F?
  - name: Knights Mill
    base: Knights Landing
    flag: -march=knm
    adds: [AVX-512 VPOPCNTDQ]
    models:
      Xeon Phi: 72[389]5
  - name: Skylake client
    base: Broadwell
    flag: -march=skylake
    models:
      Xeon E3: 1[25]\d\d[LM]?V5
  # On a cluster "skylake" denotes the server chip, so this entry overrides the alias from the flag above.
  - name: Skylake
    base: Broadwell
    flag: -march=skylake-avx512
    adds: [AVX-512, AVX-512 BW/DQ/VL]
    aliases: skx skl skylake-server
    hints: sky
    models:
      Xeon Bronze: 310[46]
      Xeon Silver: 41[01]\dT?
      Xeon Gold: (511[5789]|512[02]|61\d\d)[FMPT]?
      Xeon Platinum: 81\d\d[CFMT]?
  - name: Cascade Lake
    base: Skylake
    flag: -march=cascadelake
    adds: [AVX-512 VNNI]
    aliases: csl clx cascadelake-server
    hints: cascade
    models:
      Xeon Bronze: 320[46]R?
      Xeon Silver: 42[01]\d[RTY]?
      Xeon Gold: '[56]2\d\d[BCLMNRSTUVY]?'
      Xeon Platinum: '[89]2\d\d(CL|[CLMY])?'
  - name: Cooper Lake
    base: Cascade Lake
    flag: -march=cooperlake
    adds: [AVX-512 BF16]
    hints: cpx # also a GPU partitioning mode
    models:
      Xeon Gold: '[56]3\d\dHL?'
      Xeon Platinum: 83\d\dH[CL]?
  - name: Ice Lake
    base: Cascade Lake
    flag: -march=icelake-server
    adds: [SHA, AVX-512 VPOPCNTDQ, AVX-512 VBMI, AVX-512 IFMA, VAES, GFNI]
    aliases: icx icl
    models:
      Xeon Silver: 43[01]\d[TY]?
      Xeon Gold: '[56]3\d\d[NSTUY]?'
      Xeon Platinum: 83\d\d[BCMNPQSVY]?
  - name: Sapphire Rapids
    base: Ice Lake
    flag: -march=sapphirerapids
    adds: [AVX-512 BF16, AVX-512 FP16, AVX-VNNI, AMX]
    aliases: spr
    products:
      Intel Xeon Max: xeon-max spr-hbm
    models: # the smallest x5xx parts are of this generation too
      Xeon Bronze: 3[45]08U
      Xeon Silver: 44\d\d[TY]?\+?|4509Y|4510T?
      Xeon Gold: '[56]4\d\d(NE|[HMNQSUY])?\+?'
      Xeon Platinum: 84\d\d(CL|[BCHNPQVY])?\+?
      Xeon Max: 94(6[028]|[78]0)
  - name: Emerald Rapids
    base: Sapphire Rapids
    flag: -march=emeraldrapids
    aliases: emr
    models:
      Xeon Silver: 451[46]Y\+?
      Xeon Gold: '[56]5\d\d[NQSUY]?\+?'
      Xeon Platinum: 85\d\d[BCNPQUVY]?\+?
  - name: Sierra Forest
    base: Broadwell
    flag: -march=sierraforest
    adds: [SHA, VAES, GFNI, AVX-VNNI, AVX-IFMA]
    aliases: srf
    models:
      Xeon: 67\d\dE
  - name: Granite Rapids
    base: Emerald Rapids
    flag: -march=graniterapids
    adds: [AMX FP16]
    aliases: gnr
    models:
      Xeon: 6[579]\d\dP # 63xxP is a desktop core without AVX-512

  - name: K10
    vendor: AMD
    arch: x86-64
    flag: -march=amdfam10
    adds: [SSE2, SSE3, SSE4a, POPCNT]
    aliases: magny-cours
    hints: k10 barcelona shanghai istanbul # a GPU and three cities
    models:
      Opteron: ([28]3[4-9]\d|[28]4[1-3]\d|41[2-8]\d|61[2-8]\d)([EHS]E)?
  - name: Bulldozer
    base: K10
    flag: -march=bdver1
    adds: [SSSE3, SSE4.1, SSE4.2, AES-NI, AVX, FMA4, XOP]
    aliases: interlagos
    models:
      Opteron: (42[2-8]\d|62(04|12|20|3[48]|62|7[2468]|8[24]))([EHS]E)?
  - name: Piledriver
    base: Bulldozer
    flag: -march=bdver2
    adds: [F16C, FMA]
    aliases: abu-dhabi
    models:
      Opteron: (43[1-8]\d|63(08|2[08]|38P|4[48]|66|70P|7[68]|8[06]))([EHS]E)?
  # Plain "zen" is omitted, because it may denote any of the five generations.
  - name: Zen 1
    vendor: AMD
    arch: x86-64
    flag: -march=znver1
    adds: [SSE2, SSE3, SSSE3, SSE4a, SSE4.1, POPCNT, SSE4.2, AES-NI, AVX, F16C, AVX2, FMA, BMI2, ADX, SHA]
    products:
      AMD EPYC Naples: naples
    models:
      EPYC: 7\d\d1P?
  - name: Zen 2
    base: Zen 1
    flag: -march=znver2
    hints: rme rom
    products:
      AMD EPYC Rome: rome
    models:
      EPYC: 7\w\d2P?
  - name: Zen 3
    base: Zen 2
    flag: -march=znver3
    adds: [VAES]
    hints: mln mil
    products:
      AMD EPYC Milan: milan milan-x
      AMD EPYC Trento: trento
    models:
      EPYC: 7\w[\dF]3[PX]?
  - name: Zen 4
    base: Zen 3
    flag: -march=znver4
    adds: [AVX-512, AVX-512 BW/DQ/VL, AVX-512 VNNI, AVX-512 VPOPCNTDQ, AVX-512 VBMI, AVX-512 IFMA, GFNI, AVX-512 BF16]
    aliases: zen4c
    hints: gen bgm sie
    products:
      AMD EPYC Genoa: genoa genoa-x
      AMD EPYC Bergamo: bergamo
      AMD EPYC Siena: siena
      AMD Instinct MI300A: mi300a instinct-mi300a
    models:
      EPYC: 9\w\d4[FHPSX]?|8\d\d4PN?
  - name: Zen 5
    base: Zen 4
    flag: -march=znver5
    adds: [AVX-512 VP2INTERSECT, AVX-VNNI]
    aliases: zen5c
    products:
      AMD EPYC Turin: turin
    models:
      EPYC: 9\w\d5[FP]?

  - name: ThunderX2
    vendor: Marvell
    arch: aarch64
    flag: -mcpu=thunderx2t99
    adds: [NEON, LSE atomics]
    aliases: cavium-thunderx2
  - name: Kunpeng 920
    base: ThunderX2
    vendor: Huawei
    flag: -mcpu=tsv110
    adds: [Armv8.2 instructions, NEON FP16, NEON dot product]
    aliases: hisilicon-kunpeng-920
  - name: A64FX
    base: ThunderX2
    vendor: Fujitsu
    flag: -mcpu=a64fx
    adds: [Armv8.2 instructions, NEON FP16, SVE]
  - name: Neoverse N1
    base: ThunderX2
    vendor: Arm
    flag: -mcpu=neoverse-n1
    adds: [Armv8.2 instructions, NEON FP16, NEON dot product, RCpc]
    products:
      AWS Graviton2: graviton2
      Ampere Altra: altra
      Ampere Altra Max: altra-max
  - name: Neoverse V1
    base: Neoverse N1
    flag: -mcpu=neoverse-v1
    adds: [Armv8.4 instructions, SVE, BF16, I8MM]
    products:
      AWS Graviton3: graviton3 graviton3e
  - name: Neoverse N2
    base: Neoverse V1
    flag: -mcpu=neoverse-n2
    adds: [SVE2]
  - name: Neoverse V2
    base: Neoverse N2
    flag: -mcpu=neoverse-v2
    products:
      AWS Graviton4: graviton4
      NVIDIA Grace: grace grace-hopper gh200 gb200

  - name: POWER8
    vendor: IBM
    arch: ppc64le
    flag: -mcpu=power8
    adds: [POWER8 instructions]
    aliases: power8le power8e power8nvl pwr8
  - name: POWER9
    base: POWER8
    flag: -mcpu=power9
    adds: [POWER9 instructions]
    aliases: power9le pwr9
  - name: POWER10
    base: POWER9
    flag: -mcpu=power10
    adds: [POWER10 instructions]
    aliases: power10le pwr10

# The x86-64 levels that instruction-set features alone identify. Each level includes the preceding ones.
levels:
  - name: SSE4.2
    flag: -march=x86-64-v2
    adds: [SSE2, SSE3, SSSE3, SSE4.1, POPCNT, SSE4.2]
  - name: AVX
    flag: -march=sandybridge
    adds: [AVX]
  - name: AVX2
    flag: -march=x86-64-v3
    adds: [AVX2, FMA, BMI2]
    aliases: core-avx2
  - name: AVX-512
    flag: -march=x86-64-v4
    adds: [AVX-512, AVX-512 BW/DQ/VL]
    aliases: avx512f avx512bw avx512dq avx512vl avx512vnni avx512bf16

# Targets for a mix of generations, best first. Their code needs the sets of "base" and "adds".
# The flags use chip names instead of psABI levels, which GCC supports only from version 11.
portable:
  - {flag: -march=skylake-avx512, level: x86-64-v4, base: Skylake}
  - {flag: -march=haswell, level: x86-64-v3, base: Haswell}
  - {flag: -march=sandybridge, base: Sandy Bridge}
  - {flag: -march=nehalem, level: x86-64-v2, base: Nehalem}
  - {flag: -march=core2, base: Core 2}
  - {flag: -march=x86-64, arch: x86-64, adds: [SSE2]}
  - {flag: -march=armv8.4-a+sve, base: Neoverse N1, adds: [Armv8.4 instructions, SVE]}
  - {flag: -march=armv8.2-a+sve, base: A64FX}
  - {flag: -march=armv8.2-a, base: ThunderX2, adds: [Armv8.2 instructions]}
  - {flag: -march=armv8.1-a, base: ThunderX2}
  - {flag: -mcpu=power9, base: POWER9}
  - {flag: -mcpu=power8, base: POWER8}
