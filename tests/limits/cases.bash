# shellcheck shell=bash
# The cases of `run`, in the order of docs/limits.md.

idle='tree main { running }\n'
flag='sensor s: bool\n'

# Text

slow_limit tokens 499994 "more than 1000000 words" "${idle}command c\ncommand d {[[c;]]}"
limit name 255 "longer than 255" "${idle}var [[x]]: bool"
limit imports 100 "nested more than 100" "[[import \"f#.ai\"\ff#.ai\f]]$idle"
limit nodes 498 "more than 500 deep" "${flag}tree main { [[when s {\n]] running [[}]] }"
limit states 498 "more than 500 deep" "event e\nmachine main { [[state s {\n]] on e { } [[}]] }"
limit parallels 498 "more than 500 deep" "tree main { [[parallel all { running\n]] [[}]] }"
limit else_if 498 "more than 500 deep" "var v: u16\nevent e\non e { [[if v == # { v = @ } else ]] { v = 0 } }\n$idle"
limit ifs 100 "inside 100 others" "${flag}command c\ntree main { do { [[if s {\n]] c [[}]] } }"
limit elses 100 "inside 100 others" "${flag}command c\ntree main { do { [[if s { c } else { c\n]] [[}]] } }"
limit sum 498 "more than 500 deep" "sensor s: u8\ntree main { check s[[ + s]] > 1 }"
limit conjunction 249 "more than 500 deep" "${flag}tree main { check [[s && (s || ]] s [[)]] }"
limit negations 499 "more than 500 deep" "${flag}tree main { check [[!]]s }"
limit choices 499 "more than 500 deep" "${flag}var v: u16\ntree main { do { v = [[s ? # : ]]0 } }"
limit calls 499 "more than 500 deep" "sensor f(x: u8): i16\ntree main { wait [[f(]]1[[)]] }"
limit minimums 499 "more than 500 deep" "sensor s: u8\ntree main { wait [[min(s, ]]s[[)]] }"
limit scores 498 "more than 500 deep" "sensor s: score\ntree main { check chance(s[[ * s]]) }"
limit lets_of_let 499 "more than 500 deep" "sensor s: u8\nlet f(x: u8) = x + s\ntree main { wait [[f(]]s[[)]] }"
refused parentheses 400000 "nested" "tree main { check [[(]]true[[)]] }"
refused braces 300000 "nested" "tree main { [[try {]] running [[}]] }"
refused chain 400000 "nested" "${flag}tree main { check s[[ && s]] }"
refused deep_states 20000 "full names of all states" "machine main { [[400:state deep_down {\n]] [[state s#\n]] [[400:}]] }"
slow builds deep_states 3000 "event e\nmachine main { [[400:state d {\n]] [[state s# { on e -> s@ }\n]] state s# [[400:}]] }"
slow_limit paths 10356 "full names of all states" "machine main { [[40:state a_rather_long_name {\n]] [[state s#\n]] [[40:}]] }"

# Declarations and values

limit parameters 31 "more than 32 parameters" "command c([[p#: u8, ]]last: u8)\n$idle"
slow_limit members 30000 "has 30001 members" "enum Many { [[m#\n]] }\nvar v: Many\n$idle"
slow_limit events 30000 "more than 30000 events" "[[event e#\n]]$idle"
limit inbox 4096 "cannot be" "agent big { inbox # }\nevent e(n: u8)\n$idle"
limit queue 4096 "cannot be" "agent big { queue # }\nevent e\nmachine main { state a { defer e } }"
limit limit 30000 "cannot be" "agent big { limit # }\nevent e\non e { raise e }\n$idle"
limit curve 64 "64" "sensor s: u8\ntree main { check chance(curve(s[[, #, 0.5]])) }"
limit ticks 10000000 "more than 10000000 ticks" "${idle}test \"long\" { tick 1ms for #ms }"

# Definitions that use each other

