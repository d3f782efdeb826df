- id: torch-index-assertion
  cause: gpu.kernel
  beats: [gpu-device-assert, gpu-library-no-memory, gpu-library-call-failed, cuda-error-code]
  match:
    - 'Assertion .(?:srcIndex < srcSelectDimSize|(?:cur_target|t) >= 0 && (?:cur_target|t) < n_classes)'
    - 'thread: \[[\d,]+\] Assertion .{0,120}index out of bounds'
  title: An index or label is out of range on the GPU
  explain: Most likely a label is not below the number of classes, or a token or position lies beyond its embedding table.
  fixes:
    - Print the smallest and largest label or token id, and compare them with the layer's size.
    - Run one batch on the CPU, where the error names the index.
  docs: &torch
    - {title: "PyTorch: CUDA semantics", url: "https://pytorch.org/docs/stable/notes/cuda.html"}
  examples:
    fires: ["Loss.cu:250: nll_loss_forward: block: [0,0,0], thread: [3,0,0] Assertion `t >= 0 && t < n_classes` failed."]
    quiet: ["n_classes = 10"]

- id: gpu-device-assert
  cause: gpu.kernel
  beats: [cuda-error-code, hip-error-code, gpu-library-no-memory, gpu-library-call-failed]
  match:
    - 'device-side assert triggered'
    - 'block: \[[\d,]+\], thread: \[[\d,]+\] Assertion'
  title: A check inside a GPU kernel failed
  explain: Most likely an index is out of range or a value is NaN. The traceback may point at a later call, since kernels run in the background.
  fixes:
    - Rerun with `CUDA_LAUNCH_BLOCKING=1`, and read the first `Assertion` line.
    - Run the same input on the CPU, where the message is clearer.
  docs: *torch
  examples:
    fires: ["RuntimeError: CUDA error: device-side assert triggered"]
    quiet: ["Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions."]

- id: gpu-illegal-address
  cause: gpu.kernel
  beats: [cuda-error-code, hip-error-code, gpu-library-call-failed]
  match:
    - 'illegal memory access (?:was )?encountered'
    - 'CUDA_ERROR_ILLEGAL_ADDRESS|Illegal address during kernel execution'
    - 'Invalid __(?:global|shared|local)__ (?:read|write) of size'
    - 'CUDA Exception: (?:Warp|Lane|Device) (?:Illegal|Out.of.range|Misaligned)'
    - '(?:cuda|hip|gpu).{0,120}an illegal memory access'
    - 'ERROR: DeviceSanitizer: (?:out-of-bounds|use-after-free|null-pointer)'
  let:
    dynamics: log.has(`(?i)pmemd|gromacs|mdrun|namd|openmm|lammps|GpuBuffer|kNLSkinTest`)
  evidence: hit
  title: A GPU kernel made an invalid memory access
  explain:
    - This is the GPU's form of a segmentation fault. It is often reported at a later call than the guilty one.
    - {when: dynamics, say: "In molecular dynamics, it most often means that the system has blown up."}
  fixes:
    - {when: dynamics, say: "Run the same input on the CPU, which reports bad contacts. Minimise and equilibrate further if it does."}
    - Rerun a small case under `compute-sanitizer`, or with `CUDA_LAUNCH_BLOCKING=1`, to find the kernel.
    - {when: "!dynamics", say: "If only large inputs fail, suspect an index that overflows 32 bits, and try a smaller batch."}
  docs: &sanitizer
    - {title: "NVIDIA: Compute Sanitizer", url: "https://docs.nvidia.com/compute-sanitizer/ComputeSanitizer/index.html"}
  examples:
    fires:
      - "RuntimeError: CUDA error: an illegal memory access was encountered"
      - "call to cuStreamSynchronize returned error 700: Illegal address during kernel execution"
    quiet: ["========= COMPUTE-SANITIZER"]

