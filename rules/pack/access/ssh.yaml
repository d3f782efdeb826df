- id: ssh-no-job-on-node
  cause: access.ssh
  beats: [ssh-connection-closed, ssh-key-refused]
  match:
    - 'Access denied by pam_slurm_adopt'
    - 'Access denied: user .{1,60} has no active jobs'
    - 'you have no active jobs on this node'
  title: You may log in to a compute node only while you have a job on it
  explain: The node found no running job of yours.
  fixes:
    - See where your jobs run with `squeue -u $USER`, or start one with `salloc`.
    - For a shell inside a running job, use `srun --jobid={{ job_id }} --overlap --pty bash`.
  docs:
    - {title: "Slurm: pam_slurm_adopt", url: "https://slurm.schedmd.com/pam_slurm_adopt.html"}
  examples:
    fires:
      - 'Access denied: user ana (uid=4100) has no active jobs on this node.'
    quiet:
      - There are no active jobs in the queue

- id: ssh-host-key-changed
  cause: access.ssh
  beats: [ssh-host-key-unknown, ssh-key-refused]
  match:
    - 'REMOTE HOST IDENTIFICATION HAS CHANGED'
    - 'POSSIBLE DNS SPOOFING DETECTED'
    - 'Offending \w+ key in \S+'
    - 'host key for \S+ has changed'
  title: The server's key is not the one that you have saved
  explain: Most likely the node was reinstalled, but someone could also be intercepting the connection.
  fixes:
    - Compare the fingerprint with the one that your site publishes, or ask staff.
    - If it matches, remove the old key with `ssh-keygen -R HOST`, and connect again.
  docs: &ssh
    - {title: "OpenSSH: client options", url: "https://man.openbsd.org/ssh_config"}
  examples:
    fires:
      - |
        Offending ECDSA key in /home/ana/.ssh/known_hosts:4
        Host key verification failed.
    quiet:
      - 'Warning: Permanently added ''n12'' (ED25519) to the list of known hosts.'

- id: ssh-host-key-unknown
  cause: access.ssh
  match: 'Host key verification failed'
  title: SSH does not know this host's key, and could not ask you
  explain: That happens where there is no terminal, as under mpirun, in a job or in an editor.
  fixes:
    - Connect to the host once by hand, check the fingerprint, and accept it.
    - Inside a job, start remote processes with `srun`, which needs no SSH.
  docs: *ssh
  examples:
    fires:
      - Host key verification failed.
    quiet:
      - 'debug1: Host ''login'' is known and matches the ED25519 host key.'

- id: ssh-key-permissions
  cause: access.ssh
  beats: [ssh-key-refused]
  match:
    - 'UNPROTECTED PRIVATE KEY FILE'
    - 'Permissions \S+ for \S+ are too open'
    - 'Bad owner or permissions on \S+'
    - 'Authentication refused: bad ownership or modes'
  title: SSH ignores a file that other users can read or change
  explain: Keys and settings must be private to you.
  fixes:
    - Run `chmod 700 ~/.ssh` and `chmod 600` on the key or file that it names.
    - >-
      On the cluster, your home must not be writable by others either, which `chmod go-w ~` ensures. In WSL, keep keys out of `/mnt/c`.
  docs: *ssh
  examples:
    fires:
      - Permissions 0644 for '/home/ana/.ssh/id_ed25519' are too open.
    quiet:
      - '-rw------- 1 ana ana 411 id_ed25519'

- id: ssh-key-unusable
  cause: access.ssh
  beats: [ssh-key-refused]
  match:
    - 'Load key "[^"]+": (?:invalid format|error in libcrypto|incorrect passphrase)'
    - 'Identity file \S+ not accessible'
    - 'sign_and_send_pubkey: signing failed'
    - 'Unable to use key file'
    - 'Could not open a connection to your authentication agent'
  title: SSH cannot use your private key
  explain: The path is wrong, the file is a public or PuTTY key or is damaged, or the agent cannot sign with it.
  fixes:
    - Give `-i` the private key, the file without `.pub`. `ssh-keygen -y -f KEY` shows whether it is sound.
    - Convert a `.ppk` file with PuTTYgen. To start an agent, run `eval $(ssh-agent); ssh-add`.
  docs: *ssh
  examples:
    fires:
      - 'Load key "/home/ana/.ssh/id_rsa.pub": invalid format'
    quiet:
      - 'debug1: identity file /home/ana/.ssh/id_rsa type 0'