limit let_chain 500 "nested more than 1000" "tree main { check d0 }\n[[let d# = !d@\n]]sensor d#: bool"
limit command_chain 499 "nested more than 1000" "tree main { d0 }\n[[command d# { d@ }\n]]command d#"
limit tree_chain 498 "nest.* more than 1000" "tree main { d0 }\n[[tree d# { d@ }\n]]action d#"
limit machine_chain 249 "nest.* more than 1000" "tree main { d0 }\n[[machine d# { state a { run d@ } }\n]]action d#"
limit constant_chain 500 "nested more than 1000" "tree main { wait d0 }\n[[const d# = d@ + 1\n]]const d# = 1"

lets='tree main { check d0 }\n[[let d# = d@ && d@\n]]sensor d#: bool'
commands='tree main { d0 }\n[[command d# { d@; d@ }\n]]command d#'
trees='tree main { d0 }\n[[tree d# { d@; d@ }\n]]action d#'
machines='tree main { d0 }\n[[machine d# { state a { run d@ } state b { run d@ } }\n]]action d#'
limit lets 13 "grows by more than 20000" "$lets"
limit commands 15 "grows by more than 100000" "$commands"
slow_limit trees 15 "grows by more than 100000" "$trees"
slow_limit machines 14 "grows by more than 100000" "$machines"
for kind in lets commands trees machines; do
    refused "$kind" 40 "grows by more than" "${!kind}"
done
slow_limit all_nodes 99999 "over 100000 nodes" "action a(n: u32)\ntree main { [[a(#)\n]] }"
refused tasks 40 "more than 20000 tasks" "htn main { [[task t# { method { do t@, t@ } }\n]] task t# { method { do s } }; step s { } }"
refused options 40 "too large|grows by" "tree main { d0 }\n[[utility d# { option o(n: 1..2) { run d@ } }\n]]action d#"
refused steps 40 "too large|grows by" "var v: bool\ntree main { d0 }\n[[planner d# { goal g { want v }; step s(n: 1..2) { gives v; run d@ } }\n]]action d#"
slow_limit places 50 "too many states" "event e\nmachine m { [[1000:state s# { on e -> s0 }\n]] }\nutility main { option o(n: 1..#) { run m } }"
refused copied_code 4000 "too many states" "var v: u8\ntree t { do { [[5000:v += v\n]] } }\nutility main { option o(n: 1..#) { run t } }"

refused import_cycle 2 "'f0.ai' imports 'f1.ai'" "[[import \"f#.ai\"\ff#.ai\f]]import \"big.ai\""
refused let_cycle 2 "d0 -> d1 -> d2 -> d0" "tree main { check d0 }\n[[let d# = d@\n]]let d# = d0"
refused constant_cycle 2 "d0 -> d1 -> d2 -> d0" "tree main { wait d0 }\n[[const d# = d@\n]]const d# = d0"
refused command_cycle 2 "d0 -> d1 -> d2 -> d0" "tree main { d0 }\n[[command d# { d@ }\n]]command d# { d0 }"
refused tree_cycle 2 "d0 -> d1 -> d2 -> d0" "tree main { d0 }\n[[tree d# { d@ }\n]]tree d# { d0 }"

# Planning and deciding

