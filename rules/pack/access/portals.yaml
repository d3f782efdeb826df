- id: ondemand-app-did-not-start
  cause: access.portal
  role: wrapper
  match:
    - 'Timed out waiting for .{1,40} to open port'
    - 'Your session has entered a bad state'
  title: The OnDemand app did not start in time
  explain: Its job ran, but the server never opened its port. The reason is most likely higher up in the session's `output.log`.
  fixes:
    - Open `output.log` through the session's id, and look for the first error.
    - Check your home quota, and take `conda init` and `module load` lines out of `~/.bashrc` for a try.
  docs: &ood
    - {title: "Open OnDemand: debugging interactive apps", url: "https://osc.github.io/ood-documentation/latest/how-tos/debug/debug-interactive-apps.html"}
  examples:
    fires:
      - Timed out waiting for Jupyter Notebook server to open port 41822!
    quiet:
      - Discovered Jupyter Notebook server listening on port 41822!

- id: ondemand-node-unreachable
  cause: access.portal
  confidence: likely
  match: 'Failed to connect to \S+:(?:\d{4,5}|x{2,5}|\W?port)\b'
  when: question.has(`(?i)on-?demand|\bOOD\b`) || log.has(`(?i)ondemand|/r?node/`)
  evidence: hit
  title: OnDemand cannot reach the app on its node
  explain: The server is still starting or has died, or it listens only on `localhost`.
  fixes:
    - Wait a minute and connect again, then read the session's `output.log`.
    - If the server is running, tell staff, since the portal's proxy may not reach that node.
  docs: *ood
  examples:
    fires:
      - |
        In OnDemand I get this
        Failed to connect to n12.example.org:41822
    quiet:
      - Connected to n12.example.org:41822

- id: ondemand-web-server
  cause: access.portal
  match:
    - 'Error -- (?:can.t find user for|failed to map user|nginx: |user has a disabled shell|invalid user)'
    - 'Error -- (?:the )?user doesn.t exist'
    - 'Your home directory appears to be missing'
    - 'could not be started.*Phusion Passenger|Phusion Passenger.*could not be started'
  title: OnDemand could not start your personal web server
  explain: Most likely your account or home directory is not ready on the portal, or an old server of yours is stuck.
  fixes:
    - Log in once by SSH, which makes the home directory, and check your quota.
    - Choose Help, Restart Web Server if you can. Otherwise give staff your user name and this message.
  docs: &oodg
    - {title: "Open OnDemand: debugging", url: "https://osc.github.io/ood-documentation/latest/how-tos/debug.html"}
  examples:
    fires:
      - |
        Error -- can't find user for ana
        Run 'nginx_stage --help' to see a full list of available command line options.
    quiet:
      - nginx_stage pun -u ana

- id: portal-proxy-error
  cause: access.portal
  confidence: likely
  match:
    - '50[23]:? (?:Proxy Error|Service Unavailable)|Bad Gateway|Gateway Time-?out'
    - 'The proxy server received an invalid response'
    - 'Size of a request header field exceeds server limit'
    - 'Request Header Or Cookie Too Large'
    - '\b500 ?:? Internal Server Error'
    - '\b403 ?: Forbidden'
    - '(?:localhost|127\.0\.0\.1) refused to connect'
    - 'We.re sorry, but something went wrong'
    - 'ActionView::Template::Error'
  when: question.has(`(?i)on-?demand|\bOOD\b|jupyter|rstudio|portal`) && !log.has(`(?i)conda|\bpip\b|https?://\S*(?:pypi|cran)`)
  evidence: hit
  title: The portal got no proper answer from your session
  explain: The session has most likely ended or hung, or the browser holds stale cookies.
  fixes:
    - Try a private window, or clear the site's cookies.
    - Check that the job still runs, and start a new session. If the whole portal does this, tell staff.
  docs: *oodg
  examples:
    fires:
      - |
        OnDemand shows
        502 Proxy Error
    quiet:
      - OnDemand shows 200 OK