- id: gpu-kernel-crashed
  cause: gpu.kernel
  beats: [cuda-error-code, hip-error-code, gpu-library-call-failed]
  match:
    - 'unspecified launch failure'
    - 'an illegal instruction was encountered'
    - 'Launch failed \(often invalid pointer dereference\)'
  title: A GPU kernel crashed
  explain: Most likely it went out of bounds. If the same run works on other nodes, the GPU may be faulty.
  fixes:
    - Rerun a small case under `compute-sanitizer`, or with `CUDA_LAUNCH_BLOCKING=1`, to find the kernel.
    - If it strikes at random on one node, ask staff to look for Xid errors there.
  docs: *sanitizer
  examples:
    fires: ["RuntimeError: CUDA error: an illegal instruction was encountered", "cudaStreamSynchronize failed: unspecified launch failure"]
    quiet: ["kernel launch complete"]

- id: rocm-memory-access-fault
  cause: gpu.kernel
  beats: [hip-error-code]
  match:
    - 'Memory access fault by GPU'
    - 'amdgpu.{0,40}\[(?:gfxhub|mmhub)\d?\] (?:no-retry |retry )?page fault'
    - 'Segmentation fault from GPU at|unexpected page fault from GPU'
    - 'The agent attempted to access memory beyond the largest legal address'
  title: A GPU kernel used an address that is not mapped
  explain: Most likely it went out of bounds, or was handed a pointer to host memory.
  fixes:
    - On AMD GPUs, rerun with `AMD_SERIALIZE_KERNEL=3 AMD_LOG_LEVEL=3`, or under `rocgdb`, to find the kernel.
    - If the code relies on unified memory, set `HSA_XNACK=1`.
  docs:
    - {title: "HIP: debugging", url: "https://rocm.docs.amd.com/projects/HIP/en/latest/how-to/debugging.html"}
  examples:
    fires: ["Memory access fault by GPU node-4 (Agent handle: 0x1c2f0) on address 0x7f00. Reason: Page not present or supervisor privilege."]
    quiet: ["GPU node-4: gfx90a"]

- id: offload-data-not-mapped
  cause: gpu.kernel
  match:
    - 'data in (?:PRESENT|use_device) clause was not found on device'
    - 'variable in data clause (?:is|was already) partially present'
    - 'find_in_present_table failed|Host region .{0,60}overlaps present region'
    - 'explicit extension not allowed: host address specified'
    - 'device mapping required by .present. (?:map type|motion) modifier does not exist'
    - 'libgomp: (?:Trying to map into device|present clause:)'
  title: An offloaded region uses data that is not, or only partly, on the GPU
  explain: The array was never copied there, or an earlier data clause mapped another range of it.
  fixes:
    - Map the whole array before the region, and unmap it before it is freed or resized.
    - Trace the copies with `NV_ACC_NOTIFY=2` (NVIDIA), `CRAY_ACC_DEBUG=2` (Cray) or `LIBOMPTARGET_INFO=-1` (LLVM).
  docs:
    - {title: "NVIDIA: OpenACC guide", url: "https://docs.nvidia.com/hpc-sdk/compilers/openacc-gs/index.html"}
  examples:
    fires: ["FATAL ERROR: data in PRESENT clause was not found on device 1: name=rho host:0x7ffc10"]
    quiet: ["Generating present(rho(:))"]

- id: triton-shared-memory-exceeded
  cause: gpu.kernel
  match: 'out of resource: shared memory, Required: (?P<need>\d+), Hardware limit: (?P<limit>\d+)'
  title: A kernel needs {{ hit.groups.need }} bytes of on-chip memory, and this GPU has {{ hit.groups.limit }}
  explain: Its block sizes were most likely tuned for another GPU. This has nothing to do with `/dev/shm` or the batch size.
  fixes:
    - Lower the kernel's block sizes or `num_stages`, or turn the Triton kernel off.
    - Or ask for a GPU with more, such as an A100 or H100.
  docs:
    - {title: "CUDA: compute capabilities", url: "https://docs.nvidia.com/cuda/cuda-programming-guide/05-appendices/compute-capabilities.html"}
  examples:
    fires: ["triton.runtime.errors.OutOfResources: out of resource: shared memory, Required: 131072, Hardware limit: 101376."]
    quiet: ["ptxas info : Used 32 registers, 4096 bytes smem"]

