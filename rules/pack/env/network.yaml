- id: download-no-route
  cause: env.no-internet
  doubt: common.finished && !common.trouble
  match:
    - 'Failed to establish a new connection: \[Errno (?:101|-2|-3|110|113)\]'
    - 'urlopen error (?:\[Errno (?:101|-2|-3|110|113|99|97)\]|timed out)'
    - 'Network is unreachable.*(?:https?://|thrown while requesting)'
    - 'NameResolutionError\(|Connection to [\w.-]+\.[a-z]{2,} timed out\. \(connect timeout'
    - 'Could(?: not|n.t) resolve host(?::| name| ['']\w)'
    - 'unable to resolve host address'
    - 'Failed (?:to )?connect to [\w.-]+\.[a-z]{2,}(?: port |:)(?:443|80)\b'
    - 'connect to host (?:github|gitlab)\.com port 22: (?:Network|Connection timed)'
    - 'HTTP 000 CONNECTION FAILED'
    - 'https?://.*dial tcp.*(?:i/o timeout|no such host|network is unreachable|no route to host|server misbehaving)'
    - 'UnknownHostException: [\w.-]+\.(?:com|org|io|net)\b'
    - 'HTTPConnectionPool\(host=.[\w.-]+\.(?:com|org|net|io|gov|edu)\b.*Max retries exceeded'
    - 'Unable to execute HTTP request: .{0,80}(?:No route to host|unreachable|timed out|name resolution|not known)'
    - 'Could not connect to the endpoint URL|Connect timeout on endpoint URL'
    - 'Failed to establish a new connection: .{0,15}(?:Network is unreachable|Name or service|Temporary failure|No route|Connection timed)'
    - 'Connect to [\w.-]+\.(?:com|org|io|net|gov):443 .*failed'
    - 'dial tcp:? (?:lookup [\w.-]+\.(?:com|org|io|net)\b|\S+:443: (?:i/o timeout|connect: (?:network|no route|connection timed)))'
    - '<urlopen error .{0,15}(?:Network is unreachable|Name or service|Temporary failure|No route)'
  unless: 'localhost|127\.0\.0\.1|\bssh: Could not resolve|(?:fetching|checking for) (?:version|updates?)|/envelope/'
  title: This node cannot reach the internet
  explain: The connection to an outside server failed. Most likely the node has no route out, which is usual for compute nodes.
  fixes: &offline
    - Download or install on a login or transfer node first, and let the job use the local copy.
    - If the site has a proxy, set `https_proxy` and `http_proxy` to it. If it fails on a login node too, check the address.
  docs: &proxy
    - {title: "pip: using a proxy", url: "https://pip.pypa.io/en/stable/user_guide/#using-a-proxy-server"}
  examples:
    fires:
      - "fatal: unable to access 'https://example.org/a.git/': Could not resolve host: example.org"
      - 'urllib.error.URLError: <urlopen error [Errno 101] Network is unreachable>'
      - "SdkClientException: Unable to execute HTTP request: Network is unreachable"
    quiet:
      - 'Connecting to example.org (example.org)|192.0.2.1|:443... connected.'
      - 'UserWarning: Error checking for updates <urlopen error [Errno 101] Network is unreachable>'

- id: huggingface-offline
  cause: env.no-internet
  beats: [download-no-route, download-failed]
  match:
    - 'couldn.t connect to .https://(?:huggingface\.co|hf-mirror)'
    - 'huggingface\.co.*(?:Network is unreachable|Failed to establish|Failed to resolve|ConnectTimeout)'
    - '(?:Network is unreachable|name resolution).*huggingface\.co'
    - 'LocalEntryNotFoundError: |OfflineModeIsEnabled'
    - 'Couldn.t reach \S+ on the Hub'
  title: The Hugging Face Hub cannot be reached, and the files are not in the cache
  explain: Compute nodes often have no internet.
  fixes:
    - On a login node, set `HF_HOME` to a shared directory and run `hf download NAME` (formerly `huggingface-cli download`).
    - In the job, set the same `HF_HOME` and `export HF_HUB_OFFLINE=1`.
  docs:
    - {title: "Transformers: offline mode", url: "https://huggingface.co/docs/transformers/installation#offline-mode"}
  examples:
    fires: ["OSError: We couldn't connect to 'https://huggingface.co' to load this file"]
    quiet: ['Downloading https://huggingface.co/gpt2/resolve/main/config.json']

- id: tls-certificate-refused
  cause: env.no-internet
  beats: [download-no-route, download-failed]
  match:
    - 'CERTIFICATE_VERIFY_FAILED|certificate verify failed'
    - 'SSL certificate problem|unable to get local issuer certificate|self.signed certificate in certificate chain|server certificate verification failed|error setting certificate (?:verify locations|file)'
    - 'x509: certificate (?:signed by unknown|has expired)'
    - 'PKIX path building failed|CondaSSLError|invalid peer certificate'
    - 'ERROR: cannot verify \S+ certificate|Peer.s Certificate (?:issuer is not recognized|has expired)'
    - 'Could not find a suitable TLS CA certificate bundle'
    - 'SSLCertVerificationError'
  title: The server's TLS certificate could not be verified
  explain: Most likely the program uses a missing or old list of authorities, or a proxy signs with the site's own certificate.
  fixes:
    - >-
      Point `SSL_CERT_FILE`, `REQUESTS_CA_BUNDLE` and `CURL_CA_BUNDLE` at the system's list: `/etc/pki/tls/certs/ca-bundle.crt`,
      or `/etc/ssl/certs/ca-certificates.crt` on Debian and Ubuntu.
    - If that fails too, ask the staff about the proxy's certificate. Leave verification on.
  docs:
    - {title: "pip: HTTPS certificates", url: "https://pip.pypa.io/en/stable/topics/https-certificates/"}
  examples:
    fires: ['curl: (60) SSL certificate problem: unable to get local issuer certificate']
    quiet: ['* SSL certificate verify ok.']

