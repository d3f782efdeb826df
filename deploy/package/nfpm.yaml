# deploy/release fills in the variables, and runs nfpm in a directory with the tarball's content.
name: whybot
version: ${VERSION}
release: 1
arch: ${GOARCH}
maintainer: ${MAINTAINER}
section: admin
priority: optional
description: |
  chatbot that explains why HPC jobs fail
  Someone pastes an error or a batch script into a cluster's support channel in
  Slack or Mattermost, and whybot answers with the cause and the fix for that
  cluster. It works in a terminal too.

overrides:
  deb:
    depends: [ca-certificates, passwd]
    recommends: [openssh-client]
  rpm:
    depends: [ca-certificates, shadow-utils, util-linux]
    recommends: [openssh-clients]

contents:
  - {src: whybot, dst: /usr/bin/whybot}
  - {src: deploy/whybotctl, dst: /usr/sbin/whybotctl}
  - {src: deploy/whybot.service, dst: /usr/lib/systemd/system/whybot.service}
  - {dst: /etc/whybot, type: dir, file_info: {mode: 0750, group: whybot}}
  - {src: deploy/config.yaml, dst: /etc/whybot/config.yaml, type: config|noreplace, file_info: {mode: 0640, group: whybot}}
  - {src: deploy/environment, dst: /etc/whybot/environment, type: config|noreplace, file_info: {mode: 0600}}
  - {dst: /var/lib/whybot, type: dir, file_info: {mode: 0700, owner: whybot, group: whybot}}
  - {src: completions/bash, dst: /usr/share/bash-completion/completions/whybot}
  - {src: completions/fish, dst: /usr/share/fish/vendor_completions.d/whybot.fish}
  - {src: completions/zsh, dst: /usr/share/zsh/vendor-completions/_whybot, packager: deb}
  - {src: completions/zsh, dst: /usr/share/zsh/site-functions/_whybot, packager: rpm}
  - {src: README.md, dst: /usr/share/doc/whybot/README.md}
  - {src: docs, dst: /usr/share/doc/whybot/docs, type: tree}
  - {src: deploy/config.yaml, dst: /usr/share/doc/whybot/deploy/config.yaml}
  - {src: deploy/slack-manifest.yaml, dst: /usr/share/doc/whybot/deploy/slack-manifest.yaml}

scripts:
  preinstall: ../package/preinstall
  postinstall: ../package/postinstall
  preremove: ../package/preremove
