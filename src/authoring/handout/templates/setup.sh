#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image. Ubuntu's own Node is too old.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends ca-certificates curl xz-utils @JDK@

releases=https://nodejs.org/dist/latest-v22.x
architecture=$([ "$(uname -m)" = aarch64 ] && echo arm64 || echo x64)
cd "$(mktemp -d)"
curl -fsSL "$releases/SHASUMS256.txt" | grep "linux-$architecture.tar.xz" > checksum
curl -fsSLO "$releases/$(awk '{ print $2 }' checksum)"
sha256sum --check checksum
tar -xJf node-*.tar.xz -C /usr/local --strip-components=1 --no-same-owner
