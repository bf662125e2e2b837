#!/usr/bin/env bash
# aic fmt never loses a source.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

untidy='event   a;event b' tidy=$'event a\nevent b'
holds() {
    [[ $(<"$1") == "$2" ]] || fail "$1 holds: $(<"$1")"
}

echo "$untidy" >a.ai
echo 'event   ' >broken.ai
expect 1 "a.ai:1:7: error: this file is not formatted" fmt --check a.ai
holds a.ai "$untidy"
expect 0 "$tidy" fmt - <a.ai

# A file size limit stands in for a full disk.
(ulimit -f 0 && expect 1 "cannot write 'a.ai'" fmt a.ai)
holds a.ai "$untidy"

{ printf 'try {\n%.0s' {1..400} && printf 'running\n%.0s' {1..11000} && printf '}\n%.0s' {1..400}; } >"$scratch/nodes"
expect 1 "would be larger than 8 MiB" fmt - <<<"tree main { $(<"$scratch/nodes") }"

chmod 640 a.ai
ln -s a.ai link.ai
expect 1 "broken.ai:1:6: error:" fmt broken.ai link.ai
holds broken.ai 'event   '
holds a.ai "$tidy"
[[ -L link.ai && -n $(find a.ai -perm 640) ]] || fail "the link or the permissions were lost"

touch -t 200001010000 a.ai
expect 0 "" fmt --check a.ai
expect 0 "" fmt a.ai
[[ a.ai -ot broken.ai ]] || fail "a formatted file was rewritten"
[[ $(ls -A) == $'a.ai\nbroken.ai\nlink.ai' ]] || fail "files were left behind: $(ls -A)"
