#!/usr/bin/env bash
# aic plan prints whole plans, or why there is none; aic run tells of both as they happen.
# shellcheck source=tests/cli/expect.bash
. "$(dirname "$0")/expect.bash"

# `plans LINES ARGUMENT...`: standard output is exactly those lines, which `|` separates.
plans() {
    local wanted=$1 output
    shift
    output=$("$AIC" plan "$@" 2>/dev/null | paste -sd'|') || true
    [[ $output == "$wanted" ]] || fail "aic plan $*: expected '$wanted', got '$output'"
}

# `tells TEXT FILE LINE...`: those lines make aic run say the text.
tells() {
    local text=$1 file=$2
    shift 2
    expect 0 "$text" run "$file" < <(printf '%s\n' "$@")
}

cat >farm.ai <<'END'
enum Place { home, field }
var berries: 0..5
sensor hunger: 0..100
sensor fed: bool
sensor place: Place
sensor clean(at: Place): bool
sensor frost: -20..20
let mild = frost < 5
action work

planner main {
  goal eat { score ramp(hunger, 0, 100); want fed }
  goal tidy(at: Place) { score 0.5; want clean(at) }
  step go(to: Place) { needs place != to; gives place = to; cost 2; run travel(to) }
  step pick { needs place == field, frost <= 0; gives berries += 1; cooldown 1s; run work }
  step dine { needs berries >= 2; gives fed, berries -= 2 }
  step sweep(at: Place) { needs place == at, mild; gives clean(at) }
}

planner travel(to: Place) {
  var dressed: bool = mild
  goal arrive(at: Place) { when at == to; want place == at }
  step dress { gives dressed }
  step walk(at: Place) { needs dressed; gives place = at }
}
END
plans 'go(field)|pick|pick|dine|cost 5' farm.ai hunger=90
plans 'dine|cost 1' farm.ai hunger=90 berries=2
plans 'sweep(home)|cost 1' farm.ai hunger=10
plans 'go(field)|sweep(field)|cost 3' farm.ai 'clean(home)=true'
plans 'go(field)|sweep(field)|cost 3' farm.ai --goal 'tidy(field)'
plans 'pick|pick|dine|cost 3' farm.ai --goal eat place=field
plans 'cost 0' farm.ai clean=true
plans 'walk(field)|cost 1' farm.ai --planner travel to=field
plans 'dress|walk(field)|cost 2' farm.ai --planner travel to=field mild=false
plans 'dress|walk(field)|cost 2' farm.ai --planner travel to=field dressed=false

# A better goal without a plan is explained, and passed over.
plans 'sweep(home)|cost 1' farm.ai hunger=90 frost=3
expect 0 "no plan for eat (farm.ai:12), which wants fed
  it wants 'fed', which nothing can reach
    dine would give it, but needs 'berries >= 2', which nothing can reach
      pick would give it, but needs 'frost <= 0', which no step gives
  it read " plan farm.ai hunger=90 frost=3
expect 1 "frost = 9" plan farm.ai hunger=90 frost=9
plans '' farm.ai hunger=90 frost=9

expect 1 "did you mean 'hunger'?" plan farm.ai hungr=1
expect 1 "expected a member of 'Place'" plan farm.ai place=1
expect 1 "expected one name=value" plan farm.ai 'fed=true; tick'
expect 2 "expected name=value, not 'fed'" plan farm.ai fed
expect 1 "did you mean 'tidy'?" plan farm.ai --goal tidi
expect 1 "one of these: 'main', 'travel'" plan farm.ai --planner trip
echo 'tree main { success }' >tree.ai
expect 1 "'tree.ai' has no planner" plan tree.ai

cat >coin.ai <<'END'
var coin: bool = true
var tea: bool
var bun: bool
planner main {
  goal lunch { want tea, bun }
  step buy_tea { needs coin; gives tea, !coin }
  step buy_bun { needs coin; gives bun, !coin }
}
END
expect 1 "undo, use up or overshoot" plan coin.ai

tells "main plans for eat: go(field)" farm.ai 'set hunger = 90' tick
tells "frost = 7" farm.ai 'set hunger = 90' 'set frost = 7' tick
tells "berries = 1" farm.ai 'set hunger = 90' 'set frost = 7' 'set berries = 1' tick
tells "pick is cooling down" farm.ai 'set hunger = 90' 'set place = field' 'set work = failure' \
    tick tick

# The same from a table, which has too many checks to be rows of the walk.
cat >vault.ai <<'END'
sensor open: bool
sensor depth: -50..50
sensor key(n: 1..30): bool
sensor lock(n: 1..30): bool
planner main {
  goal rob { want open, depth < 0 }
  step turn(n: 1..30) { needs key(n), lock(n); gives open; cooldown 1s; run failure }
}
END
tells "no plan for rob, which wants open, depth <= -1; it read " vault.ai tick
tells "depth = -7" vault.ai 'set depth = -7' tick
tells "turn(4) is cooling down" vault.ai 'set depth = -7' 'set key = true' 'set lock(4) = true' \
    tick tick

# A search tells its whole plan, and the host is not bound by the target's memory.
cat >mine.ai <<'END'
var ore: 0..40
var rich: bool
sensor lit: bool
sensor toll: -5..5
action dig
planner main {
  solve SOLVER
  memory 8
  budget 1000
  goal prosper { want rich }
  step mine { needs lit, toll < 4; gives ore += 2; cost toll; cooldown 1s; run dig }
  step sell { needs ore == 40; gives rich }
}
END
for solver in search fast; do
    sed "s/SOLVER/$solver/" mine.ai >"$solver.ai"
    plans 'mine|mine|sell|cost 7' "$solver.ai" lit=true ore=36 toll=3
    plans "$(printf 'mine|%.0s' {1..20})sell|cost 21" "$solver.ai" lit=true toll=-2
    expect 0 "would run out of memory" plan "$solver.ai" lit=true
    expect 1 "needs 'lit', which no step gives" plan "$solver.ai"
    tells "plans for prosper: mine, mine, sell" "$solver.ai" 'set lit = true' 'set ore = 36' tick
    tells "toll = 5" "$solver.ai" 'set lit = true' 'set toll = 5' tick
    tells "mine is cooling down" "$solver.ai" 'set lit = true' 'set ore = 36' 'set dig = failure' \
        tick tick
done
