# shellcheck shell=bash
# The start of a test of the command line, which runs in an empty folder.
# shellcheck source=tests/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"
mkdir "$scratch/work"
cd "$scratch/work" || exit

# `expect STATUS TEXT ARGUMENT...` runs aic, which must exit so, and print the text: or nothing, if
# that is empty.
expect() {
    local wanted=$1 text=$2 status=0 output
    shift 2
    output=$("$AIC" "$@" 2>&1) || status=$?
    [[ $status == "$wanted" && $output == *"$text"* && (-n $text || -z $output) ]] ||
        fail "aic $*: expected status $wanted and '$text', got status $status and: $output"
}
