- id: cuda-driver-too-old
  cause: gpu.driver
  beats: [cuda-error-code, gpu-driver-general, gpu-none-visible, gpu-not-visible-general]
  match:
    - 'driver version is insufficient'
    - 'NVIDIA driver on your system is too old'
    - 'unsatisfied condition: cuda>='
    - 'This container was built for NVIDIA Driver Release'
    - 'requires a newer (?:NVIDIA|CUDA) driver'
  doubt: common.finished
  title: The node's NVIDIA driver is older than the program needs
  explain: The program was built with a newer CUDA than the driver supports. A node with no driver at all can give the same message.
  fixes:
    - Run `nvidia-smi` in the job. If it fails, ask for a GPU node, and start a container with `--nv`.
    - Otherwise use a module or build for a CUDA version no newer than the one it shows. Only staff can update the driver.
  docs: &compatibility
    - {title: "NVIDIA: CUDA compatibility", url: "https://docs.nvidia.com/deploy/cuda-compatibility/"}
  examples:
    fires: ["cudaGetDeviceCount failed CUDA driver version is insufficient for CUDA runtime version"]
    quiet: ["CUDA Driver Version / Runtime Version 12.4 / 12.2"]

- id: cuda-ptx-too-new
  cause: gpu.driver
  beats: [cuda-error-code]
  match:
    - 'provided PTX was compiled with an unsupported toolchain'
    - 'CUDA_ERROR_UNSUPPORTED_PTX_VERSION|cudaErrorUnsupportedPtxVersion'
    - 'Unsupported \.version [\d.]+; current version is'
  title: The kernels come from a CUDA toolkit newer than the driver
  explain: The driver has to compile them for this GPU, and cannot read code from a later toolkit.
  fixes:
    - Use a toolkit no newer than the CUDA version that `nvidia-smi` shows, as with `conda install cuda-version=12.2`.
    - Or rebuild for exactly this GPU, as with `-arch=sm_80`, so that the driver need not compile.
  docs: *compatibility
  examples:
    fires: ["openmm.OpenMMException: Error loading CUDA module: CUDA_ERROR_UNSUPPORTED_PTX_VERSION (222)"]
    quiet: ["ptxas info : Compiling entry function for 'sm_80'"]

- id: nvidia-driver-library-mismatch
  cause: gpu.driver
  beats: [cuda-error-code, gpu-driver-general, gpu-none-visible, gpu-not-visible-general]
  match:
    - 'Driver/library version mismatch'
    - 'system has unsupported display driver / cuda driver combination'
    - 'kernel version [\d.]+ does not match DSO version'
    - 'NVRM: API mismatch|NVMLError_LibRmVersionMismatch|RM has detected an NVML/RM version mismatch'
    - 'CUDA_ERROR_SYSTEM_DRIVER_MISMATCH|cudaErrorSystemDriverMismatch'
    - 'NVML: Driver/library'
  title: The NVIDIA driver's library does not match its kernel module
  explain: Most likely the driver was updated without a restart, or a container or environment brings its own copy of the library.
  fixes:
    - Run `nvidia-smi` outside any container, after `module purge`. If it fails there too, only staff can fix the node.
    - Otherwise take `compat` directories and copies of `libcuda.so` out of `LD_LIBRARY_PATH`.
  docs: *compatibility
  examples:
    fires: ["Failed to initialize NVML: Driver/library version mismatch"]
    quiet: ["NVML library version: 550.54"]

- id: cuda-forward-compatibility
  cause: gpu.driver
  beats: [cuda-error-code, gpu-none-visible, gpu-not-visible-general]
  match: 'forward compatibility was attempted on non supported HW'
  title: The CUDA library is newer than the running driver
  explain: That works on data-centre GPUs only. It comes from a container's `compat` directory, or from a driver update without a restart.
  fixes:
    - Use an image for a CUDA version no newer than `nvidia-smi` shows, or take `compat` out of `LD_LIBRARY_PATH`.
    - If `nvidia-smi` itself fails, give staff the node's name.
  docs:
    - {title: "NVIDIA: forward compatibility", url: "https://docs.nvidia.com/deploy/cuda-compatibility/forward-compatibility.html"}
  examples:
    fires: ["Error 804: forward compatibility was attempted on non supported HW"]
    quiet: ["NOTE: CUDA Forward Compatibility mode ENABLED."]

- id: cuda-stub-library
  cause: gpu.driver
  beats: [cuda-error-code, gpu-none-visible]
  match:
    - 'CUDA driver is a stub library'
    - 'You should always run with libnvidia-ml\.so that is installed with your'
  title: A stub was loaded in place of the NVIDIA driver
  explain: The toolkit's stubs are for linking only, and cannot run anything.
  fixes:
    - Take every `stubs` directory out of `LD_LIBRARY_PATH`, and run on a GPU node.
    - If `ldd PROGRAM | grep libcuda` still shows it, relink without that directory in the run path.
  docs: *compatibility
  examples:
    fires: ["CUDA error: CUDA driver is a stub library"]
    quiet: ["-L/opt/cuda/lib64/stubs -lcuda"]

