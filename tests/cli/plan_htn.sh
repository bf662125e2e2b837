#!/usr/bin/env bash
# aic plan prints an HTN's whole plan, or why there is none; aic run tells of both as they happen.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

cat >climb.ai <<'END'
enum Hand { left, right }
var height: i16 = -2
sensor grip(hand: Hand): bool
let is_steady(hand: Hand) = grip(hand)
let is_ready = is_steady(left) && !in(resting)

htn climb(top: i16) {
  var chalk: u8 = 9
  memory 4
  limit 50
  task ascend {
    method done { when height >= top }
    method more { do prepare, pull(height + 1), ascend }
  }
  task prepare { method ready { when is_ready }; method { do dip } }
  step dip { needs chalk > 0, grip(right); gives chalk -= 1, is_steady(left) }
  step pull(to: i16) { gives height = to; run running }
}

machine main { state busy { run climb(0); on success -> resting; on failure -> resting }; state resting }
END
expect 0 $'pull(-1)\npull(0)\nsteps 2' plan climb.ai 'grip(left)=true'
expect 0 $'dip\npull(-1)\npull(0)\npull(1)\nsteps 4' plan climb.ai 'grip(right)=true' top=1
expect 0 $'pull(0)\nsteps 2' plan climb.ai 'is_steady(left)=true'
expect 0 $'dip\npull(-1)\npull(0)\nsteps 3' plan climb.ai grip=true 'is_steady(left)=false'
expect 0 'steps 0' plan climb.ai height=0

expect 1 "no plan for ascend (climb.ai:11)
  step dip (climb.ai:16) always failed: 'grip(right)' was false
  method ascend.done (climb.ai:12) always failed: 'height >= top' was false" plan climb.ai
expect 1 "it read grip(left) = false, grip(right) = false, chalk = 9, height = -2" plan climb.ai
expect 1 "'chalk > 0' was false" plan climb.ai 'grip(right)=true' chalk=0
expect 2 "is an HTN, which has no goals" plan climb.ai --goal ascend

# The host is not bound by the target's memory.
expect 0 "would pass the 'memory' of 'climb'" plan climb.ai grip=true top=300
expect 0 $'pull(300)\nsteps 302' plan climb.ai grip=true top=300
echo 'htn main { task dither { method { do dither } } }' >dither.ai
expect 1 "would pass the 'limit' of 'main'" plan dither.ai
echo 'htn main { task pile { method { do pile, pile } } }' >pile.ai
expect 1 "not even with 'memory 20000'" plan pile.ai

expect 0 "climb plans pull(-1), pull(0) by ascend.more" run climb.ai \
    < <(printf '%s\n' 'set grip = true' tick)
expect 0 "climb has no plan for ascend: the last try ended at the 'needs' of dip" run climb.ai \
    < <(echo tick)
