#!/usr/bin/env bash
# aic test passes what is right, and explains what is not.
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tests/cli/expect.bash
. "$here/expect.bash"

cp "$here/statements.ai" .
expect 0 "8 passed, 0 failed" test statements.ai
expect 0 "8 passed, 0 failed" test --native statements.ai
expect 0 "1 passed, 0 failed" test --only inbox statements.ai
expect 1 "no test has the text" test --only nothing statements.ai

# `fails LINES TEXT...`: a test of those lines fails, and the report has each text.
fails() {
    printf 'import "statements.ai"\ntest "<wrong> & \\"bad\\"" {\n%s\n}\n' "$1" >wrong.ai
    for text in "${@:2}"; do
        expect 1 "$text" test --only wrong wrong.ai
    done
}

fails 'send ping(4); expect in(waiting) && heard == 5' "wrong.ai:3:37: error: test" \
    "expected: heard == 5" "actual:   heard is 4" "states:   main.waiting" "event ping(4)"
fails 'expect calls note(3)' "expected: note(3)" "actual:   note(2)"
fails 'expect no calls' "expected: no calls"
fails 'set go = true; tick; tick; expect running walk(home)' "running:  errand, move(field), walk(field)"
fails 'set go = true; tick; tick; expect not running walk' "actual:   running"
fails 'expect status running' "there has been no tick"
fails 'tick; expect status failure' "actual:   running"
fails 'send rest; expect idle forever' "actual:   idle 5s"
fails 'expect idle' "a tick is needed now"
fails 'expect fault' "expected: any fault"
fails 'send flood; expect fault step_limit' "actual:   queue_full"
fails 'send flood' "wrong.ai:3:1: error" "caused the fault 'queue_full'"
fails 'send flood; tick; expect fault' "caused the fault 'queue_full'"
fails 'set go = true; tick 1min for 2h' 'breaks the invariant "a trip is short"' "elapsed(trip) is 1h"

expect 1 "1 failed" test --junit results.xml wrong.ai
grep -q 'tests="9" failures="1"' results.xml || fail "the counts are missing from the JUnit file"
grep -q 'name="&lt;wrong&gt; &amp; &quot;bad&quot;"' results.xml || fail "a name is not escaped"

expect 0 "not reached: transition 'on failure -> waiting'" test --coverage statements.ai
expect 0 "reached 4 of 4 states, 3 of 5 transitions" test --coverage statements.ai
expect 0 "not reached: step 'move'" test --coverage --only inbox statements.ai

# A compiler that gets the generated C wrong is found out.
cat >miscompile <<'END'
#!/bin/sh
sed -i 's/5000/4000/' "$(dirname "$1")/statements.c" && exec cc "$@"
END
chmod +x miscompile
CFLAGS='' CC=./miscompile expect 1 "the generated C differs from the simulator" test --native statements.ai
CC=no-such-compiler expect 1 "set CC" test --native statements.ai

# Tests and invariants leave no trace in the generated C.
mkdir bare
sed '/^invariant/,$d' statements.ai >bare/statements.ai
"$AIC" build statements.ai -o with
"$AIC" build bare/statements.ai -o without
diff -r with without || fail "tests changed the generated C"

echo 'action a; tree main { a }' >untested.ai
expect 1 "there is no test to run" test untested.ai
