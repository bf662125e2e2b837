# shellcheck shell=bash
# Takes from what `aic run --verbose` prints all that a device does not record: the prompt's own
# lines, calls into C, and the ticks that had nothing else.
as_recorded() {
    awk '!/^ *[0-9]+\.[0-9]+s  / || $2 == "call" { next }
         $2 == "tick" && NF == 2 { tick = $0; next }
         tick && !(NF == 2 && $2 ~ /^(start|stop|send)$/) { print tick }
         { tick = ""; print }'
}
