- id: ompi-srun-without-pmi
  cause: mpi.launch
  match:
    - 'appears to have been direct launched'
    - 'OMPI was not built with (?:SLURM|ALPS)'
    - 'No PMIx server was reachable, but a PMI1/2 was detected'
    - 'PMI2_Init failed to int?i?tialize'
    - 'Open MPI requires access to a local PMIx server'
    - 'PMIx_Init failed for the following reason'
  title: The launcher and this Open MPI have no PMI in common
  explain: >-
    Ranks started by `srun` find each other through PMIx or PMI-2. Either `srun` offers none by default, or this Open MPI was built
    without it.
  fixes:
    - Run `srun --mpi=list`, then use `srun --mpi=pmix`. Open MPI 4 and older may also work with `--mpi=pmi2`.
    - Or start the program with `mpirun` in the same job script.
    - If this MPI came from conda or a container, use the cluster's MPI module instead.
  docs:
    - &oslurm {title: "Open MPI: launching with Slurm", url: "https://docs.open-mpi.org/en/v5.0.5/launching-apps/slurm.html"}
  examples:
    fires:
      - |
        The application appears to have been direct launched using "srun",
        but OMPI was not built with SLURM's PMI support and therefore cannot
        execute.
    quiet:
      - 'srun --mpi=pmix ./solver'

- id: ompi-remote-daemon-not-found
  cause: mpi.launch
  beats: [shell-command-not-found, launcher-program-not-found]
  match:
    - '\b(?:orted|prted|hydra_pmi_proxy|hydra_bstrap_proxy|pmi_proxy|mpispawn): (?:command not found|not found|No such file)'
    - 'command not found: (?:orted|prted|hydra_pmi_proxy)'
    - 'not able to find the executable .(?:orted|prted)'
    - 'execve\(\): \S*(?:orted|prted|pmi_proxy): No such file'
  title: MPI's helper daemon is not found on a node
  explain: The launcher starts a daemon on each node, in a fresh shell where your MPI module is not loaded or its directory is not mounted.
  fixes:
    - Call the launcher by its full path, `$(which mpirun)`, which makes Open MPI set up the remote paths.
    - Use an MPI that is installed at the same path on every node, such as the cluster's module.
  docs:
    - &ssh {title: "Open MPI: launching with SSH", url: "https://docs.open-mpi.org/en/v5.0.5/launching-apps/ssh.html"}
  examples:
    fires:
      - |
        bash: line 1: orted: command not found
        ORTE was unable to reliably start one or more daemons.
    quiet:
      - 'orted is still running on n04'

- id: ompi-daemons-did-not-start
  cause: mpi.launch
  role: wrapper
  match:
    - 'unable to reliably start'
    - 'daemon has unexpectedly failed'
    - 'A daemon (?:\(pid \w+\) )?died unexpectedly'
    - 'process starter (?:\(lsb_launch\) )?failed to (?:spawn|start)'
    - '(?:ORTE|PRTE) does not know how to route a message'
  title: mpirun could not start its daemons on the other nodes
  explain: Your program has not run yet. The causes that Open MPI lists are generic; the real one is usually in the lines just above.
  fixes:
    - Try `mpirun hostname` in the same job, adding `--mca plm_base_verbose 10` to see the command that fails.
    - Load the cluster's MPI module in the script. A private build may lack scheduler support and fall back on SSH.
    - If `hostname` fails too, send staff the job id.
  docs:
    - &trouble {title: "Open MPI: launch troubleshooting", url: "https://docs.open-mpi.org/en/v5.0.5/launching-apps/troubleshooting.html"}
  examples:
    fires:
      - |
        ORTE was unable to reliably start one or more daemons.
        This usually is caused by:

        * not finding the required libraries and/or binaries on
          one or more nodes. Please check your PATH and LD_LIBRARY_PATH
    quiet:
      - 'Daemon [[4410,0],1] checking in as pid 8812 on host n02'

- id: ompi-daemon-lost
  cause: mpi.launch
  role: wrapper
  confidence: likely
  match:
    - 'lost communication with (?:a remote|its) daemon'
    - 'has detected that a required daemon terminated'
  title: mpirun lost its daemon on another node
  explain: >-
    At start-up this most likely means a different MPI on that node or a blocked connection. Later on, the node most likely ran out
    of memory or failed.
  fixes:
    - Try `mpirun hostname` on the same nodes.
    - If the run was under way, check `sacct -j {{ job_id }} -o State,MaxRSS,NodeList`, and give staff the node's name.
  docs:
    - *trouble
  examples:
    fires:
      - 'ORTE has lost communication with a remote daemon.'
    quiet:
      - 'Is mpirun a daemon?'

- id: ompi-no-launch-agent
  cause: mpi.launch
  match:
    - 'The value of the MCA parameter .plm_(?:rsh|ssh)_agent. was set to a path'
    - 'process starter for Open ?MPI was unable to locate'
    - 'No available launching agents were found'
    - 'plm:(?:rsh|ssh): .*unable to be used: cannot find'
    - 'process starter for Open ?MPI was unable to$'
  title: Open MPI cannot find the program that it starts daemons with
  explain: It looks for `ssh` or `srun` even for a run on one node. Containers often have neither.
  fixes:
    - For one node, set `export OMPI_MCA_plm=isolated` (Open MPI 4 and older), or add an SSH client to the image.
    - For several nodes, start from outside the container, as in `srun apptainer exec IMAGE PROGRAM`.
  docs:
    - *ssh
  examples:
    fires:
      - |
        The value of the MCA parameter "plm_rsh_agent" was set to a path
        that could not be found:
    quiet:
      - 'export OMPI_MCA_plm_rsh_agent=ssh'
