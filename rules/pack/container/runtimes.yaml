- id: registry-image-refused
  cause: container.runtime
  match:
    - 'manifest unknown|MANIFEST_UNKNOWN|manifest for \S+ not found'
    - 'requested access to the resource is denied|pull access denied for'
    - 'unauthorized: (?:authentication required|incorrect username|access to the requested)|unable to retrieve auth token'
    - 'URL https://\S+/v2/\S+ returned error code: 40[134]'
    - 'did not resolve to an alias and no unqualified-search|short-name resolution enforced'
  title: The registry has no such image, or wants a login
  explain: Registries often give the same answer for a misspelt name as for a private image.
  fixes:
    - Check the name and the tag on the registry's site. Not every image has a `latest`.
    - For a private one, log in first, as with `apptainer registry login`. Enroot reads `~/.config/enroot/.credentials`.
  docs: &oci
    - {title: "Apptainer: Docker and OCI images", url: "https://apptainer.org/docs/user/main/docker_and_oci.html"}
  examples:
    fires: ['FATAL: While making image from oci registry: reading manifest 9.9 in docker.io/library/r-base: manifest unknown']
    quiet: ['Writing manifest to image destination']

- id: registry-rate-limit
  cause: container.runtime
  match: 'toomanyrequests: |reached your (?:unauthenticated )?pull rate limit'
  title: The registry's limit on pulls has been reached
  explain: Anonymous pulls are counted by address, which the whole cluster may share.
  fixes:
    - Pull once to a file, and let jobs use that.
    - Log in to the registry, or wait a few hours.
  docs: *oci
  examples:
    fires: ['toomanyrequests: You have reached your pull rate limit.']
    quiet: ['Status: Image is up to date for ubuntu:24.04']

- id: docker-no-daemon
  cause: container.runtime
  match:
    - 'Cannot connect to the Docker daemon'
    - 'permission denied while trying to connect to the Docker'
  title: Docker is not open to you on this machine
  explain: Its daemon runs as root, so clusters seldom offer it.
  fixes:
    - Run the same image with `apptainer exec docker://IMAGE COMMAND`.
    - In Nextflow, use `-profile singularity` or `apptainer` in place of `docker`.
  docs: *oci
  examples:
    fires: ['docker: Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?']
    quiet: ['Sending build context to Docker daemon 2.048kB']

- id: podman-rootless-not-set-up
  cause: container.runtime
  match:
    - 'insufficient UIDs or GIDs available in user namespace|there might not be enough IDs available'
    - 'no subuid ranges found for user|cannot find UID/GID for user'
    - 'is not supported over \w+, a mount_program|backing file system is unsupported for this graph driver'
    - 'cannot re-exec process|XDG_RUNTIME_DIR directory \S+ is not owned'
    - 'mkdir /run/user/\d+/(?:libpod|containers)|could not get runtime: |invalid internal status, try resetting the pause process'
  title: Rootless Podman is not set up for you on this node
  explain: It needs a range of user ids, a run-time directory, and storage on a local disk.
  fixes:
    - Use local storage with `podman --root /tmp/$USER/root --runroot /tmp/$USER/run`.
    - Only staff can add id ranges to `/etc/subuid`. Apptainer runs the same images without them.
  docs:
    - {title: "Podman: troubleshooting", url: "https://github.com/containers/podman/blob/main/troubleshooting.md"}
  examples:
    fires: ['Error: potentially insufficient UIDs or GIDs available in user namespace (requested 0:42 for /etc/shadow)']
    quiet: ['Storing signatures']