- id: proxy-refused
  cause: env.no-internet
  beats: [download-no-route, download-failed]
  match:
    - '(?:Cannot|Unable to) connect to proxy[.'']|Could not resolve proxy|ProxyError[:(]'
    - 'Tunnel connection failed: \d|CONNECT tunnel failed|from proxy after CONNECT|Proxy tunneling failed'
    - '407 Proxy Authentication Required|proxyconnect tcp:'
  title: The web proxy is unreachable, or refused the request
  fixes:
    - Compare `env | grep -i proxy` with the site's instructions. Look in `~/.condarc` and `pip config list` too.
    - A 403 means that the proxy blocks that server. Download on a login node, or ask the staff to allow it.
  docs: *proxy
  examples:
    fires: ['curl: (56) CONNECT tunnel failed, response 403']
    quiet: ['export https_proxy=http://proxy.example.org:3128']

- id: download-failed
  cause: env.no-internet
  confidence: likely
  doubt: '(common.finished || !(hit.line matches `^curl: \(|Max retries exceeded|downloading it`)) && !common.trouble || common.crashed && hit.line contains "entering retry loop" && !log.has(`CommError|DUE TO TIME LIMIT`)'
  match:
    - 'HTTPSConnectionPool\(host=.*(?:Max retries exceeded|timed out)'
    - 'unable to access index for repository|cannot open URL .(?:https?|ftp)'
    - 'curl: \((?:6|7|28|35)\)|Timeout was reached: \[|Download error \((?:6|7|28)\)'
    - '(?:https?|ftp|s3|gs|docker)://.*(?:no route to host|network is unreachable|connection timed out|name or service not known|temporary failure in name resolution)'
    - 'Connecting to .*:(?:443|80|21)\.\.\. failed'
    - 'error sending request for url|dns error: failed to lookup|getaddrinfo (?:ENOTFOUND|EAI_AGAIN)'
    - 'wandb: Network error \(|httpx\.ConnectError|All fetchers failed'
    - '(?:check|verify) your (?:internet|network) connection|you are running in offline mode|looks like you.re offline'
    - 'SSL: (?:WRONG_VERSION_NUMBER|UNEXPECTED_EOF_WHILE_READING)'
    - 'Max retries exceeded with url'
    - '(?:network is unreachable|connection timed out|name resolution).{0,60}https?://'
    - '^(?:Temporary failure in name resolution|Could not resolve host)\.?$'
    - 'Connection error, and we cannot find the requested files|make sure your internet connection is on'
    - '(?:error|fatal|exception)\b.{0,80}\b(?:no internet (?:access|connection)|requires? (?:an? )?internet (?:access|connection))'
    - 'Can.t connect to [\w.-]+\.[a-z]{2,}:(?:443|80|21)\b|Cannot connect to host [\w.-]+\.[a-z]{2,}:443 ssl'
    - 'unable to access .https?://.*(?:Failed to connect|timed out|Connection refused|Connection reset)'
    - '\bconnect (?:ETIMEDOUT|ENETUNREACH|EHOSTUNREACH) \S+:443\b|ConnectionError: Couldn.t reach https?:'
    - 'CommError: Run initialization has timed out|Error communicating with wandb process.*timed out'
    - 'URLError: <urlopen error \[Errno 111\]|unable to connect to (?:github|gitlab)\.com|Connection aborted.*Network is unreachable'
    - 'download from \W{1,3}https?://\S+ failed|Unable to automatically (?:download/)?install artifact'
    - 'connection failed while opening file within cryptographic module|Failed to call external services'
    - 'anywhere, and downloading it didn.t work either'
  unless: 'localhost|127\.0\.0\.1|\b40[134]\b'
  title: An outside server could not be reached
  explain: Most likely this node has no internet, or needs a proxy. The server may also be down.
  fixes: *offline
  docs: *proxy
  examples:
    fires:
      - "The install fails\nWarning: unable to access index for repository https://cran.example.org/src/contrib:"
      - 'Couldn''t find file zlib-1.3.tar.gz anywhere, and downloading it didn''t work either'
    quiet: ["trying URL 'https://cran.example.org/src/contrib/sf_1.0.tar.gz'"]

- id: http-library-cannot-connect
  cause: env.no-internet
  confidence: likely
  match: 'Network is unreachable|Temporary failure in name resolution|Name or service not known|Bad hostname|\[Errno 11[03]\]'
  when: >-
    log.has(`urllib3?/|http/client\.py|requests/adapters|httpcore|httpx|aiohttp|botocore|ftplib|LWP::|java\.net\.`) &&
    !log.has(`localhost|127\.0\.0\.1`) || question.has(`(?i)\bdownload|\binternet\b`) && common.trouble
  title: A download failed because this node cannot reach the internet
  explain: Compute nodes often have no route out, and many packages fetch their data on first use.
  fixes:
    - Run that step once on a login node, so that the job finds the files already there.
    - Or set `https_proxy` in the job, if the site has a proxy.
  docs: *proxy
  examples:
    fires: ["  File \"/env/lib/python3.11/http/client.py\", line 962, in connect\nsocket.gaierror: [Errno -2] Name or service not known"]
    quiet: ["  File \"/env/lib/python3.11/http/client.py\", line 962, in connect"]
