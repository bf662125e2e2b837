#!/usr/bin/env bash
# aic draw shows every part of each kind of behavior, and users' text stays text.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

# `shows FILE BEHAVIOR TEXT...`: Graphviz takes the graph without a word, and the picture has each text.
shows() {
    "$AIC" draw -Wno-preempting-region "$1" ${2:+--behavior "$2"} | dot -Tsvg >picture.svg 2>complaints
    [[ ! -s complaints ]] || fail "Graphviz says of $1 $2: $(<complaints)"
    for text in "${@:3}"; do
        grep -qF -- "$text" picture.svg || fail "the picture of $1 $2 lacks: $text"
    done
}

samples=$root/samples
shows "$samples/crossing/crossing.ai" "" ">serving<" ">H<" ">after 10s<" "exit / set_walkers(red)"
shows "$samples/farmer/farmer.ai" unload ">sequence<" ">walk(barn)<"
shows "$samples/stalker/stalker.ai" main ">motive safety<" ">goal hide<" ">step attack<" ">enemy_down<" ">courage<"
shows "$samples/villager/villager.ai" main ">option rest<" ">energy<" 'fill="#7da0c9"'
shows "$samples/robot/robot.ai" delivery ">task load<" "elsewhere<" ">step give<"
shows "$samples/robot/robot.ai" "" ">agent robot<" ">htn delivery<" ">recharge<"

cat >odd.ai <<'END'
event e
var n: 0..9
machine node {
  on e if n < 2 && n > 0 -> left.b, d
  /// </script> "quoted" */ \N \ <b> &amp;
  parallel edge {
    on e -> edge
    state left { initial b { n++ }; deep history h -> a; state a { on e -> left }; final failure b }
    state right { on e -> reenter d; state c { after 1s -> h }; state d }
  }
}
END
shows odd.ai "" ">H*<" "n &lt; 2 &amp;&amp; n &gt; 0" "(reenter)" "stroke-dasharray" \
    '&lt;/script&gt; &quot;quoted&quot; */ \N \ &lt;b&gt; &amp;amp;'

echo 'event a; event b; machine main { state s { on a -> s; on b -> s } }' >loops.ai
shows loops.ai "" ">a<" ">b<"
(($("$AIC" draw loops.ai | grep -c -- '->') == 2)) || fail "the loops of a state are not one arrow"

echo 'machine main { parallel both { state left; state right } }' >bare_regions.ai
shows bare_regions.ai "" "stroke-dasharray"

expect 0 "" draw "$samples/sentry/sentry.ai" -o sentry.PNG
[[ $(head -c 4 sentry.PNG | tail -c 3) == PNG ]] || fail "that is no PNG"
expect 2 "the format must be" draw "$samples/sentry/sentry.ai" -o sentry.bmp
expect 1 "it has 'main'" draw "$samples/sentry/sentry.ai" --behavior other
PATH=/nowhere expect 1 "install the package 'graphviz'" draw "$samples/sentry/sentry.ai" -o sentry.svg
[[ ! -e sentry.svg ]] || fail "a failed run left a file"
PATH=/nowhere expect 0 "" draw "$samples/sentry/sentry.ai" -o sentry.dot
