// A machine and a tree, by every means of moving through them.
scene(async () => {
  same([headline(), lit("active")], ["enter main.idle", ["idle"]]);
  same(texts("#chapters option"), ["a trip", "an alarm"]);

  press("ArrowRight");
  same([headline(), texts("#position")], ["event called(3)", ["lift.ai:8"]]);
  press("ArrowRight");
  same(lit("chosen"), ["called [to != floor] /"]);
  same(texts(".route"), ["idle → moving"]);
  same(rows(".fact"),
    ["trigger on called", "event called(3)", "guard to != floor", "does floor = to; trips++"]);

  press("PageDown");
  same([lit("active"), texts("#active li")], [["busy", "moving"], ["main.busy.moving"]]);
  same([rows("#vars div"), texts("#vars .changed")], [["floor 3", "trips 1"], ["3", "1"]]);

  press("Shift+ArrowRight");
  same([headline(), texts("#time"), texts("#vars .changed")], ["travel starts", ["1.000s"], []]);
  same(lit("active"),
    ["busy", "moving", "random", "selector", "sequence", "travel", "tree trip", "weight 1"]);
  same(lit("succeeded"), ["check is_clear", "close_door", "sequence"]);
  same([lit("failed"), lit("chosen"), lit("chosen old").length], [["invert"], [], 1]);
  same(texts("#story [aria-selected=true] .text"), ["travel starts"]);

  // The tick in which nothing happens is passed over, unless every node is asked for.
  press("PageDown");
  same([texts("#time"), lit("failed old")], [["3.000s"], ["invert"]]);
  same(texts("#active li"), ["main.busy.moving", "trip", "arrive", "wait 2s"]);
  same(["action arrive", "arrive", "wait 2s"].filter((box) => !lit("active").includes(box)), []);
  press("v", "PageUp");
  same([headline(), texts("#time")], ["return running", ["2.000s"]]);
  press("v");
  same(headline(), "travel starts");

  press("]");
  same([headline(), one("#chapters").value], ["an alarm", one("#scrubber").value]);
  same([all("[data-light]:not(#legend *)").length, texts(".reason")], [0, []]);
  same(rows("#vars div"), ["floor unknown", "trips unknown"]);
  press("End", "ArrowRight");
  same([lit("active"), lit("halted").includes("close_door")], [["idle"], true]);
  press("Home", "ArrowLeft");
  same(headline(), "a trip");

  scrubTo(3);
  same(headline(), "event called(3)");
  one("#previous").click();
  same(headline(), "enter main.idle");
  one("#row1").click();
  same(headline(), "start");
  one("#chapters").value = all("#chapters option")[1].getAttribute("value") || "";
  one("#chapters").dispatchEvent(new Event("change"));
  press("[");
  same(headline(), "a trip");

  const width = one(".card > svg").getBoundingClientRect().width;
  press("+");
  same(one(".card > svg").getBoundingClientRect().width > width, true);

  // Space belongs to a button that has the focus.
  one("#next").focus();
  press(" ");
  same(one("#play").getAttribute("aria-pressed"), "false");
  one("#story").focus();
  press(" ");
  await pause(1100);
  press(" ");
  await pause(1000);
  same(one("#scrubber").value, "4");
  press(" ");
  await pause(30000);
  same([headline(), one("#play").getAttribute("aria-pressed")], ["enter main.idle", "false"]);
  same(one("#scrubber").value, one("#scrubber").max);
});
