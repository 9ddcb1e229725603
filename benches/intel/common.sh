# shellcheck shell=bash
# Sourced by each benchmark here. They run under scripts/with-tools, with DIST set.
set -euo pipefail
: "${DIST:?set DIST to the folder that imf build wrote}"
DIST=$(realpath "$DIST")
here=$(realpath "$(dirname "$0")")
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
cd "$out"

sycl() { "$here/../../scripts/with-sycl" "$@"; }
