# Apptainer and Singularity share their wordings.
- id: apptainer-bind-missing
  cause: container.runtime
  match:
    - 'mount source (?P<path>\S+) doesn.t exist'
    - 'destination (?P<path>\S+) doesn.t exist in container'
    - 'unable to add (?P<path>\S+) to mount list'
  unless: 'WARNING: (?:skipping|Bind|By using)'
  title: '{{ hit.groups.path }} cannot be bound into the container'
  explain: The source must exist on this node. With `--writable`, the destination must also exist in the image.
  fixes:
    - Correct or create the path. It may come from `--bind`, `APPTAINER_BIND` or `SINGULARITY_BIND`.
    - For a writable sandbox, make the directory inside it first with `mkdir -p SANDBOX/PATH`.
  docs: &binds
    - {title: "Apptainer: bind paths", url: "https://apptainer.org/docs/user/main/bind_paths_and_mounts.html"}
  examples:
    fires: ["FATAL: container creation failed: mount /data->/data error: while mounting /data: mount source /data doesn't exist"]
    quiet: ['INFO: underlay of /etc/localtime required more than 50 (78) bind mounts']

- id: apptainer-mount-refused
  cause: container.runtime
  confidence: likely
  beats: [permission-denied]
  match: 'container creation failed: .*mount.*(?:permission denied|operation not permitted|invalid argument|no such (?:file|device))'
  title: The container's image or one of its directories could not be mounted
  explain: The last path in the message is the one at fault. Some network file systems refuse such mounts.
  fixes:
    - Check that you can read that path on this node, and try with `--no-home` and no `--bind`.
    - Try a copy of the image on a local disk. If that fails too, send the staff the message and the node's name.
  docs: *binds
  examples:
    fires: ['FATAL: container creation failed: mount /proj->/proj error: while mounting /proj: permission denied']
    quiet: ['VERBOSE: Default mount: /tmp:/tmp']