- id: nvidia-fabric-manager-down
  cause: gpu.driver
  beats: [cuda-error-code, gpu-none-visible, gpu-not-visible-general]
  match:
    - '(?:cuda|error|failure).{0,80}system not yet initialized'
    - 'fabric manager NVIDIA GPU driver interface version .{0,20} don.t match'
  title: The node's NVLink fabric is not up
  explain: Most likely its Fabric Manager service has stopped, or does not match the driver. Your program is not at fault.
  fixes:
    - Only staff can fix this. Give them the node's name.
    - Meanwhile, resubmit with `--exclude=NODE`.
  docs:
    - {title: "NVIDIA: Fabric Manager", url: "https://docs.nvidia.com/datacenter/tesla/fabric-manager-user-guide/index.html"}
  examples:
    fires: ["RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 802: system not yet initialized"]
    quiet: ["Started NVIDIA fabric manager service."]

- id: torch-toolkit-mismatch
  cause: gpu.driver
  beats: [gpu-driver-general]
  match:
    - 'The detected CUDA version \((?P<found>[\d.]+)\) mismatches the version that was used to compile'
    - 'Installed CUDA version (?P<found>[\d.]+) does not match the version torch was compiled with'
    - 'Cuda extensions are being compiled with a version of Cuda that does not match'
    - 'PyTorch and torch\w+ were compiled with different CUDA'
  unless: ['APIs are compatible']
  title:
    - {when: hit.groups.found != "", say: "CUDA {{ hit.groups.found }} is not the version that PyTorch was built with"}
    - PyTorch and its extension use different CUDA versions
  explain: An extension must be built with the same CUDA release as PyTorch itself.
  fixes:
    - See which with `python -c 'import torch; print(torch.version.cuda)'`, load that CUDA module, and reinstall the extension.
    - Or install the PyTorch build for the CUDA version that you have.
  docs: &torch
    - {title: "PyTorch: installing", url: "https://pytorch.org/get-started/locally/"}
  examples:
    fires: ["RuntimeError: The detected CUDA version (11.8) mismatches the version that was used to compile PyTorch (12.1)."]
    quiet: ["Installed CUDA version 12.2 does not match the version torch was compiled with 12.1 but since the APIs are compatible, accepting"]

- id: cudnn-version-mismatch
  cause: gpu.driver
  beats: [gpu-driver-general, gpu-library-no-memory]
  match:
    - 'Loaded runtime CuDNN library: \S+ .{0,40}but source was compiled with'
    - 'cuDNN version incompatibility'
    - 'CUDNN_STATUS_(?:SUBLIBRARY_)?VERSION_MISMATCH|CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED'
    - 'Outdated (?:cu\w+) installation found'
    - 'but JAX was built against version'
  title: The CUDA libraries found are not those that the framework was built for
  explain: Most likely a loaded module, or `LD_LIBRARY_PATH`, hides the copies that pip or conda installed.
  fixes:
    - Unload the CUDA and cuDNN modules, or try once with `env -u LD_LIBRARY_PATH python ...`.
    - If the framework brings no copy of its own, load the version that the message asks for.
  docs: &jax
    - {title: "JAX: installation and CUDA libraries", url: "https://docs.jax.dev/en/latest/installation.html", when: log.has(`(?i)\bjax`)}
    - {title: "NVIDIA: CUDA compatibility", url: "https://docs.nvidia.com/deploy/cuda-compatibility/"}
  examples:
    fires: ["E cuda_dnn.cc:447] Loaded runtime CuDNN library: 8.2.4 but source was compiled with: 8.9.1."]
    quiet: ["Loaded cuDNN version 8907"]

- id: cudnn-cannot-start
  cause: gpu.driver
  confidence: likely
  match:
    - 'CUDNN_STATUS_NOT_INITIALIZED'
    - 'DNN library (?:initialization failed|is not found)'
    - '(?:GET|FIND) was unable to find an engine to execute this computation'
    - 'RET_CHECK failure .*dnn(?:_support)? != nullptr'
    - '(?:RuntimeError|INTERNAL|DnCreate\S* failed): cuSolver (?:internal error|has not been initialized)'
  title: '{{ hit.line contains "cuSolver" ? "cuSOLVER" : "cuDNN" }} could not start'
  explain: Most likely its version does not suit the framework or the driver. A GPU that is already full gives the same error.
  fixes:
    - Unload CUDA and cuDNN modules when pip or conda supplies these libraries.
    - Check with `nvidia-smi` that memory is free, and that its CUDA version is no older than your build's.
  docs: *jax
  examples:
    fires:
      - "RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED"
      - {paste: "gpusolverDnCreate(&handle) failed: cuSolver internal error", says: cuSOLVER}
    quiet: ["cuDNN initialized"]

