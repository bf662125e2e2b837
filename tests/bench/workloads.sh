# shellcheck shell=bash disable=SC2154 # $bench is set by run
# The workloads. A variant's agent is made from its base's, so that they differ in nothing else.

# Each line: name, base, driver, the other implementations, and macros for the driver and for all.
workloads() {
    cat <<'END'
flat flat machine by_hand,msm
flat_timer flat machine by_hand -DTICKS
flat_region flat machine by_hand -DREGION
nested nested machine by_hand,msm
nested_named nested machine -
nested_history nested machine by_hand -DHISTORY
large large machine -
large_named large machine -
tree tree tree by_hand
tree_named tree tree -
tree_exit tree tree by_hand -DEXIT_HOOK
utility utility worlds by_hand -DONE_TICK
htn htn worlds by_hand -DAFRESH
goap_small goap_small worlds -
goap_combat goap_combat worlds - -DCOMBAT
goap_combat_search goap_combat worlds - -DCOMBAT
goap_large goap_large worlds - -DCRAFTING
END
}

# Gives each call with a constant argument a declaration of its own.
name_calls() {
    sed -E '/^(command|sensor|action) /d; s/(effect|holds|work)\(([0-9]+)\)/\1_\2/g' "$1"
    grep -oE '(effect|holds|work)\([0-9]+\)' "$1" | sort -uV | sed -E '
        s/effect\((.*)\)/command effect_\1 = "fx(\1)"/
        s/holds\((.*)\)/sensor holds_\1: bool = "cond(\1)"/
        s/work\((.*)\)/action work_\1 = "(aic_status)act(\1)"/'
}

# `agent_of NAME BASE` prints the workload's agent.
agent_of() {
    local base=$bench/agents/$2.ai
    case $1 in
    *_named) name_calls "$base" ;;
    flat_timer)
        sed 's/^agent subject/& { clock "bench_now" }/
            s/state Paused {/& after 1ms -> Ready { effect(12) }/' "$base"
        ;;
    flat_region)
        sed 's/^machine main {/& parallel both { state player {/' "$base"
        echo 'state lamp {
            state Bright { on low_battery -> Dim { effect(12) } }
            state Dim { on insert -> Bright { effect(13) } }
        } } }'
        ;;
    nested_history) sed 's/initial Travel/initial Last; history Last -> Travel/' "$base" ;;
    tree_exit)
        sed 's/work(15)/hooked/' "$base"
        echo 'command effect(id: u8) = "fx(id)"; action hooked { run work(15); exit { effect(1) } }'
        ;;
    goap_combat_search) sed 's/solve table/solve search/' "$base" ;;
    *) cat "$base" ;;
    esac
}

# `wide_machine N`: N states, in groups of ten.
wide_machine() {
    awk -v groups=$(($1 / 10)) 'BEGIN {
        print "command effect(id: u8)\nevent forth; event onward\nmachine main {"
        for (g = 0; g < groups; g++) {
            printf "state g%d {\non onward -> g%d\n", g, (g + 1) % groups
            for (s = 0; s < 9; s++)
                printf "state s%d { enter { effect(%d) }; on forth -> s%d }\n", s, (g + s) % 250, (s + 1) % 9
            print "}"
        }
        print "}"
    }'
}

# `wide_tree N`: N nodes, in branches of ten.
wide_tree() {
    awk -v branches=$(($1 / 10)) 'BEGIN {
        print "sensor holds(id: u16): bool\naction work(id: u16)\ntree main { reactive selector {"
        for (b = 0; b < branches; b++) {
            printf "reactive sequence { check holds(%d); sequence {\n", b
            for (i = 0; i < 7; i++)
                printf "work(%d)\n", 7 * b + i
            print "} }"
        }
        print "} }"
    }'
}
