- id: ssh-host-unknown
  cause: access.ssh
  match: 'ssh: Could not resolve hostname (?P<name>[^\s:]+)'
  unless: 'hostname (?:github|gitlab)\.com'
  title: SSH cannot find a host called {{ hit.groups.name }}
  explain: The name is misspelt, or is known only inside the site's network.
  fixes:
    - Give the full name, and connect to the VPN if your site needs one.
    - Reach a compute node through a login node, with `ssh -J LOGIN NODE`. For MPI, check the names in the host file.
  docs: &ssh
    - {title: "OpenSSH: client options", url: "https://man.openbsd.org/ssh_config"}
  examples:
    fires:
      - 'ssh: Could not resolve hostname logn.example.org: Name or service not known'
    quiet:
      - 'debug1: Connecting to login.example.org port 22.'

- id: ssh-host-unreachable
  cause: access.ssh
  match:
    - 'connect to host (?P<name>\S+) port \S+ (?:Connection|Operation|No route|Network is|Host is|Resource temp)'
    - 'ssh: connect to host (?P<name>\S+) port \d+: (?:Permission denied|Cannot assign|Unknown error|Undefined error)'
  unless: 'host (?:ssh\.)?(?:github|gitlab)\.com'
  title: SSH cannot reach {{ hit.groups.name }}
  explain: >-
    No SSH server answered. Most likely you are outside the allowed network, the node is down, or failed logins have got your address
    blocked.
  fixes:
    - Connect to the VPN or go through the site's gateway, and check the host name and port.
    - Look for a maintenance notice. If others can connect, give staff your public IP address.
  docs: *ssh
  examples:
    fires:
      - 'ssh: connect to host login.example.org port 22: Connection timed out'
    quiet:
      - 'debug1: Connection established.'

- id: ssh-no-common-algorithm
  cause: access.ssh
  match:
    - 'no matching (?:host key type|key exchange method|cipher|MAC) found'
    - 'Corrupted MAC on input'
    - 'send_pubkey_test: no mutual signature algorithm'
    - 'Couldn.t agree a (?:key exchange|host key) algorithm'
  title: Your SSH client and the server cannot agree on an algorithm
  explain: One of them is much older than the other, or has a faulty implementation.
  fixes:
    - Update your client, and use a key made with `ssh-keygen -t ed25519`.
    - For "Corrupted MAC" on Windows, add `-m hmac-sha2-512`. If the server is the old one, tell staff.
  docs: *ssh
  examples:
    fires:
      - 'Unable to negotiate with 192.0.2.4 port 22: no matching host key type found. Their offer: ssh-rsa'
    quiet:
      - 'debug1: kex: host key algorithm: ssh-ed25519'

- id: ssh-connection-closed
  cause: access.ssh
  confidence: likely
  match:
    - '(?:kex|ssh)_exchange_identification:'
    - 'Connection timed out during banner exchange'
    - 'Connection (?:closed|reset) by \S+ port (?:\d*22|65535)\b'
    - '(?:shell|PTY allocation|subsystem) request failed on channel'
    - '^Connection (?:closed|reset) by \d+\.\d+\.\d+\.\d+(?: port \d+)?$'
    - 'System is (?:booting up|going down)\. Unprivileged users'
  title: The server closed the connection before you were logged in
  explain: Most likely the node is overloaded or in maintenance, or has blocked your address after failed logins.
  fixes:
    - Wait some minutes, stop anything that reconnects by itself, and try another login node.
    - If it lasts, send staff the output of `ssh -v` and your public IP address.
  docs: *ssh
  examples:
    fires:
      - 'kex_exchange_identification: read: Connection reset by peer'
    quiet:
      - Connection to login.example.org closed.

- id: ssh-connection-dropped
  cause: access.ssh
  confidence: likely
  match:
    - '(?:client_loop: send disconnect|packet_write_wait|ssh_dispatch_run_fatal):'
    - 'Timeout, server \S+ not responding'
    - 'Remote side unexpectedly closed network connection'
    - 'Network error: (?:Software caused connection abort|Connection (?:timed out|refused))'
    - 'Read from remote host \S+: (?:Connection|Operation|No route)'
    - '^Write failed: Broken pipe$'
  title: The SSH connection dropped
  explain: Most likely a router closed it while it was idle, or your network changed.
  fixes:
    - Put `ServerAliveInterval 60` in `~/.ssh/config` on your own machine.
    - Run long work with `sbatch` or inside `tmux`, so that it survives.
  docs: *ssh
  examples:
    fires:
      - 'client_loop: send disconnect: Broken pipe'
    quiet:
      - 'debug1: client_loop: entering interactive session'

