#!/usr/bin/env bash
# Options, help, and what is generated from the commands' descriptions.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

expect 0 "aic 0." --version
expect 0 "Commands:" --help
expect 2 "Commands:"
expect 2 "did you mean 'check'?" chekc a.ai
expect 2 "did you mean 'aic build a.ai'?" a.ai
expect 2 "needs FILE..." check
expect 2 "did you mean '--check'?" fmt --chek a.ai
expect 2 "'-I' needs a value" check a.ai -I
expect 2 "'-I' needs a value" check a.ai -I --json
expect 2 "takes no value" check --json=yes a.ai
expect 2 "takes bash|zsh, not 'fish'" help --completion fish
expect 2 "given twice" help --completion bash --completion=zsh
expect 2 "unexpected 'fmt'" help check fmt

expect 1 "cannot read '--json'" check -- --json
expect 1 "it is a folder" check .
truncate -s 9M huge.ai
expect 1 "larger than 8 MiB" check huge.ai

echo 'tree main { success }' >good.ai
echo 'var "a": u8' >bad.ai
expect 0 "" check good.ai
expect 1 "did you mean 'good.ai'?" check good
expect 1 "bad.ai:1:5: error: expected a name" check bad.ai good.ai
expect 0 "[]" check --json good.ai
expect 1 '"file": "bad.ai", "line": 1, "column": 5, "end_line": 1, "end_column": 8' check --json bad.ai
[[ -z $("$AIC" check --json bad.ai 2>&1 >/dev/null) ]] || fail "--json also printed text"
[[ $("$AIC" check bad.ai 2>&1) != *$'\e'* ]] || fail "colour without a terminal"

# Every command and option is in its help, the manual page and both completions.
manual=$("$AIC" help --man | sed 's/\\-/-/g')
zsh_script=$("$AIC" help --completion zsh)
eval "$("$AIC" help --completion bash)"
completions() {
    local COMP_WORDS=(aic "$@") COMP_CWORD=$# COMPREPLY
    _aic || true
    echo " ${COMPREPLY[*]} "
}
mapfile -t commands < <("$AIC" --help | sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p')
[[ " ${commands[*]} " == *" fmt "* ]] || fail "no commands are listed"
for command in "${commands[@]}"; do
    expect 0 "Usage: aic $command" "$command" --help
    [[ $(completions "") == *" $command "* ]] || fail "bash does not complete $command"
    offered=$(completions "$command" -)
    for option in $("$AIC" help "$command" | grep -oE '^  (-[a-zA-Z], )?--[a-z-]+' | grep -oE -- '--[a-z-]+'); do
        [[ $manual == *"$option"* && $zsh_script == *"$option"* && $offered == *" $option "* ]] ||
            fail "$command $option is missing from the manual page or a completion"
    done
done
[[ $(completions check go) == " good.ai " ]] || fail "bash does not complete files"
[[ $(completions help --completion z) == " zsh " ]] || fail "bash does not complete choices"

# A reader that has left is no reason for a signal or a message. The pipe's only reader is closed.
mkfifo pipe
exec 3<>pipe
exec 4>pipe 3<&-
status=0
"$AIC" help --man >&4 2>errors || status=$?
[[ $status == 1 && ! -s errors ]] || fail "a closed pipe gave status $status: $(cat errors)"
message=$( (ulimit -f 0 && "$AIC" help --man >manual) 2>&1) && fail "lost output went unnoticed"
[[ $message == *"cannot write the output"* ]] || fail "lost output gave: $message"
