// The reasons of a utility, a planner and an HTN, in a test that fails.
scene(() => {
  same(headline(), "the test fails: this does not hold\nexpected: running\nactual:   not running");
  same(texts("#source"), ["expect running walk"]);
  same(texts("#chapters option"), ["Failed: it fails to get out"]);
  same(rows(".score"), ["leave 0.75", "rest(hall) 0.25", "rest(yard) 0.25"]);
  same(rows(".score.chosen"), ["leave 0.75"]);
  same(rows(".fact"), [
    "no plan for out, which wants is_out; it read is_out = false, has_key = false",
    "plan for linger: force",
    "tried top.2",
    "plan kick, push by top.2",
  ]);
  same(lit("active"), ["option leave", "step force", "step kick", "utility main"]);
  same(lit("chosen"), ["2. method", "goal linger", "task top"]);
  same([lit("failed"), lit("halted")], [["goal out"], ["option rest(at: Room)"]]);

  press("p");
  same(headline().startsWith("warning: escape has no plan"), true);
  same(texts(".reason.current .kind"), ["planner"]);
  press("PageUp");
  same([rows(".score.chosen"), rows(".fact")], [["rest(hall) 0.25"], []]);
});