- id: ssh-noisy-startup
  cause: access.ssh
  match:
    - 'Received message too long \w'
    - 'protocol version mismatch -- is your shell clean'
    - 'Ensure the remote shell produces no output'
  title: Your start-up files print text, which breaks file transfers
  explain: scp, sftp and rsync take that text for part of their protocol.
  fixes:
    - In `~/.bashrc` on the cluster, put `[[ $- == *i* ]] || return` above anything that prints.
    - Check that `ssh HOST true` then prints nothing.
  docs: *ssh
  examples:
    fires:
      - 'scp: Received message too long 1466264675'
    quiet:
      - sent 41 bytes  received 12 bytes

- id: ssh-tunnel-failed
  cause: access.portal
  confidence: likely
  match:
    - 'channel \d+: open failed: (?:connect failed|administratively prohibited)'
    - 'channel_setup_fwd_listener\w*: cannot listen to port'
    - 'Could not request local forwarding'
    - '\bbind \[[\d.:]+\]:\d+: Address already in use'
  title: The SSH tunnel does not reach your server
  explain: Nothing listens at the node and port that it names, or the port on your own machine is taken.
  fixes:
    - Point it at the job's node and the port in the server's log, as in `ssh -L 8890:NODE:8888 LOGIN`.
    - Let the server listen on the node's address, as with `jupyter lab --ip=$(hostname)`.
    - For "administratively prohibited", check the node's name, then ask staff whether forwarding is allowed.
  docs: *ssh
  examples:
    fires:
      - 'channel 3: open failed: connect failed: Connection refused'
    quiet:
      - 'debug1: channel 3: new [direct-tcpip]'

- id: ssh-failed
  cause: access.ssh
  role: wrapper
  confidence: likely
  doubt: '!common.trouble'
  match:
    - '\bssh\b.{0,30}(?:authentication|login|connection) (?:failed|refused|timed out)'
    - '(?:failed|unable) to (?:connect|log ?in|authenticate) (?:\S+ ){0,3}(?:via|over|with|using) ssh'
    - 'Error reading SSH protocol banner'
    - 'ssh: handshake failed'
    - 'Connection to \S+ closed by remote host'
    - 'Received disconnect from \S+ port \d+: ?2:'
    - '(?:paramiko|asyncssh)\.[\w.]*(?:Exception|Error|Denied|ConnectionLost|NotVerifiable)\b'
    - '\b(?:JSchException|SSHException|NoValidConnectionsError)\b'
    - 'Net::SSH::\w*(?:Failed|Timeout|Disconnect|Exception|Mismatch)'
    - '\bscp: Connection closed|^lost connection$'
    - 'rsync: connection unexpectedly closed \(0 bytes'
    - 'mux_client_\w+: .*(?:failed|refused)'
    - 'No auth methods could be used'
    - 'keyboard-interactive authentication failed'
    - 'ssh: Could not resolve hostname'
    - 'key_load_public: invalid format'
    - 'Disconnected: No supported authentication'
    - 'Bad packet length \d'
    - 'Access denied: user \S+ is not allowed'
    - 'SSH session not active|Secsh channel \d+ open FAILED|Bad authentication type; allowed types'
    - '(?:can ?not|could not|unable to|failed to) (?:create|open|establish|start) (?:an? |the )?(?:ssh|sftp) (?:connection|session|tunnel)'
    - 'Couldn.t read packet: Connection reset|kinit: (?:Password incorrect|Preauthentication failed|Cannot (?:find|contact any) KDC)'
  title: An SSH connection failed
  explain: The message does not say whether the network or the login was at fault.
  fixes:
    - Try `ssh -v USER@HOST` in a terminal, and read its last lines.
    - Check the VPN, your user name and your key. Some tools cannot answer a two-factor prompt.
  docs: *ssh
  examples:
    fires:
      - 'paramiko.ssh_exception.SSHException: Error reading SSH protocol banner'
    quiet:
      - Use ssh to connect to the login node

- id: ssh-config-refused
  cause: access.ssh
  match: ['line \d+: Bad configuration option: ', 'terminating, \d+ bad configuration options']
  title: SSH does not understand a line of its configuration
  fixes: ["Fix or remove the line that it names. Some options, such as `UseKeychain`, exist only on macOS."]
  docs: *ssh
  examples:
    fires: ["/home/ana/.ssh/config: line 4: Bad configuration option: usekeychain"]
    quiet: ["debug1: Reading configuration data /home/ana/.ssh/config"]

- id: ssh-cannot-prompt
  cause: access.ssh
  confidence: likely
  beats: [ssh-key-refused, ssh-host-key-unknown]
  match: ['ssh_askpass: exec\(', 'read_passphrase: can.t open /dev/tty']
  title: SSH needed to ask you something, and had no terminal
  explain: It needed a password, a passphrase or your confirmation of a new host key.
  fixes: ["Connect once by hand to accept the host key, and set up a key that `ssh-agent` holds."]
  docs: *ssh
  examples:
    fires: ["ssh_askpass: exec(/usr/bin/ssh-askpass): No such file or directory"]
    quiet: ["SSH_ASKPASS=/usr/bin/ssh-askpass"]
