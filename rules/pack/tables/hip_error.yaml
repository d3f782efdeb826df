# Errors of AMD's HIP runtime. The words are older names, the text, and the HSA runtime's names.
- code: 1
  name: hipErrorInvalidValue
  words: [invalid argument]
  meaning: a call was given a bad size, pointer or launch setting
  cause: gpu.kernel
  fix: &serialise Rerun with `AMD_SERIALIZE_KERNEL=3 AMD_LOG_LEVEL=3`, so that the failing call shows.
- code: 2
  name: hipErrorOutOfMemory
  words: [hipErrorMemoryAllocation, out of memory, HSA_STATUS_ERROR_OUT_OF_RESOURCES]
  meaning: the GPU ran out of memory or queues
  cause: gpu.oom
  fix: &smaller Use a smaller batch or problem, spread it over more GPUs, or ask for a GPU with more memory.
- code: 3
  name: hipErrorNotInitialized
  words: [hipErrorInitializationError, initialization error]
  meaning: the runtime could not start
  cause: gpu.not-visible
  fix: &amd Run inside a job that asks for a GPU, and check there with `rocminfo`. A container needs `apptainer exec --rocm`.
- code: 9
  name: hipErrorInvalidConfiguration
  words: [invalid configuration argument]
  meaning: a kernel was launched with an impossible grid or block size
  cause: gpu.kernel
  fix: &block 'Check the launch: no size may be zero, and a block holds at most 1,024 threads, or fewer if they use many registers.'
- code: 35
  name: hipErrorInsufficientDriver
  meaning: the driver is older than the program needs
  cause: gpu.driver
  fix: Use a build for the ROCm version that the cluster's own module provides.
- code: 98
  name: hipErrorInvalidDeviceFunction
  words: [invalid device function]
  meaning: a kernel was not built for this GPU
  cause: gpu.arch
  fix: &offload Rebuild with `--offload-arch=` set to the `gfx` name that `rocminfo` shows on the compute node.
- code: 100
  name: hipErrorNoDevice
  meaning: no GPU is visible
  cause: gpu.not-visible
  fix: *amd
- code: 101
  name: hipErrorInvalidDevice
  words: [invalid device ordinal]
  meaning: the program chose a GPU that it cannot see
  cause: gpu.not-visible
  fix: Number GPUs from 0 within the job, and set only one of `ROCR_VISIBLE_DEVICES` and `HIP_VISIBLE_DEVICES`.
- code: 200
  name: hipErrorInvalidImage
  words: [device kernel image is invalid, HSA_STATUS_ERROR_INVALID_ISA, HSA_STATUS_ERROR_INVALID_CODE_OBJECT]
  meaning: the compiled kernels do not suit this GPU
  cause: gpu.arch
  fix: *offload
- code: 209
  name: hipErrorNoBinaryForGpu
  meaning: the program holds no code for this GPU
  cause: gpu.arch
  fix: *offload
- code: 214
  name: hipErrorECCNotCorrectable
  meaning: the GPU's memory is faulty
  cause: gpu.hardware
  fix: &staff Give staff the node's name and the job id, and resubmit with `--exclude=NODE`.
- code: 218
  name: hipErrorInvalidKernelFile
  words: [invalid kernel file]
  meaning: the compiled kernels do not suit this GPU
  cause: gpu.arch
  fix: *offload
- code: 303
  name: hipErrorSharedObjectInitFailed
  words: [shared object initialization failed]
  meaning: the kernels could not be loaded, most likely because the build is for another GPU
  cause: gpu.arch
  fix: *offload
- code: 700
  name: hipErrorIllegalAddress
  words: [HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION, HSA_STATUS_ERROR_MEMORY_FAULT]
  meaning: a kernel made an invalid memory access
  cause: gpu.kernel
  fix: *serialise
- code: 701
  name: hipErrorLaunchOutOfResources
  words: [too many resources requested for launch]
  meaning: a block needs more registers than the GPU has
  cause: gpu.kernel
  fix: *block
- code: 710
  name: hipErrorAssert
  words: [HSA_STATUS_ERROR_EXCEPTION]
  meaning: a kernel stopped on a failed check or a trap
  cause: gpu.kernel
  fix: *serialise
- code: 719
  name: hipErrorLaunchFailure
  words: [unspecified launch failure, HSA_STATUS_ERROR_ILLEGAL_INSTRUCTION]
  meaning: a kernel crashed
  cause: gpu.kernel
  fix: *serialise