- id: apptainer-image-damaged
  cause: container.runtime
  match:
    - 'Something went wrong trying to read the squashfs image'
    - 'image format not recognized|Unknown image format/type'
    - 'bad superblock for squashfs|SIF image .* is corrupted|not a valid squashfs image'
    - 'doesn.t look like a squashfs image'
  title: The container image cannot be read
  explain: Most likely its download or copy was cut short, or two jobs wrote it at once.
  fixes:
    - Check your quota, delete that image file (in the workflow's cache, if it has one), and pull it again.
    - Test it with `apptainer exec IMAGE true` before submitting.
  docs: &start
    - {title: "Apptainer: quick start", url: "https://apptainer.org/docs/user/main/quick_start.html"}
  examples:
    fires: ['FATAL: could not open image /home/ann/a.sif: image format not recognized']
    quiet: ['INFO: Creating SIF file...']

- id: apptainer-image-missing
  cause: container.runtime
  match:
    - 'could not open image (?P<path>[^\s:]+): failed to retrieve path'
    - 'Image path (?P<path>\S+) doesn.t exist'
  title: The container image {{ hit.groups.path }} cannot be opened
  fixes:
    - Give its full path, on a file system that compute nodes share. For a registry's image, begin with `docker://`.
    - If that is not your image's name, check the command. Options come before the image, and an empty variable shifts the rest.
  docs: *start
  examples:
    fires: ['FATAL: could not open image /home/ann/a.sif: failed to retrieve path for /home/ann/a.sif: lstat /home/ann/a.sif: no such file or directory']
    quiet: ['INFO: Using cached SIF image']

- id: apptainer-needs-privilege
  cause: container.runtime
  match:
    - 'You must be the root user.*(?:--remote|--fakeroot|build)'
    - 'could not use fakeroot|no (?:valid )?mapping entry found in /etc/sub[ug]id'
    - 'requires root or some kind of fake root|Cannot start any kind of fake root'
    - '--remote, --fakeroot, or the proot command are required'
  title: You lack the rights to build or run this container as root here
  fixes:
    - Build on your own computer or in CI, and copy the `.sif` file over. `apptainer pull docker://IMAGE` needs no rights.
    - Or ask the staff where `--fakeroot` is enabled.
  docs: &fakeroot
    - {title: "Apptainer: fakeroot", url: "https://apptainer.org/docs/user/main/fakeroot.html"}
  examples:
    fires: ['FATAL: could not use fakeroot: no mapping entry found in /etc/subuid for ann']
    quiet: ['INFO: User not listed in /etc/subuid, trying root-mapped namespace']

- id: apptainer-no-namespaces
  cause: container.runtime
  match:
    - 'Failed to create (?:user|mount) namespace|user namespaces? (?:is |are )?(?:disabled|not enabled|not supported by your system)'
    - 'Could not write info to setgroups|No setuid installation found|starter-suid doesn.t have setuid'
    - 'Failed to set effective UID to 0|Could not escalate (?:effective )?(?:user )?privileges'
    - 'failed to (?:find|attach) loop device|no loop devices available'
    - 'Failed to create (?:container process|\w+ namespace)|Creating new namespace failed|unshare(?: failed)?: (?:unshare failed: )?No space left'
    - 'Failed to set loop flags|cannot clone: (?:No space left|Operation not permitted|Invalid argument)'
  unless: '(?-i:\b(?:INFO|DEBUG)\b)'
  title: This node does not give the container runtime what it needs to start
  explain: User namespaces, setuid or loop devices are turned off or used up. The same happens inside another container.
  fixes:
    - Use the site's own Apptainer or Singularity, not one from conda; `which apptainer singularity` shows which runs.
    - If that fails too, send the staff the message and the node's name.
  docs: *fakeroot
  examples:
    fires: ['ERROR : Failed to create user namespace: user namespace disabled']
    quiet: ['VERBOSE: Create user namespace']

- id: apptainer-overlay-busy
  cause: container.runtime
  match:
    - 'for (?:writing|reading), currently in use (?:for writing )?by another process'
    - 'no SIF writable overlay partition found'
  title: The container's writable overlay is in use or missing
  explain: An overlay can have one writer or many readers, but not both.
  fixes:
    - In jobs, mount it read-only with `--overlay FILE:ro`, and end any session that still writes to it.
    - For changes that need not last, use `--writable-tmpfs`.
  docs:
    - {title: "Apptainer: overlays", url: "https://apptainer.org/docs/user/main/persistent_overlays.html"}
  examples:
    fires: ["FATAL: while loading overlay images: can't open /home/ann/o.img for writing, currently in use by another process"]
    quiet: ['apptainer overlay create --size 1024 o.img']

- id: apptainer-build-step-failed
  cause: container.runtime
  role: wrapper
  beats: [apptainer-pull-failed, container-failed]
  match: 'While performing build: while running (?:engine|%?\w+ section)|failed to execute %post proc'
  title: A command in the container's definition file failed
  fixes:
    - Read the lines just above this one; they are from the failing command.
    - Build with `--sandbox` up to that step, and try it by hand in `apptainer shell --fakeroot --writable`.
  docs:
    - {title: "Apptainer: definition files", url: "https://apptainer.org/docs/user/main/definition_files.html"}
  examples:
    fires: ['FATAL: While performing build: while running engine: exit status 100']
    quiet: ['INFO: Running post scriptlet']

- id: apptainer-pull-failed
  cause: container.runtime
  role: wrapper
  beats: [container-failed]
  match:
    - 'While making image from oci registry|While pulling (?:\w+ )?image|Unable to handle \S+ uri'
    - 'Failed to pull (?:singularity|apptainer) image'
    - 'conveyor failed to get|packer failed to pack|while creating squashfs'
  title: The container image could not be pulled or converted
  explain: The end of the message has the reason. Converting needs internet, memory, and several times the image's size on disk.
  fixes:
    - Point `APPTAINER_CACHEDIR` and `APPTAINER_TMPDIR` (or their `SINGULARITY_` equivalents) at directories with room.
    - Pull it once by hand with `apptainer pull`, and give jobs the `.sif` file.
  docs:
    - {title: "Apptainer: cache and temporary directories", url: "https://apptainer.org/docs/user/main/build_env.html"}
  examples:
    fires: ['FATAL: While making image from oci registry: error fetching image to cache: unexpected EOF']
    quiet: ['INFO: Converting OCI blobs to SIF format']

- id: apptainer-rootless-noise
  hide: 'warn rootless\{|warn xattr\{|ignoring \(usually\) harmless EPERM|DEPRECATED USAGE: .*SINGULARITY|fuse2fs not found, will not|gocryptfs not found, will not|squashfuse not found, will not'
  examples:
    fires: ['warn rootless{usr/bin/ping} ignoring (usually) harmless EPERM on setxattr "security.capability"']
    quiet: ['FATAL: container creation failed']

- id: apptainer-fatal
  cause: container.runtime
  role: symptom
  confidence: likely
  needs: nothing
  match: '(?-i:^(?:FATAL|ERROR ): \w)'
  when: log.has(`(?i)\b(?:apptainer|singularity)\b`) || question.has(`(?i)\b(?:apptainer|singularity)\b`)
  evidence: hit
  title: Most likely the container runtime gave up, before your program ran
  fixes:
    - Run it again as `apptainer --debug ...`, and read the lines before this one.
    - Try the image alone with `apptainer exec IMAGE true`. If that fails too, pull it again or tell staff.
  docs: *start
  examples:
    fires: ["$ apptainer run tool\nFATAL:   failed to open /etc/localtime for inspection"]
    quiet: ["$ apptainer run tool\nINFO:    Using cached image"]
