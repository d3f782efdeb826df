# Errors of the CUDA runtime. The words are the driver's name, the text, and the number used before CUDA 10.1.
- code: 1
  name: cudaErrorInvalidValue
  words: [CUDA_ERROR_INVALID_VALUE, invalid argument]
  meaning: a call was given a bad size, pointer or launch setting
  cause: gpu.kernel
  fix: &blocking Rerun with `CUDA_LAUNCH_BLOCKING=1`, so that the error is reported at the call that caused it.
- code: 2
  name: cudaErrorMemoryAllocation
  words: [CUDA_ERROR_OUT_OF_MEMORY, out of memory]
  meaning: the GPU ran out of memory
  cause: gpu.oom
  fix: &smaller Use a smaller batch or problem, spread it over more GPUs, or ask for a GPU with more memory.
- code: 3
  name: cudaErrorInitializationError
  words: [CUDA_ERROR_NOT_INITIALIZED, initialization error]
  meaning: CUDA could not start in this process
  cause: gpu.not-visible
  fix: Check that `nvidia-smi` works in the job, and do not fork after CUDA has started (in Python, use the `spawn` method).
- code: 9
  name: cudaErrorInvalidConfiguration
  words: [invalid configuration argument]
  meaning: a kernel was launched with an impossible grid or block size
  cause: gpu.kernel
  fix: &block 'Check the launch: no size may be zero, and a block holds at most 1,024 threads, or fewer if they use many registers.'
- code: 13
  name: cudaErrorInvalidSymbol
  words: [invalid device symbol]
  meaning: a device variable is missing, most likely because the build is for another GPU
  cause: gpu.arch
  fix: &rebuild Rebuild for this GPU, whose generation `nvidia-smi --query-gpu=compute_cap --format=csv` shows.
- code: 34
  name: cudaErrorStubLibrary
  words: [CUDA_ERROR_STUB_LIBRARY]
  meaning: a stub was loaded in place of the driver
  cause: gpu.driver
  fix: Take every `stubs` directory out of `LD_LIBRARY_PATH`.
- code: 35
  name: cudaErrorInsufficientDriver
  meaning: the driver is missing or older than the program needs
  cause: gpu.driver
  fix: &older Use a build for a CUDA version no newer than the one that `nvidia-smi` shows on the compute node.
- code: 36
  name: cudaErrorCallRequiresNewerDriver
  words: [API call is not supported in the installed CUDA driver]
  meaning: the call needs a newer driver
  cause: gpu.driver
  fix: *older
- code: 46
  name: cudaErrorDevicesUnavailable
  words: [CUDA_ERROR_DEVICE_UNAVAILABLE]
  meaning: the GPU is held by another process
  cause: gpu.not-visible
  fix: Give each process its own GPU, as with `srun --gpus-per-task=1`.
- code: 98
  name: cudaErrorInvalidDeviceFunction
  words: [invalid device function]
  meaning: a kernel was not built for this GPU
  cause: gpu.arch
  fix: *rebuild
- code: 100
  name: cudaErrorNoDevice
  words: [CUDA_ERROR_NO_DEVICE, "38"]
  meaning: no GPU is visible
  cause: gpu.not-visible
  fix: &request Run inside a job that asks for a GPU, as with `--gres=gpu:1`, and check there with `nvidia-smi`.
- code: 101
  name: cudaErrorInvalidDevice
  words: [CUDA_ERROR_INVALID_DEVICE, invalid device ordinal]
  meaning: the program chose a GPU that it cannot see
  cause: gpu.not-visible
  fix: Number GPUs from 0 within the job, and start no more processes on a node than it has GPUs.
- code: 200
  name: cudaErrorInvalidKernelImage
  words: [CUDA_ERROR_INVALID_IMAGE, device kernel image is invalid]
  meaning: the compiled kernels do not suit this GPU, or its driver
  cause: gpu.arch
  fix: Use a build made for this GPU's generation. If it is one already, try a build for the CUDA version that `nvidia-smi` shows.
- code: 201
  name: cudaErrorDeviceUninitialized
  words: [CUDA_ERROR_INVALID_CONTEXT, invalid device context]
  meaning: a thread used the GPU without a valid context
  cause: gpu.kernel
  fix: Select the device in every thread and process before its first GPU call.
- code: 209
  name: cudaErrorNoKernelImageForDevice
  words: [CUDA_ERROR_NO_BINARY_FOR_GPU, "48"]
  meaning: the program holds no code for this GPU
  cause: gpu.arch
  fix: *rebuild
