// Without Graphviz, all but the diagrams is there.
scene(() => {
  same([all(".card").length, one("#problem").hidden], [0, false]);
  same(texts("#problem")[0].includes("install the package 'graphviz'"), true);
  stepTo("travel starts");
  same(texts("#active li"), ["main.busy.moving", "trip", "travel"]);
  same([rows("#vars div"), texts(".route")], [["floor 3", "trips 1"], ["idle → moving"]]);
});
