// A recording that begins in the middle, and has a gap.
scene(() => {
  press("Home");
  same([headline(), one("#chapters").hidden], ["floor = 3", true]);
  same([rows("#vars div"), lit("active")], [["floor 3", "trips unknown"], []]);
  stepTo("enter main.busy.moving");
  same(lit("active"), ["busy", "moving"]);
  same(texts(".card[data-light=active] .kind"), ["machine"]);

  press("n");
  same([headline(), all("#ticks .gap").length], ["gap: some records were lost", 1]);
  same(all("[data-light]:not(#legend *)").length, 0);
  same(rows("#vars div"), ["floor 3 before the gap", "trips 1 before the gap"]);

  press("ArrowRight");
  same([headline(), texts("#active li")], ["chime starts", ["trip", "arrive", "chime"]]);
  stepTo("enter main.busy.resting");
  same(lit("active"), ["busy", "resting"]);
});