- id: desktop-dbus
  cause: access.portal
  beats: [vnc-cannot-connect]
  match:
    - 'Unable to contact settings server'
    - 'Could not connect to session bus'
    - 'Unable to load a failsafe session'
    - 'Could not acquire name on session bus'
  title: The remote desktop could not start its session bus
  explain: Most likely conda's own `dbus` programs come first on your path, because `~/.bashrc` activates it.
  fixes:
    - Run `conda config --set auto_activate_base false`, or take the conda block out of `~/.bashrc`, and start a new session.
    - If that is not it, check your home quota and move `~/.cache/sessions` aside.
  docs: *ood
  examples:
    fires:
      - |
        Unable to contact settings server
        Failed to connect to socket /tmp/dbus-a1b2: Connection refused
    quiet:
      - 'dbus-daemon: Successfully activated service ''org.xfce.Xfconf'''

- id: vnc-cannot-connect
  cause: access.portal
  confidence: likely
  match:
    - 'noVNC.{0,60}(?:can(?:no|.)t|failed to|unable to|won.t) connect'
    - 'Failed to connect to server \(code: 1006'
    - '(?:Could not start Xvnc|Xvnc process exited|A VNC server is already running as)'
    - 'vncserver: .*(?:couldn.t find|No free display|exited too early)'
    - 'New connection has been rejected with reason: Authentication fail'
    - 'Session startup via \S+ cleanly exited too early'
    - 'Server is already active for display \d'
  title: The remote desktop does not start or connect
  explain: The VNC server has died, its one-time password is spent, or the portal cannot reach it.
  fixes:
    - Launch it again from the portal's list of sessions, rather than reloading the tab.
    - Read `output.log` and `vnc.log` in the session's directory, and check your home quota.
    - If the desktop is running, ask staff to check websockify and the portal's proxy.
  docs: *ood
  examples:
    fires:
      - 'noVNC: Failed to connect to server'
    quiet:
      - Successfully started VNC server on n12:5901

- id: dconf-chatter
  hide: 'dconf-(?:CRITICAL|WARNING) \*\*'
  examples:
    fires:
      - '(xfdesktop:4410): dconf-CRITICAL **: unable to create directory ''/run/user/4100/dconf'': Permission denied.'
    quiet:
      - 'mkdir: cannot create directory ''/run/user/4100'': Permission denied'

- id: jupyterhub-spawn-failed
  cause: access.portal
  role: wrapper
  match:
    - 'Spawn failed\b'
    - '(?:Server at \S+|server) didn.t respond in \S+ seconds'
    - 'server failed to start in \S+ seconds'
    - 'The Jupyter batch job has disappeared while pending'
    - 'Unhandled error (?:starting|waiting for) \S+ server'
    - 'finish_user_spawn.*(?:exception|Timeout)'
    - 'server never (?:showed up|connected back)'
    - '\b40[34] POST \S*/hub/api/batchspawner'
    - 'Error (?:submitting job|starting server)\b.*spawner|Stopping \S+ to avoid inconsistent state'
  title: JupyterHub gave up waiting for your server
  explain: Its job waited too long in the queue, or started and died at once.
  fixes:
    - Read the job's log, often `jupyterhub_slurmspawner_*.log` in your home, and check your quota.
    - Ask for fewer resources. Packages in `~/.local` or lines in `~/.bashrc` can also break the server.
  docs: &jup
    - {title: "Jupyter: troubleshooting", url: "https://jupyter-notebook.readthedocs.io/en/stable/troubleshooting.html"}
  examples:
    fires:
      - 'Spawn failed: Server at http://n12:41822/user/ana/ didn''t respond in 30 seconds'
    quiet:
      - User ana took 12.1 seconds to start

- id: portal-session-failed
  cause: access.portal
  role: symptom
  confidence: likely
  doubt: '!common.trouble'
  match:
    - 'Failed to submit session with the following error'
    - '\[[EC] [\d :.-]+ (?:JupyterHub|ServerApp|NotebookApp|LabApp|SingleUser\w+)\b'
    - 'JupyterHub.*\bis slow to (?:start|become responsive)'
    - 'Failed to connect to (?:my Hub|Hub API)|OodCore::JobAdapterError'
    - '\b(?:Jupyter|RStudio)[ -]?(?:Lab|Hub|notebook)?(?: server)?(?: process)? (?:terminated|exited|failed to (?:start|launch)|did not start|could not (?:be )?start)'
    - '(?:failed|unable) to (?:start|launch|connect to|reach) (?:the |a |your )?(?:remote )?(?:Jupyter|RStudio|code-server)'
    - 'Status code 5\d\d returned by RStudio Server'
    - 'Failed to establish a websocket connection\. Be sure'
    - 'Failed to stage the template'
    - 'The cluster config for \S+ has a problem'
    - 'Failed to connect to (?:the )?kernel'
    - 'Running as root is not recommended\. Use --allow-root'
    - 'Jupyter command \S+ not found'
  title: The portal could not start or reach your session
  explain: The session is a batch job. Most likely it was refused, is still queued, or could not call back to the portal.
  fixes:
    - Look for the job with `squeue -u $USER`, and read the session's own output file.
    - If the job runs and the page still fails, give staff the job id and the time.
  docs: *jup
  examples:
    fires: ["Failed to submit session with the following error:"]
    quiet: ["[I 2026-05-04 10:00:12.101 ServerApp] Jupyter Server is running at:"]