- id: pyxis-start-failed
  cause: container.runtime
  role: wrapper
  beats: [container-failed]
  match:
    - 'pyxis: (?:failed to (?:import|create|start)|couldn.t start container|container start (?:failed|error)|child \d+ failed)'
    - 'pyxis: --container-mounts: (?:source path|invalid)'
    - 'spank_pyxis\.so: task_init\(\) failed'
    - 'enroot-(?:mount|nsenter|unshare|switchroot|aufs2ovlfs): failed to'
  title: Pyxis and Enroot could not import or start the container
  explain: Enroot's own reason is in the lines after "printing enroot log file", if there are any.
  fixes:
    - Import once with `enroot import docker://REGISTRY#IMAGE:TAG`, and give `--container-image` the full path of the `.sqsh` file.
    - Check that every source in `--container-mounts` exists on the compute nodes.
  docs:
    - {title: "Pyxis: usage", url: "https://github.com/NVIDIA/pyxis"}
  examples:
    fires: ["slurmstepd: error: pyxis: couldn't start container"]
    quiet: ['pyxis: imported docker image: ubuntu:24.04']

- id: shifter-image-not-ready
  cause: container.runtime
  match: 'FAILED to lookup \w+ image|FAILED to setup image|FAILED to get requested image'
  title: Shifter cannot find or set up the image
  fixes:
    - Pull it with `shifterimg pull IMAGE:TAG`, and wait until `shifterimg images` shows it as READY.
    - Use exactly that name in `--image`, and check the paths in `--volume`.
  docs:
    - {title: "NERSC: using Shifter", url: "https://docs.nersc.gov/development/containers/shifter/how-to-use/"}
  examples:
    fires: ['FAILED to lookup docker image ann/sim:1']
    quiet: ['Pulling Image: docker:ann/sim:1, status: READY']

- id: container-failed
  cause: container.runtime
  role: wrapper
  confidence: likely
  match:
    - 'container creation failed|FATAL: +(?:While|could not open image|Unable to build|failed to (?:mount|create an image cache))'
    - 'FATAL: .*\b(?:container|sandbox|squashfs|squashfuse|overlay|rootfs|SIF)\b'
    - 'OCI runtime (?:create failed|error|exec failed)|Error response from daemon:|Error: (?:crun|runc): '
    - 'nvidia-container-cli: \w+ error|ch-run\[\d+\]: error'
    - '\b(?:failed to|unable to|could not) (?:start|create|pull) (?:the )?container'
    - '\bABORT ?: Retval = 255'
    - 'FATAL: .*(?:\.(?:simg|sif|img|sqsh)\b|(?:docker|library|shub|oras)://|singularity|apptainer)'
    - 'FATAL: (?:Couldn.t determine user account|Unable to get (?:library|keyserver) client|Unable to create build|No transport type|Unsupported transport)'
    - 'FATAL: (?:Image file already exists|failed to retrieve user information|Malformed library reference)'
    - '\bERROR ?: (?:Failed to mount (?:squashfs|ext3|image)|Could not open image|Failed to resolve path to \S*singularity)'
    - 'Error: (?:writing blob|initializing source|copying system image|creating container storage|committing container)'
    - 'docker: invalid reference format'
    - '\[ERROR\] URL https://\S*(?:docker|registry|nvcr)\S* returned error code'
    - 'Failed to get (?:singularity|apptainer) version'
    - '(?:squashfuse\w*|fuse2fs|fuse-overlayfs) (?:failed to mount|exited)'
    - 'fuse: device not found'
    - 'FATAL: .*(?:session directory|image to cache|image cache|loop device|bind path|mount point)'
    - 'OCI runtime (?:attempted to invoke|permission denied)'
    - 'error: pyxis: \w'
    - 'cannot set up namespace using \S*new[ug]idmap'
    - 'standard_init_linux\.go:\d+: exec user process|squashfs-mount: Failed to'
    - '(?:error|fatal)\W{1,4}(?:unable to|could not|cannot) (?:find|open) (?:the )?image \S+\.(?:sif|simg|sqsh)\b'
  unless:
    - '^Warning: failed to create container'
  title: The container could not be set up
  explain: The last part of the message is the most specific.
  fixes:
    - Try the image alone on the same node, with no mounts, as in `apptainer exec IMAGE true`.
    - If that fails too, pull it again. If only some nodes fail, tell the staff which.
  docs: *oci
  examples:
    fires: ['FATAL: container creation failed: failed to resolve session directory']
    quiet: ['INFO: Build complete: a.sif']