goal='var v: bool\nplanner main { goal g { want v }\n'
slow_limit combinations 4096 "4096" "$goal step s(n: 1..#) { gives v } }"
refused ground_steps 1000 "4096" "$goal step s(a: 1..#, b: 1..#) { gives v } }"
slow_limit steps 30 "more than 30000 steps" "$goal [[step s#(n: 1..1000) { gives v }\n]] }"
slow_limit options 30 "more than 30000" "sensor s(n: u16): score\nutility main { [[option o#(n: 1..1000) { score s(n) }\n]] }"
refused ground_steps 1000 "more than 30000 steps|grows by" "$goal [[step s#(n: 1..#) { gives v }\n]] }"
slow builds goals_and_steps 1000 "var at: 1..#\nplanner main { goal g(n: 1..#) { want at == n }; step s(n: 1..#) { gives at = n } }"
slow_limit pairs 2236 "product is more than" "var at: 1..#\nplanner main { goal g(n: 1..#) { want at == n }; step s(n: 1..#) { gives at = n } }"
slow_limit conditions 4096 "more than 4096 conditions" "sensor p(n: u16): bool\n$goal step s { gives v\n[[needs p(#)\n]] } }"
slow_limit effects 4095 "more than 4096 effects" "sensor p(n: u16): bool\n$goal step s { gives v\n[[gives p(#)\n]] } }"
slow_limit copied_lines 120 "grows by more than 600000" "sensor p(n: u16): bool\n$goal step s(n: 1..#) { gives v\n[[1000:needs p(n + #)\n]] } }"
limit cost 65535 "65535" "$goal step s { gives v; cost # } }"
limit memory 1000000 "cannot be" "var n: u32\nplanner main { solve search; memory #; goal g { want n == 9 }; step s { gives n += 1 } }"
limit budget 1000000 "cannot be" "$goal solve search; budget #; step s { gives v } }"
limit htn_memory 20000 "cannot be" "htn main { memory #; task t { method { do s, t } }; step s { } }"
refused instance 2000 "more than 64 MB" "agent big { queue 4096 }\nevent e([[31:p#: u32, ]]last: u32)\nmachine m { state a { defer e } }\ntree main { parallel all { [[m\n]] } }"

# Other formats

limit nesting.puml 100 "nested more than 100" "[*] --> s0\n[[state s# {\n]][[}\n]]"
limit nesting.mmd 100 "nested more than 100" "stateDiagram-v2\n[[state s# {\n]][[}\n]]"
limit line.mmd 19994 "more than 20000 bytes" "stateDiagram-v2\na --> b[[ ]]"
slow_limit size.mmd 131070 "over 2 MiB" "stateDiagram-v2\na --> b\n[[%% some comment\n]]"
limit behaviors.puml 32 "more than 32 behaviors" "[*] --> a\n[[a : go [x == #] / f()\n]]/'! \$CONFIG : toml\n'/"
limit forks.mmd 200 "more than 200 forks" "stateDiagram-v2\n[[state f# <<fork>>\ns# --> f#\nf# --> s@\n]]"

# Where aic is built without expat, there is no more to test.
[[ ${AIC_HAS_EXPAT:-ON} == ON ]] || return 0
root_tag='<root BTCPP_format="4">'
limit nesting.scxml 199 "nest more than 200" "<scxml>[[<state id=\"s#\">\n]][[</state>]]</scxml>"
limit nesting.xml 197 "more than 200|200 levels" "$root_tag<BehaviorTree ID=\"t0\">[[<Inverter>\n]]<Work/>[[</Inverter>]]</BehaviorTree></root>"
limit includes.xml 100 "nested more than 100" "[[$root_tag<include path=\"f#.xml\"/></root>\ff#.xml\f]]$root_tag<BehaviorTree ID=\"t0\"><Work/></BehaviorTree></root>"
limit code.scxml 199 "nested too deeply" "<scxml><state id=\"a\"><transition cond=\"[[(]]true[[)]]\"/></state></scxml>"
slow_limit wildcards.scxml 706 "more than 500000 events" "<scxml>[[<state id=\"s#\"><transition event=\"e#\"/><transition event=\"*\" target=\"s0\"/></state>\n]]</scxml>"
slow_limit nodes.xml 19999 "over 20000 nodes" "$root_tag<BehaviorTree ID=\"t0\"><Sequence>[[<Work/>\n]]</Sequence></BehaviorTree></root>"
refused subtrees.xml 40 "over 20000 nodes" "${root_tag/>/ main_tree_to_execute=\"t0\">}[[<BehaviorTree ID=\"t#\"><Sequence><SubTree ID=\"t@\"/><SubTree ID=\"t@\"/></Sequence></BehaviorTree>\n]]<BehaviorTree ID=\"t#\"><Work/></BehaviorTree></root>"
refused entities.scxml 40 "entit" "<!DOCTYPE scxml [ <!ENTITY e0 \"x\">[[<!ENTITY e@ \"&e#;&e#;\">\n]] ]><scxml><state id=\"&e#;\"/></scxml>"
