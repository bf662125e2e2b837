#!/usr/bin/env bash
# Follows docs/tutorial.md, and gets what it says.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

# `block LANGUAGE N` prints the page's Nth block in that language.
block() {
    awk -v fence="\`\`\`$1" -v wanted="$2" '
        /^```$/ { inside = 0 }
        inside { print }
        $0 == fence && ++seen == wanted { inside = 1 }' "$root/docs/tutorial.md"
}

# `with_line N` is the first agent with its tests, and the Nth fragment in `state lit`.
with_line() {
    sed "/after 30s/a\\$(block text "$1")" lamp.ai >changed.ai
}

block ai 1 >lamp.ai
expect 0 "" check lamp.ai
block console 1 | sed -n 's/^> //p' | "$AIC" run lamp.ai >told
diff <(block console 1 | sed '1d;$d') told || fail "aic run tells another story"

block text 1 >>lamp.ai
expect 1 "states:   main.off" test lamp.ai
with_line 2
expect 1 "1 passed, 1 failed" test changed.ai
with_line 3
expect 0 "2 passed, 0 failed" test changed.ai

block ai 2 >lamp.ai
expect 0 "1 passed, 0 failed" test --coverage lamp.ai
expect 0 "" fmt --check lamp.ai
expect 0 "" build lamp.ai -o gen --with-runtime
block c 1 >main.c
cc -I gen main.c gen/lamp.c -o lamp
diff <(block console 2 | sed 1d) <(./lamp) || fail "the program prints something else"
