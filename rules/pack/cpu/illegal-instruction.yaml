- id: cpu-lacks-instructions
  cause: cpu.illegal-instruction
  let: &crash
    hits: >-
      log.all(
      `(?i)illegal instruction *(?:$|[:)\]("'.]|\S*/)`,
      `(?i)(?:signal|signal:|caught|exception -) .{0,12}illegal instruction|\d+ illegal instruction`,
      `(?i)(?:received|with|by|on) signal:? (?:\d+,? )?\(?SIGILL|Signals\.SIGILL|\(SIGILL\)|SIGILL: illegal|caught illegal operation`,
      `^SIGILL$`, `(?i:error|fatal|caught|received|got)\W{1,3}SIGILL\b`,
      `(?i)(?:died from|exited on|killed by|terminated (?:by|with)|caught|received) signal:? (?:number )?4\b`,
      `(?i)(?:exit code|exitcode|exit status|exited with (?:code|status)|return code|returncode)\W{0,4}132\b`,
      `(?i)the processor support Intel|instructions, but these aren't available on your machine`,
      `(?i)program was not built to run (?:on the processor )?in your system|built using AVX instructions, which your CPU`,
      `(?i)(?:requires|needs) a (?:processor|CPU) (?:which|that) supports (?:AVX|SSE|FMA)|compiled to use (?:AVX|SSE)\S* instructions, but`,
      `(?i)(?:error|fatal)\b.{0,40}(?:CPU|processor|machine) does(?: not|n.t) support (?:the )?(?:AVX|SSE\d|FMA)`,
      `(?i)^Your (?:CPU|processor) does not support (?:AVX|SSE\d)[^?]*$|requires (?:AVX|SSE\d)\S* (?:support|instructions),? but`,
      `Unable to find compatible target in (?:cached code|system) image|Cannot select: intrinsic %llvm\.x86\.|trap invalid opcode ip:`,
      `SIGILL \(0x4\) at pc=|(?i)(?:error|fatal)\b.{0,30}(?:CPU|processor) does not support the required \w[\w.]* instruction`,
      `(?:Instruction non permise|Ungültiger Maschinenbefehl|Instrucción ilegal|Istruzione non consentita|Instrução ilegal|非法指令) ?[(（]`,
      `(?i)\d illegal hardware instruction|zsh: illegal hardware instruction`,
      `(?i)was built with baseline optimizations|Illegal instruction +\(core dumped\)`)
    blamed: >-
      question.find(`(?i)\b(?:dies|died|crash\w*|fail\w*|lands?|landed|only|happens)\b[^.,;]{0,30}?\bon (?:node )?(?P<host>[a-z][\w-]*\d[\w-]*)`)
    printed_by: cluster.nodes_in(uniq(map(hits, .host)))
    crashed: >-
      len(printed_by) > 0 ? printed_by : cluster.nodes_in(len(job.nodelist) == 1 ? job.nodelist : [blamed.host])
    node: first(crashed)
    # The job's partition, or failing that the node's largest.
    own: map(node.partitions, cluster.partition(#))
    partition: find(own, .name in job.partitions) ?? last(sortBy(own, len(.nodes)))
    peers: 'partition != nil ? partition.kinds : cluster.kinds'
    # The CPU that the program was most likely built on.
    login_is_newer: len(node.cpu.lacks(cluster.login_cpu)) > 0
    builder: 'login_is_newer ? cluster.login_cpu : find(peers, .cpu.outdoes(node.cpu)).cpu'
    missing: first(node.cpu.lacks(builder))
    explained: missing != "" && none(crashed, .cpu.supports(missing))
    able: filter(peers, .cpu.supports(missing))
    # Where some nodes can run all that the builder can, the job keeps to those.
    strict: any(able, !builder.outdoes(.cpu))
    safe: filter(able, !(strict && builder.outdoes(.cpu)))
    unsafe: filter(peers, len(.cpu.sets) > 0 && (!.cpu.supports(missing) || strict && builder.outdoes(.cpu)))
    avoid: hostlist(concat(job.exclude, flatten(map(unsafe, .names))))
    feature: common_feature(safe, unsafe)
    target: common_target(map(filter(peers, len(.cpu.sets) > 0), .cpu))
    all_known: all(peers, len(.cpu.sets) > 0)
    share: string(sum(able, len(.names))) + " of the " + string(sum(peers, len(.names)))
    place: 'partition != nil ? partition.name : cluster.title'
    best_hit: find(hits, .rank != "" && .host != "") ?? find(hits, .host != "") ?? first(hits)
  when: len(hits) > 0 && explained
  evidence: best_hit
  title: "{{ node.name }} cannot run this program, most likely because it lacks {{ missing }}"
  explain:
    - "{{ node.name }}'s CPU is {{ node.cpu.model }}."
    - when: login_is_newer && len(able) > 0
      say: >-
        The login node ({{ cluster.login_cpu.model }}) and {{ share }} nodes in {{ place }}
        have {{ missing }}, so code built there for the native CPU uses it.
    - when: login_is_newer && len(able) == 0
      say: >-
        The login node ({{ cluster.login_cpu.model }}) has {{ missing }}, so code built there for the native CPU
        uses it, and no node in {{ place }} is known to have it.
    - when: "!login_is_newer"
      say: >-
        {{ share }} nodes in {{ place }} have {{ missing }},
        so code built on one of them for the native CPU uses it.
    - &ucx
      when: log.has(`Caught signal 4 \(|ucs_(?:debug_print_backtrace|handle_error)`)
      say: UCX only printed the backtrace.
  fixes:
    - when: len(able) > 0 && len(avoid) <= 200 && (feature == "" || job.constraint != "")
      say: For now, add `#SBATCH --exclude={{ avoid }}`.
    - when: len(able) > 0 && len(avoid) <= 200 && feature != "" && job.constraint == ""
      say: For now, add `#SBATCH --exclude={{ avoid }}` or `#SBATCH --constraint={{ feature }}`.
    - when: len(able) > 0 && len(avoid) > 200 && feature != ""
      say: >-
        For now, write `#SBATCH --constraint="{{ job.constraint != "" ? job.constraint + "&" + feature : feature }}"`.
    - &rebuild
      when: target.flag != ""
      say: >-
        For good, rebuild with `{{ target.flag }}`{{ target.level != "" ? " (or " + target.level + ", from GCC 11)" : "" }},
        which {{ all_known ? "all of " + place : "every known CPU in " + place }} runs.
    - when: target.flag == ""
      say: For good, rebuild in a job on {{ node.name }}, without `-march=native` or `-xHost`.
  docs: &gcc
    - when: node.cpu.arch not in ["aarch64", "ppc64le"]
      title: "GCC: x86 options"
      url: https://gcc.gnu.org/onlinedocs/gcc/x86-Options.html
    - when: node.cpu.arch == "aarch64"
      title: "GCC: AArch64 options"
      url: https://gcc.gnu.org/onlinedocs/gcc/AArch64-Options.html
    - when: node.cpu.arch == "ppc64le"
      title: "GCC: POWER options"
      url: https://gcc.gnu.org/onlinedocs/gcc/RS_002f6000-and-PowerPC-Options.html
  examples:
    fires:
      - cluster: yggdrasil
        paste: "srun: error: cpu117: task 3: Illegal instruction (core dumped)"
        says: [lacks AVX-512, AMD EPYC 7742, 184 of the 188, "--exclude=cpu[116-119]", --constraint=AVX512, -march=haswell]
      - cluster: yggdrasil
        paste: mpirun noticed that process rank 1 with PID 8812 on node gpu007 exited on signal 4 (Illegal instruction).
        says: [EPYC 7302, 6 of the 8 nodes in shared-gpu, "--exclude=gpu[007-008]"]
      - cluster: yggdrasil
        paste: |
          It only crashes on cpu118.

          #SBATCH --partition=shared-cpu --exclude=cpu042

          Program received signal SIGILL: Illegal instruction.
        says: ["--exclude=cpu[042,116-119]"]
    quiet:
      - {cluster: yggdrasil, paste: "srun: error: cpu010: task 3: Illegal instruction (core dumped)"}
      - cluster: yggdrasil
        paste: |
          srun: error: cpu116: task 0: Illegal instruction
          srun: error: cpu010: task 1: Illegal instruction

- id: illegal-instruction
  cause: cpu.illegal-instruction
  let:
    <<: *crash
    # A node on which the crash cannot be blamed on the cluster's mix of CPUs.
    sound: find(crashed, len(.cpu.sets) > 0 && (missing == "" || .cpu.supports(missing)))
    cleared: sound != nil && cluster.login_cpu.arch == sound.cpu.arch && len(sound.cpu.lacks(cluster.login_cpu)) == 0
  when: (len(hits) > 0 || record.state != "PENDING" && record.exit_code == 132) && !explained
  evidence: best_hit ?? record
  title:
    - when: cleared
      say: The program hit an illegal instruction, though {{ sound.name }} lacks nothing that the login node has
    - The program hit an instruction that the CPU cannot run
  explain:
    - when: sound != nil
      say: "{{ sound.name }}'s CPU is {{ sound.cpu.model }}."
    - when: cleared
      say: >-
        So the program or one of its libraries was most likely built elsewhere, for another CPU: a download,
        a wheel, a conda package or a container. If you built all of it here, suspect a bug instead, since compilers
        put a trap where code must not arrive, such as the end of a C++ function without `return`.
    - when: "!cleared"
      say: >-
        Most likely it, or one of its libraries, was built for another CPU than it ran on, as `-march=native`
        and `-xHost` do on a newer login node.
    - *ucx
  fixes:
    - when: target.flag != "" && node != nil
      say: Rebuild it with `{{ target.flag }}`, or install a build for older CPUs.
    - when: target.flag == "" || node == nil
      say: Rebuild it in a job on the node that fails, or install a build for older CPUs.
    - To see which file holds the instruction, run `gdb -batch -ex run -ex bt -ex 'x/i $pc' --args PROGRAM` on that node.
  docs: *gcc
  examples:
    fires:
      - cluster: yggdrasil
        paste: "srun: error: cpu002: task 0: Illegal instruction (core dumped)"
        says: [cpu002 lacks nothing, Gold 6240, -march=cascadelake]
      - cluster: m100
        paste: "[r205n03:88121] Signal: Illegal instruction (4)"
        says: [r205n03 lacks nothing, -mcpu=power9, PowerPC-Options]
      - Illegal instruction (core dumped)
      - "./fn.sh: line 2: 32441 Illegal instruction ./app"
      - "Command terminated by signal 4"
      - "job.sh: line 9: 31877 Illegal instruction     ./solver input"
      - "forrtl: severe (168): Program Exception - illegal instruction"
      - "Fatal Python error: Illegal instruction"
      - " *** caught illegal operation ***"
      - "nid001020: rank 12 died from signal 4 and dumped core"
      - Please verify that both the operating system and the processor support Intel(R) AVX512F instructions.
      - '[1] 4410 illegal hardware instruction (core dumped) ./solver'
    quiet:
      - "RuntimeError: CUDA error: an illegal instruction was encountered"
      - "nid001020: rank 12 died from signal 41"
      - Our next tutorial covers illegal instruction errors and how to avoid them.