- id: gpu-library-call-failed
  cause: gpu.kernel
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  match:
    - '(?P<library>CUBLAS|CUDNN|CUSOLVER|CUSPARSE|HIPBLAS)_STATUS_(?:EXECUTION_FAILED|INTERNAL_ERROR|MAPPING_ERROR|INVALID_VALUE|BAD_PARAM|NOT_SUPPORTED)'
    - '(?P<library>CUFFT)_(?:EXEC_FAILED|INTERNAL_ERROR|INVALID_SIZE)'
    - '(?P<library>miopen)Status(?:InternalError|UnknownError)'
    - 'the function failed to launch on the GPU'
  unless: ['Warning:']
  title: A call into a GPU maths library failed
  explain: The status alone does not say why. The usual reasons are an earlier kernel's fault, wrong shapes, a full GPU, or mixed library versions.
  fixes:
    - Rerun with `CUDA_LAUNCH_BLOCKING=1` and a smaller batch, or once on the CPU, to get a clearer error.
    - Unload CUDA modules when pip or conda supplies the libraries.
  docs: *torch
  examples:
    fires: ["RuntimeError: cuDNN error: CUDNN_STATUS_EXECUTION_FAILED"]
    quiet: ["CUDNN_STATUS_SUCCESS"]

- id: miopen-cache-unusable
  cause: storage.fault
  confidence: likely
  blames: nothing
  match: 'MIOpen.{0,160}(?:database is locked|disk I/O error|Cannot open database file|attempt to write a readonly database)'
  title: MIOpen cannot use its kernel cache
  explain: The cache is a database in your home directory. Most likely many ranks share it on a file system whose locks do not suit it.
  fixes:
    - Put it on the node with `export MIOPEN_USER_DB_PATH=/tmp/$USER-miopen-$SLURM_JOB_ID`, and create that directory on each node.
    - Set `MIOPEN_CUSTOM_CACHE_DIR` to the same path.
  docs:
    - {title: "ROCm: documentation", url: "https://rocm.docs.amd.com/en/latest/index.html"}
  examples:
    fires: ["MIOpen Error: sqlite_db.cpp:220: Internal error while accessing SQLite database: database is locked"]
    quiet: ["MIOpen version 3.1"]

- id: gpu-kernel-general
  cause: gpu.kernel
  role: wrapper
  beats: [cxx-uncaught-exception]
  confidence: likely
  doubt: '!common.trouble && !(hit.line contains "_ERROR_")'
  match:
    - '\b(?:CUDA|HIP|GPU) kernel (?:launch |execution )?(?:failed|failure|crashed)'
    - '(?:failed to|error) launch(?:ing)? (?:the )?(?:(?:CUDA|HIP|GPU) )kernel|Error launching kernel|Kernel launch failed'
    - 'failure of target construct while offloading is mandatory'
    - 'A GPU-function failed to execute'
    - 'KernelException: exception thrown during kernel execution|(?:UR_RESULT|ZE_RESULT|PI)_ERROR_DEVICE_LOST'
    - '(?:Native API|level_zero backend|opencl backend) failed.*(?:Unknown PI error|UR_RESULT_ERROR_UNKNOWN)'
    - '(?:PI|UR_RESULT)_ERROR_OUT_OF_RESOURCES|clEnqueue\w+ failed: (?:CL_)?OUT_OF_RESOURCES'
  title: Work on the GPU failed
  explain: The line does not say why. A more exact CUDA or HIP error is usually just above it.
  fixes:
    - Find the first error in the output.
    - Rerun a small case under `compute-sanitizer` (NVIDIA) or `rocgdb` (AMD).
  docs: *sanitizer
  examples:
    fires:
      - "omptarget fatal error 1: failure of target construct while offloading is mandatory"
      - "terminate called after throwing an instance of 'sycl::exception'\n  what():  kernel ended with UR_RESULT_ERROR_DEVICE_LOST"
    quiet: ["CUDA kernel launch with 196 blocks of 256 threads"]
