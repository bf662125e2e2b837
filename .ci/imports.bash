# shellcheck shell=bash
# The start of a step that tries an importer on other people's files. `use_formats FOLDER` sets
# $formats to where they are.
# shellcheck source=tests/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../tests/common.sh"

use_formats() {
    formats=$root/../shared/formats/$1
    [[ -d $formats ]] || fail "there is no $formats"
    [[ -x $AIC ]] || fail "there is no $AIC: run the step 'tests' first"
}

# `imports_and_compiles FILE [OPTION...]`: the file imports as formatted .ai that builds; and built
# directly, it gives the same header but for comments, and C that compiles without a warning.
imports_and_compiles() {
    local file=$1 out=$scratch/imported header
    shift
    rm -rf "$out"
    quietly "$AIC" import "$file" -o "$out/imported.ai" "$@"
    quietly "$AIC" fmt --check "$out/imported.ai"
    quietly "$AIC" build "$out/imported.ai" -o "$out/from_ai"
    quietly "$AIC" build "$file" -o "$out/direct" "$@"
    for header in "$out"/direct/*.h; do
        quietly diff <(code_of "$header") <(code_of "$out/from_ai/${header##*/}")
    done
    quietly "${CC:-cc}" -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror -I"$root/runtime" \
        -c "$out"/direct/*.c -o "$out/agent.o"
}

code_of() {
    "${CC:-cc}" -w -fpreprocessed -dD -E -P -x c "$1"
}
