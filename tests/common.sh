# shellcheck shell=bash
# The start of a test script that builds programs: $root is the checkout, $AIC the compiler, and
# $scratch a folder that goes when the script ends.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
AIC=${AIC:-$root/build/aic}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# shellcheck source=samples/boards/boards.sh
. "$root/samples/boards/boards.sh"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs a command, and shows what it printed only if it fails. That stays in $scratch/log.
quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" && fail "$*"; }
}
