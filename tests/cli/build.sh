#!/usr/bin/env bash
# aic build writes all of its output or none.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

mkdir 'my lib'
echo 'command beep' >'my lib/sounds.ai'
printf 'agent bell\nimport "sounds.ai"\ntree main { beep }\n' >a.ai
build=(build a.ai -I 'my lib')

expect 1 "cannot find 'sounds.ai'" build a.ai -o gen
[[ ! -e gen ]] || fail "a failed build made its folder"
expect 0 "" "${build[@]}" -o gen/deep --depfile gen/bell.d
[[ $(<gen/bell.d) == 'gen/deep/bell.c gen/deep/bell.h: a.ai my\ lib/sounds.ai'$'\n''my\ lib/sounds.ai:' ]] ||
    fail "the depfile holds: $(<gen/bell.d)"
cp -R gen before

# After each failure, the output of the first build is still there, and nothing else is.
echo 'event ring' >>a.ai
refused() {
    expect 1 "$@"
    diff -r before gen || fail "aic ${*:2} changed the output"
}
build+=(-Wno-unhandled-event)
(ulimit -f 0 && refused "cannot write 'gen/deep/bell.c'" "${build[@]}" -o gen/deep)
refused "cannot write 'gen'" "${build[@]}" -o gen/deep --depfile gen
refused "a file has that name" "${build[@]}" -o gen/bell.d
refused "which is an input" "${build[@]}" -o gen/deep --depfile 'my lib/../a.ai'
refused "it is a folder" build gen -o gen/deep

"$AIC" "${build[@]}" -o alone
builders=()
for _ in 1 2 3 4 5 6; do
    "$AIC" "${build[@]}" -o together/gen &
    builders+=($!)
done
for builder in "${builders[@]}"; do
    wait "$builder" || fail "one of several builds at once failed"
done
diff -r alone together/gen || fail "builds at once left other output than one alone"

warned=(a.ai -I 'my lib')
expect 0 "warning: nothing handles event 'ring' [unhandled-event]" check "${warned[@]}"
expect 1 '"name": "unhandled-event"' check "${warned[@]}" -Werror --json
expect 0 "" check "${warned[@]}" -Werror -Wno-unhandled-event -Wno-queue_full
expect 2 "did you mean '-Wno-unhandled-event'" check "${warned[@]}" -Wno-unhandled-events
refused "error: nothing handles" build "${warned[@]}" -Werror -o gen/deep

# Without an `agent` line, the name is made from the file's.
echo 'tree main { running }' | tee door-lock.ai 'é b.ai' 'café bar.ai' >9x.ai
for name in door-lock 'café bar'; do
    expect 0 "" build "$name.ai" -o named --with-runtime
done
cc -std=c99 -fsyntax-only named/door_lock.c named/caf__bar.c
expect 1 "an agent cannot be called '_9x'" build 9x.ai -o named
expect 1 "an agent cannot be called '__b'" build 'é b.ai' -o named

echo '/* my callbacks */' >door_lock.c
expect 1 "will not write over 'door_lock.c'" build door-lock.ai
grep -q 'my callbacks' door_lock.c
[[ ! -e door_lock.h ]] || fail "half of the output was written"

# Every warning that the compiler can give can be silenced.
mapfile -t silence < <(find "$root/compiler" -name '*.c' -exec cat {} + | tr -d ' \n' |
    grep -oE '(report_warning|is_silenced)\([^,"]+,"[a-z-]+"|charwarning\[\]="[a-z-]+"' |
    sed -E 's/.*"(.*)"/-Wno-\1/' | sort -u)
((${#silence[@]} > 20)) || fail "only these warnings were found: ${silence[*]}"
expect 0 "" check "${warned[@]}" -Werror "${silence[@]}"

echo 'var gold: i16; sensor effort: 1..3
    planner main { goal rich { want gold >= 10 }; step mine { gives gold += 1; cost effort } }' >miner.ai
expect 0 "memory 128:" build miner.ai --report