- code: 214
  name: cudaErrorECCUncorrectable
  words: [CUDA_ERROR_ECC_UNCORRECTABLE]
  meaning: the GPU's memory is faulty
  cause: gpu.hardware
  fix: &staff Give staff the node's name and the job id, and resubmit with `--exclude=NODE`.
- code: 217
  name: cudaErrorPeerAccessUnsupported
  words: [CUDA_ERROR_PEER_ACCESS_UNSUPPORTED, peer access is not supported between these two devices]
  meaning: two GPUs cannot reach each other's memory
  cause: gpu.collective
  fix: Let every task see all of the job's GPUs (`--gpu-bind=none`), or try `NCCL_P2P_DISABLE=1`.
- code: 218
  name: cudaErrorInvalidPtx
  words: [CUDA_ERROR_INVALID_PTX, a PTX JIT compilation failed]
  meaning: the driver could not compile the kernels for this GPU
  cause: gpu.arch
  fix: *rebuild
- code: 220
  name: cudaErrorNvlinkUncorrectable
  words: [CUDA_ERROR_NVLINK_UNCORRECTABLE]
  meaning: a link between GPUs failed
  cause: gpu.hardware
  fix: *staff
- code: 221
  name: cudaErrorJitCompilerNotFound
  words: [CUDA_ERROR_JIT_COMPILER_NOT_FOUND, PTX JIT compiler library not found]
  meaning: the driver's compiler library is missing
  cause: gpu.driver
  fix: In a container, start with `--nv`. Otherwise tell staff the node's name.
- code: 222
  name: cudaErrorUnsupportedPtxVersion
  words: [CUDA_ERROR_UNSUPPORTED_PTX_VERSION]
  meaning: the kernels come from a toolkit newer than the driver
  cause: gpu.driver
  fix: *older
- code: 226
  name: cudaErrorContained
  words: [CUDA_ERROR_CONTAINED]
  meaning: the GPU contained a hardware error or a bad access over NVLink
  cause: gpu.hardware
  fix: *staff
- code: 300
  name: cudaErrorInvalidSource
  words: [CUDA_ERROR_INVALID_SOURCE]
  meaning: the kernels do not suit this GPU
  cause: gpu.arch
  fix: *rebuild
- code: 304
  name: cudaErrorOperatingSystem
  words: [CUDA_ERROR_OPERATING_SYSTEM, OS call failed or operation not supported on this OS]
  meaning: the system refused one of the driver's calls
  cause: gpu.not-visible
  fix: Check that `nvidia-smi` works in the same job or container, and that `ulimit -v` is unlimited.
- code: 400
  name: cudaErrorInvalidResourceHandle
  words: [CUDA_ERROR_INVALID_HANDLE, invalid resource handle]
  meaning: a stream or event was used on the wrong GPU or after its end
  cause: gpu.kernel
  fix: *blocking
- code: 500
  name: cudaErrorSymbolNotFound
  words: [CUDA_ERROR_NOT_FOUND, named symbol not found]
  meaning: a kernel or symbol is missing, most likely because the build is for another GPU
  cause: gpu.arch
  fix: *rebuild
- code: 700
  name: cudaErrorIllegalAddress
  words: [CUDA_ERROR_ILLEGAL_ADDRESS, "77"]
  meaning: a kernel made an invalid memory access
  cause: gpu.kernel
  fix: &sanitize Run a small case under `compute-sanitizer` to find the kernel and the line.
- code: 701
  name: cudaErrorLaunchOutOfResources
  words: [CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, too many resources requested for launch]
  meaning: a block needs more registers than the GPU has
  cause: gpu.kernel
  fix: *block
- code: 702
  name: cudaErrorLaunchTimeout
  words: [CUDA_ERROR_LAUNCH_TIMEOUT, the launch timed out and was terminated]
  meaning: a kernel ran for longer than the GPU's watchdog allows
  cause: gpu.kernel
  fix: Use a GPU that drives no display, or split the work into shorter kernels.
- code: 710
  name: cudaErrorAssert
  words: [CUDA_ERROR_ASSERT, "59"]
  meaning: a check inside a kernel failed
  cause: gpu.kernel
  fix: *blocking
- code: 711
  name: cudaErrorTooManyPeers
  words: [CUDA_ERROR_TOO_MANY_PEERS, peer mapping resources exhausted]
  meaning: too many GPUs are mapped to each other
  cause: gpu.collective
  fix: Use at most eight GPUs in one process, or try `NCCL_P2P_DISABLE=1`.
