# Rules that use the cluster's list of modules.

- id: module-not-on-cluster
  cause: module.missing
  beats: [lmod-module-unknown, modules-module-unknown]
  let:
    printed: >-
      log.find(`(?i)module\(s\) are unknown: "?(?P<module>[^\s"]+)`, `(?i)Unable to locate a modulefile for \W?(?P<module>[\w.+/-]+)`)
    loaded: find(script.modules, !(.name contains "$") && !cluster.has_module(.name))
    name: 'printed != nil ? printed.groups.module : loaded.name'
    versions: cluster.modules_like(name)
    # The script may add directories of its own, and one module may bring others into view.
    own_path: script.has(`(?:module|ml) use|MODULEPATH`)
  when: len(cluster.modules) > 0 && name != "" && !cluster.has_module(name) && (printed != nil && len(versions) > 0 || printed == nil && !own_path)
  doubt: printed == nil && len(versions) == 0
  evidence: '[printed, printed == nil ? loaded : nil]'
  title: "{{ cluster.title }} has no module `{{ name }}`"
  explain:
    - {when: len(versions) > 0, say: "It has {{ take(reverse(versions), 8) }}. Capitals and versions must match exactly."}
  fixes:
    - {when: len(versions) > 0, say: "Write, for example, `module load {{ last(versions) }}`."}
    - Search with `module spider` or `module avail`, or ask {{ common.staff }} to install it.
  docs: [{title: "Lmod: user guide", url: "https://lmod.readthedocs.io/en/latest/010_user.html"}]
  examples:
    fires:
      - cluster: yggdrasil
        paste: 'Lmod has detected the following error: The following module(s) are unknown: "gromacs/2021"'
        says: module load GROMACS/2024.4
      - {cluster: yggdrasil, paste: "#!/bin/bash\nmodule load Pyhton/3.11", says: Python/3.12.3}
    quiet:
      - {cluster: yggdrasil, paste: "#!/bin/bash\nmodule load Python/3.11 foss"}
      - "#!/bin/bash\nmodule load Pyhton/3.11"