- id: ssh-too-many-keys
  cause: access.ssh
  beats: [ssh-key-refused, ssh-connection-closed]
  match: 'Too many authentication failures'
  title: SSH offered too many keys, and the server hung up
  explain: Each key in your agent counts as one attempt.
  fixes:
    - Offer only the right one, with `ssh -o IdentitiesOnly=yes -i ~/.ssh/KEY USER@HOST`.
    - If you log in by password, add `-o PubkeyAuthentication=no`.
  docs: *ssh
  examples:
    fires:
      - 'Received disconnect from 192.0.2.4 port 22:2: Too many authentication failures'
    quiet:
      - Authenticated to login using "publickey".

- id: ssh-key-refused
  cause: access.ssh
  match:
    - 'Permission denied \((?:publickey|password|gssapi|keyboard-interactive|hostbased)'
    - 'Permission denied, please try again'
    - 'Server refused our key'
    - 'No supported authentication methods available'
    - 'All configured authentication methods failed'
    - 'paramiko\.\S*AuthenticationException'
  let:
    git: log.has(`git@|Could not read from remote repository`)
  evidence: hit
  title:
    - when: git
      say: The Git server did not accept your SSH key
    - The server did not accept your key or password
  explain: Most likely the user name is wrong, or the key is not registered there or has expired.
  fixes:
    - when: git
      say: Make a key on this machine with `ssh-keygen -t ed25519` and add its `.pub` file to your account there, or clone over HTTPS.
    - when: '!git'
      say: Give your cluster user name and key, as in `ssh -i ~/.ssh/KEY USER@HOST`. Add `-v` to see which keys are offered.
    - when: '!git'
      say: Check that the public key is registered as your site requires. If it used to work, ask staff whether the account is locked.
  docs: *ssh
  examples:
    fires:
      - 'ana@login.example.org: Permission denied (publickey,gssapi-with-mic).'
    quiet:
      - 'debug1: Authentications that can continue: publickey,password'

- id: ssh-second-factor
  cause: access.ssh
  confidence: likely
  beats: [ssh-key-refused]
  match:
    - '(?:Invalid|Incorrect|Wrong) (?:verification code|passcode|one-time password|OTP\b)'
    - 'Login (?:request denied|timed out)\.'
    - 'not enrolled in Duo|Please enroll at https'
    - '(?:Verification code|Passcode|One-time password\S*|OTP): .{0,40}Verification code:'
  title: The second factor was not accepted
  explain: Codes work once, for about half a minute, and depend on your phone's clock.
  fixes:
    - Wait for a fresh code, and set the phone's time to automatic.
    - If you have a new phone, or never enrolled, ask staff to reset the token. Repeated tries may lock the account.
  docs: *ssh
  examples:
    fires:
      - Incorrect passcode. Please try again.
    quiet:
      - Success. Logging you in...

- id: ssh-account-closed
  cause: access.ssh
  beats: [ssh-key-refused, ssh-connection-closed]
  match:
    - 'Your account has expired; please contact'
    - 'This account is currently not available'
    - '(?:account is|Account) (?:temporarily )?locked due to \d+ failed logins'
    - 'Password change required but no TTY available'
    - 'Certificate invalid: expired'
  title: Your account, password or certificate has expired or is locked
  explain: The server knows you, but will not let you in until that is fixed.
  fixes:
    - Renew an expired password or SSH certificate in the way that your site describes.
    - Only staff can reopen an account. Give them your user name.
  docs: *ssh
  examples:
    fires:
      - Your account has expired; please contact your system administrator
    quiet:
      - Your password will expire in 20 days

- id: ssh-home-unavailable
  cause: access.ssh
  role: wrapper
  confidence: likely
  beats: [ssh-connection-closed, ssh-connection-dropped]
  doubt: common.crashed
  match: ['Could not chdir to home directory', 'Unable to create and initialize directory']
  title: The login worked, but your home directory is not there
  explain: Most likely its file system is not mounted on that node, or the account is new and not fully set up.
  fixes:
    - Try another login node, and tell {{ common.staff }} the node's name and the time.
  docs: *ssh
  examples:
    fires: ["Could not chdir to home directory /home/ana: No such file or directory"]
    quiet: ["Creating directory '/home/ana'."]