- code: 714
  name: cudaErrorHardwareStackError
  words: [CUDA_ERROR_HARDWARE_STACK_ERROR, hardware stack error]
  meaning: a kernel overran or damaged its stack
  cause: gpu.kernel
  fix: *sanitize
- code: 715
  name: cudaErrorIllegalInstruction
  words: [CUDA_ERROR_ILLEGAL_INSTRUCTION]
  meaning: a kernel met an illegal instruction
  cause: gpu.kernel
  fix: *sanitize
- code: 716
  name: cudaErrorMisalignedAddress
  words: [CUDA_ERROR_MISALIGNED_ADDRESS, misaligned address]
  meaning: a kernel used a misaligned address
  cause: gpu.kernel
  fix: *sanitize
- code: 717
  name: cudaErrorInvalidAddressSpace
  words: [CUDA_ERROR_INVALID_ADDRESS_SPACE, operation not supported on global/shared address space]
  meaning: a kernel used the wrong kind of memory
  cause: gpu.kernel
  fix: *sanitize
- code: 718
  name: cudaErrorInvalidPc
  words: [CUDA_ERROR_INVALID_PC, invalid program counter]
  meaning: a kernel jumped to a bad address
  cause: gpu.kernel
  fix: *sanitize
- code: 719
  name: cudaErrorLaunchFailure
  words: [CUDA_ERROR_LAUNCH_FAILED, unspecified launch failure]
  meaning: a kernel crashed
  cause: gpu.kernel
  fix: *sanitize
- code: 720
  name: cudaErrorCooperativeLaunchTooLarge
  words: [CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, too many blocks in cooperative launch]
  meaning: a cooperative launch has more blocks than fit at once
  cause: gpu.kernel
  fix: Launch fewer blocks, as `cudaOccupancyMaxActiveBlocksPerMultiprocessor` allows.
- code: 801
  name: cudaErrorNotSupported
  words: [CUDA_ERROR_NOT_SUPPORTED, operation not supported]
  meaning: this driver or GPU set-up lacks a feature that the program uses
  cause: gpu.driver
  fix: Try a whole GPU in place of a virtual or MIG one, and a build for the CUDA version that `nvidia-smi` shows.
- code: 802
  name: cudaErrorSystemNotReady
  words: [CUDA_ERROR_SYSTEM_NOT_READY]
  meaning: the node's NVLink fabric is not up
  cause: gpu.driver
  fix: *staff
- code: 803
  name: cudaErrorSystemDriverMismatch
  words: [CUDA_ERROR_SYSTEM_DRIVER_MISMATCH]
  meaning: the driver's library does not match its kernel module
  cause: gpu.driver
  fix: Take `compat` directories out of `LD_LIBRARY_PATH`. If `nvidia-smi` fails too, only staff can fix the node.
- code: 804
  name: cudaErrorCompatNotSupportedOnDevice
  words: [CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE]
  meaning: the driver is too old, and this GPU cannot use the compatibility library
  cause: gpu.driver
  fix: *older
- code: 805
  name: cudaErrorMpsConnectionFailed
  words: [CUDA_ERROR_MPS_CONNECTION_FAILED, MPS client failed to connect to the MPS control daemon or the MPS server]
  meaning: the MPS server that shares the GPU does not answer
  cause: gpu.not-visible
  fix: Set `CUDA_MPS_PIPE_DIRECTORY` to a directory of this job's own, for both the daemon and the program.
- code: 900
  name: cudaErrorStreamCaptureUnsupported
  words: [CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, operation not permitted when stream is capturing]
  meaning: a call is not allowed while a CUDA graph is recorded
  cause: gpu.kernel
  fix: Turn CUDA graphs off (in vLLM, `--enforce-eager`), or move the call out of the captured part.
- code: 901
  name: cudaErrorStreamCaptureInvalidated
  words: [CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, operation failed due to a previous error during capture]
  meaning: recording a CUDA graph failed
  cause: gpu.kernel
  fix: Turn CUDA graphs off (in vLLM, `--enforce-eager`) to see the first error.
- code: 999
  name: cudaErrorUnknown
  words: [CUDA_ERROR_UNKNOWN, unknown error, "30"]
  meaning: the driver failed without saying why, as when it is in a bad state
  cause: gpu.driver
  fix: *staff