- id: jupyter-cannot-listen
  cause: access.portal
  match:
    - 'server could not be started because (?:no available port|port \d+ is not available)'
    - 'Jupyter server could not be started'
  title: Jupyter could not open a port
  explain: Another server on the node, perhaps an old one of yours, has it.
  fixes:
    - Choose another, as in `jupyter lab --no-browser --port=$(shuf -i 20000-40000 -n 1)`, and change your tunnel to match.
    - List yours with `jupyter server list`, and end old ones with `jupyter server stop PORT`.
  docs: *jup
  examples:
    fires:
      - 'ERROR: the notebook server could not be started because no available port could be found.'
    quiet:
      - The port 8888 is already in use, trying another port.

- id: jupyter-kernel-unreachable
  cause: access.portal
  role: wrapper
  confidence: likely
  match:
    - 'Kernel died before replying to kernel_info'
    - 'Kernel didn.t respond in \d+ seconds'
    - 'Timeout waiting for kernel_info reply'
    - '(?:Failed to start the Kernel|Error Starting Kernel|NoSuchKernel|No such kernel named)'
    - 'A connection to the notebook server could not be established'
    - 'KernelRestarter: restart failed'
    - 'A connection to the Jupyter server could not be established'
    - 'Connection failure\. Verify the server is running and reachable'
  title: Jupyter cannot start or reach the notebook's kernel
  explain: Most likely the kernel's environment is broken or has moved. The server's log has the real error.
  fixes:
    - In that environment, run `python -m ipykernel install --user --name NAME` again, and check `jupyter kernelspec list`.
    - Check your home quota, and that the job is still running.
  docs: *jup
  examples:
    fires:
      - 'RuntimeError: Kernel died before replying to kernel_info'
    quiet:
      - 'Kernel started: 1f2e'

- id: jupyter-token-refused
  cause: access.portal
  confidence: likely
  doubt: '!common.trouble'
  match:
    - '._xsrf. argument missing from POST'
    - 'XSRF cookie does not match'
    - 'Blocking (?:Cross Origin (?:API request|WebSocket)|request with non-local .Host.)'
    - '(?:jupyter|notebook|token).{0,60}Invalid credentials'
  title: Jupyter does not accept this browser session
  explain: Most likely the token or cookie is from an earlier server, or the tunnel leads to someone else's.
  fixes:
    - Open the full address that `jupyter server list` prints, or reconnect through the portal, in a private window.
    - Check that the tunnel names your job's node and port.
  docs: *jup
  examples:
    fires:
      - |
        I can't save.
        403 POST /api/contents: '_xsrf' argument missing from POST
    quiet:
      - Use the token to log in to Jupyter

- id: rstudio-cannot-start
  cause: access.portal
  confidence: likely
  match:
    - '(?:RStudio Initialization Error|Unable to connect to service\b)'
    - 'The R session (?:failed to start|had a fatal error)'
    - 'R is taking longer to start than usual'
    - '\[rserver\] ERROR'
    - 'Error occurred during transmission'
  title: RStudio Server cannot start your R session
  explain: Most likely it is restoring a large or broken saved session, or cannot write its state.
  fixes:
    - End the session, move `~/.local/share/rstudio` and any `.RData` aside, and start again.
    - Check your home quota. In a container, bind writable directories over `/run` and `/var/lib/rstudio-server`.
  docs:
    - {title: "Rocker: RStudio Server on a cluster", url: "https://rocker-project.org/use/singularity.html"}
  examples:
    fires:
      - |
        RStudio Initialization Error
        Unable to connect to service
    quiet:
      - Starting up rserver...
