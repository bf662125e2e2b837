#!/usr/bin/env bash
# aic verify says "proved" only of a complete search, and its counterexamples fail as tests.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

# `verdict STATUS TEXT AGENT [OPTION...]`. A violation must then fail under aic test.
verdict() {
    echo "$3" >a.ai
    expect "$1" "$2" verify a.ai "${@:4}"
    if (($1 == 1)); then
        "$AIC" verify a.ai "${@:4}" >found 2>/dev/null || true
        cat found >>a.ai
        expect 1 "1 failed" test a.ai
    fi
}

crossing=$(<"$root/samples/crossing/crossing.ai")
expect 0 "3 passed" test "$root/samples/crossing/crossing.ai"
verdict 1 $'  send button\n  tick 3s\n  tick 2s\n  send ambulance\n  send ambulance_gone\n}' "$crossing"
verdict 0 "proved" "${crossing/-> where_it_was/-> serving}"
verdict 3 "stopped at 3 states" "${crossing/-> where_it_was/-> serving}" --max-states 3

verdict 3 "stopped after 1 s" 'var n: u32; tree main { do { n++ } }; invariant "few" n < 4000000000' --timeout 1
verdict 3 "only some values were tried of 'x'" 'sensor x: u32; var b: bool; tree main { do { b = x % 1000003 == 7 } }
    invariant "any" b || !b'
verdict 0 "C writes no var" 'var n: u32; sensor x: u32; tree main { do { n += x } }'
verdict 1 "set x = 11" 'sensor x: 0..20; var last: 0..20; tree main { do { last = x } }; invariant "not 11" last != 11'
verdict 1 "set on = true" 'sensor on: bool; var b: bool; machine main { state a { enter { b = on }; after 1s -> z }; final z }
    invariant "off \"at\" first" !b'

verdict 0 "the state 'main.c' can never be reached" 'var n: 0..3; event e
    machine main { state a { on e -> b { n = 1 } }; state b { on e if n == 2 -> c; on e -> a }; state c { on e -> a } }'
expect 0 "the transition 'on e if n == 2 -> c' can never" verify a.ai
expect 1 "never-reached" verify -Werror a.ai

verdict 1 "stuck in 'main'" 'var go: bool; tree main { wait until go }'
verdict 0 "proved" 'event e; machine main { state a { on e -> b }; final b }'
verdict 0 "dead ends that are allowed" $'event e; machine main { state a { on e -> b }\n state b // aic: allow dead-end\n}'

verdict 1 "tick 5001ms" 'sensor done: bool; machine main { state a { when done -> a } }; invariant "brief" elapsed(a) <= 5s'
verdict 0 "proved" 'machine main { state a { when elapsed(a) >= 5s -> a } }; invariant "brief" elapsed(a) <= 5s'
verdict 1 "deferred_full" 'event e; event f; machine main { state a { defer e; on f -> b }; state b { on f -> a } }'
verdict 1 "expect fault deferred_full" $'agent a { queue 1 }; var n: 0..2; event e; on e { n++ }; invariant "few" n < 2 || in(a)\nevent f; machine main { // aic: allow deferred_full\n state a { defer e; on f if n == 2 -> b }; state b { on f -> a } }'
verdict 1 "'step_limit' can happen" $'agent a { queue 1; limit 3 }; event x; on x {}\n// aic: allow queue_full
    machine main { state a { on x -> b { raise x; raise x } }; state b { always -> c }; state c { always -> b } }'
verdict 1 "plan_memory" 'var n: 0..9; planner main { solve search; memory 3; goal g { want n == 9 }; step up { gives n += 1 } }'

# `b` ends between 5 s and 7 s only after an event that comes between two deadlines.
race='event e; var is_between: bool; invariant "never between" !is_between
    machine main { parallel all {
        state one { state a { after 5s -> a2 }; state a2 { after 2s -> a3 }; state a3 { after 1min -> all } }
        state two {
            state idle { on e if in(a) -> b }
            state b { after 3s -> b2 { is_between = in(a2) } }
            state b2
        }
    } }'
verdict 1 "wait 2001ms" "$race"
verdict 0 "proved" "${race/after 3s/after 8s}"
verdict 3 "So was every course in which events come only at deadlines" 'event e; machine main { parallel all {
    state one { state a { after 1s -> a2 }; state a2 { after 1s -> a } }
    state two { state b { on e -> b2 }; state b2 { after 3s -> b } } } }' --max-states 21

# A call of C may change any later answer in the same tick.
verdict 1 "after call 1 set pulse = failure" 'action pulse; var missed: bool; invariant "both" !missed
    tree main { pulse; selector { pulse; do { missed = true } } }'
expect 1 "1 failed" test --native a.ai
verdict 1 "after call 1 set is_open = true" 'sensor is_open: bool; command open; var b: bool; invariant "shut" !b
    tree main { check !is_open; open; check is_open; do { b = true } }'
expect 1 "1 failed" test --native a.ai

# Time that is stored or compared with a var.
held='event release; var held: duration; machine main { state pressed { on release { held = elapsed(pressed) } } }'
verdict 1 "wait 9s" "$held; invariant \"brief\" held < 5s"
verdict 1 "tick 1ms for 33ms" "$held; invariant \"not 34\" held != 34"
verdict 3 "only some values were tried of 'pressed elapsed'" "$held; invariant \"any\" held != 20h" --max-states 50
verdict 0 "proved" 'event e; var limit: duration = 300ms; on e { limit = 200ms }
    machine main { state a { when elapsed(a) >= limit -> a } }; invariant "brief" elapsed(a) <= 300ms'

# Written out at each use, these lets would come to 40 million parts, and gigabytes.
{
    echo 'sensor s: u8; var v: u8; tree main { running }; let d12 = v > 3 ? 1 : 0'
    for i in {0..9}; do echo "let d$((i + 2)) = d$((i + 3)) + d$((i + 3))"; done
    for i in {1..6000}; do echo "invariant \"number $i\" v != 77 || d2 == 1024"; done
    echo 'invariant "the last" odd; let odd = s != 201'
} >a.ai
expect 1 "set s = 201" verify a.ai