- id: xla-toolkit-not-found
  cause: gpu.driver
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'libdevice not found at|Can.t find libdevice directory'
    - '(?:Internal|Error).{0,60}(?:Couldn.t invoke ptxas|Failed to launch ptxas|No PTX compilation provider is available)'
  title: XLA cannot find the CUDA toolkit's compiler files
  explain: TensorFlow and JAX compile kernels as they run, for which they need `ptxas` and `libdevice`.
  fixes:
    - Load the matching CUDA module, and set `XLA_FLAGS=--xla_gpu_cuda_data_dir=$CUDA_HOME`.
    - Or install them with the framework, as in `pip install "tensorflow[and-cuda]"` or `pip install "jax[cuda12]"`.
  docs: &tensorflow
    - {title: "TensorFlow: using a GPU", url: "https://www.tensorflow.org/guide/gpu"}
  examples:
    fires: ["InternalError: libdevice not found at ./libdevice.10.bc"]
    quiet: ["Using libdevice from /opt/cuda/nvvm"]

# Reads hidden lines: they matter only to someone who expected to use the GPU.
- id: tensorflow-gpu-libraries-missing
  cause: '{{ hit.groups.library startsWith "libcuda." ? "gpu.not-visible" : "env.library-missing" }}'
  role: wrapper
  beats: [gpu-probe-found-nothing]
  let:
    hit: >-
      noise.find(`Could not load dynamic library '(?P<library>libcuda\.so[\d.]*)'`) ??
      noise.find(`Could not load dynamic library '(?P<library>libcu[\w.]+)'`) ?? noise.find(`Cannot dlopen some GPU libraries`)
  when: hit != nil && (common.asks || common.complains)
  doubt: common.failed && !question.has(`(?i)gpu|cuda`)
  evidence: hit
  title:
    - {when: hit.groups.library != "", say: "TensorFlow cannot load {{ hit.groups.library }}, so it uses no GPU"}
    - TensorFlow cannot load its CUDA libraries, so it uses no GPU
  explain: Each release needs particular CUDA and cuDNN versions. The warning is harmless if you meant to use the CPU.
  fixes:
    - Run in a job with a GPU. Start a container with `--nv`.
    - Load the CUDA and cuDNN modules for your release, or let pip bring them with `pip install "tensorflow[and-cuda]"`.
  docs: *tensorflow
  examples:
    fires: ["Why is my GPU idle?\nW dso_loader.cc:64] Could not load dynamic library 'libcudnn.so.8'; dlerror: libcudnn.so.8: cannot open shared object file"]
    quiet: ["W dso_loader.cc:64] Could not load dynamic library 'libnvinfer.so.7'; dlerror: libnvinfer.so.7: cannot open shared object file"]

- id: bitsandbytes-setup-failed
  cause: gpu.driver
  role: wrapper
  match:
    - 'CUDA Setup failed despite (?:GPU|CUDA) being available'
    - 'libbitsandbytes_cpu\.so: undefined symbol'
  title: bitsandbytes has no build for the CUDA version that it found
  explain: It needs a library for the same CUDA release as PyTorch, and that release's runtime on the library path.
  fixes:
    - Update it with `pip install -U bitsandbytes`, and check with `python -m bitsandbytes` in a GPU job.
    - Load the CUDA module that matches `torch.version.cuda`.
  docs: *torch
  examples:
    fires: ["RuntimeError: CUDA Setup failed despite GPU being available."]
    quiet: ["CUDA SETUP: Detected CUDA version 118"]

- id: gpu-driver-general
  cause: gpu.driver
  confidence: likely
  doubt: '!common.trouble'
  match:
    - '\b(?:CUDA|NVIDIA|GPU|ROCm|amdgpu) driver\b.{0,40}\b(?:too old|insufficient|outdated|incompatible|not compatible)'
    - '\b(?:insufficient|incompatible|outdated) (?:CUDA|NVIDIA|GPU|ROCm) (?:driver|runtime)'
    - '\b(?:CUDA|cuDNN|ROCm|HIP) (?:driver |runtime |library )?version mismatch'
    - 'CUDA driver initialization failed|CUDA unknown error - this may be due to'
    - '\b(?:CUDA|NVIDIA|ROCm) driver\b.{0,20}(?:does not support|is older than) .{0,30}(?:CUDA|runtime|PTX|toolkit)'
    - '(?:update|upgrade) your (?:NVIDIA |GPU |CUDA )+driver'
    - 'CUDA\.jl could not find an appropriate CUDA runtime'
  unless: ['Warning:|\bWARN|\bif\b']
  title: The GPU driver and the program's libraries do not work together
  explain: Most likely the program was built for another CUDA or ROCm version than this node supports.
  fixes:
    - Run `nvidia-smi` (or `rocm-smi`) in the job, and use a module or build for a version no newer than the node's.
    - If that command fails, or only one node is affected, give staff the node's name.
  docs: *compatibility
  examples:
    fires: ["Error: the installed NVIDIA driver is too old for this build"]
    quiet: ["The NVIDIA driver will be upgraded on Monday."]
