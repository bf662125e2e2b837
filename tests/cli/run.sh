#!/usr/bin/env bash
# aic run tells what each line did, survives a typo, and saves a test that passes.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/cli/expect.bash
. "$here/expect.bash"

cp "$here/statements.ai" .
says() {
    for text in "${@:3}"; do
        expect "$1" "$text" run statements.ai <<<"$2"
    done
}

says 0 $'set go = true\ntick 2s\ntick' "call note(2)" "2.000s  tick" "take 'when go -> trip'" \
    "leave main.waiting" "enter main.trip" "errand plans" "step move(field) starts" \
    "= running, in main.trip; running errand, move(field), walk(field)"
says 0 $'send ping(2)\nshow' "event ping(2)" "heard = 2"
says 0 'send flood' "fault queue_full"
says 1 'sned ping(1)' "did you mean 'send'"
says 0 $'stop\npost ping(1)' "not posted"
says 0 'help' "save [FILE]"
says 1 $'\nsend pong(1)\nsend ping(9)' "<input>:2:6: error" "did you mean 'ping'" "heard = 9"
says 1 $'expect heard == 1\nsend ping(9)' "heard is 0" "heard = 9"
says 0 $'quit\nnonsense' "start"

echo 'var s: score = 0.25; utility main { option a { score s }; option b { score 0.5 } }' >scores.ai
expect 0 "main scores a 0.25, b 0.5" run scores.ai <<<'tick'

printf '%s\n' 'set distance = 9' 'start' 'send dice' 'oops' 'send flood' 'expect fault queue_full' 'expect calls note(-1)' \
    'save statements.ai' | expect 1 "oops" run --seed 5 --clock 77 statements.ai
expect 0 "9 passed, 0 failed" test statements.ai
(($(tail -n 6 statements.ai | grep -c '^  expect fault queue_full$') == 1)) ||
    fail "the saved test does not expect its fault once"
expect 1 "cannot save" run statements.ai <<<'save .'
