# What launchers say once a worker has died.
- id: torchrun-worker-killed
  cause: job.oom
  role: wrapper
  confidence: likely
  beats: [nccl-peer-gone, torch-store-lost, gpu-collective-general]
  match:
    - 'failed \(exitcode: -9\) local_rank'
    - 'exitcode ?: -9 \(pid'
    - 'exits with return code = -9\b'
    - 'process \d+ terminated with signal SIGKILL'
  title: A training process was killed, most likely for lack of host memory
  explain: Signal 9 usually comes from the kernel. Every process on a node loads its own copy of the model and data into the job's memory.
  fixes:
    - Confirm it with `sacct -j {{ job_id }} -o JobID,State,MaxRSS,ReqMem`, and raise `--mem`.
    - Use fewer DataLoader workers, or load the checkpoint in shards.
  docs: &errors
    - {title: "PyTorch: errors under torchrun", url: "https://pytorch.org/docs/stable/elastic/errors.html"}
  examples:
    fires: ["ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -9) local_rank: 2 (pid: 4121) of binary: /env/bin/python"]
    quiet: ["Local worker group finished (WorkerState.SUCCEEDED)."]

- id: torchrun-worker-failed
  cause: unknown.bystander
  role: symptom
  confidence: likely
  match:
    - 'errors\.ChildFailedError'
    - 'failed \(exitcode: -?\d+\) local_rank'
    - 'launch\.py.{0,400}exits with return code = -?[1-9]'
    - 'Engine core initialization failed\. See root cause above'
  title: A worker failed, and this is only the launcher's summary
  explain: The worker's own error is further up, or in another node's output.
  fixes:
    - Search the whole output for the first `Traceback` or `Error`, and paste that.
    - With torchrun, add `--tee 3 --log-dir logs` to keep each rank's output apart.
  docs: *errors
  examples:
    fires: ["torch.distributed.elastic.multiprocessing.errors.ChildFailedError:"]
    quiet: ["Process 4121 exits successfully."]

- id: torchrun-worker-raised
  cause: crash.abort
  role: symptom
  needs: nothing
  beats: [torchrun-worker-failed]
  let:
    summary: log.find(`errors\.ChildFailedError|failed \(exitcode. 1\) local_rank|Watchdog caught collective operation timeout`)
    own: >-
      find(log.all(`\b[A-Z]\w+Error: \S`), !(.line matches
      "(?i)[nr]ccl|gloo|c10d|Dist[a-z]+Error|rendezvous|store|socket|timed? ?out|connect|peer|pipe|ChildFailed|horovod|deadline|barrier|warn"))
  when: summary != nil && own != nil && own.number < summary.number
  evidence: own
  title: One rank stopped on an error of its own
  explain: The launcher's summary, and any time-outs or closed connections on other ranks, most likely only follow from it.
  fixes:
    - Read the traceback above this line, and fix that error first.
    - Try the same input with one process, where it is easier to debug.
  docs: *errors
  examples:
    fires: ["[rank1]: RuntimeError: shapes cannot be multiplied\ntorch.distributed.elastic.multiprocessing.errors.ChildFailedError:"]
    quiet: ["RuntimeError: shapes cannot be multiplied"]
