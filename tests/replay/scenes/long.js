// Over 100,000 records. The times are only reported.
scene(() => {
  const opened = performance.now();
  press("v");
  const count = Number(one("#scrubber").max) + 1;
  same(count > 100000, true);

  /** @type {number[]} */
  const times = [];
  for (let seek = 1; seek <= 50; seek++) {
    const before = performance.now();
    scrubTo((seek * 61803) % count);
    document.body.getBoundingClientRect(); // so that style and layout are part of the time
    times.push(performance.now() - before);

    // A trip begins every four seconds, just after a tick that finds the lift idle.
    press("PageDown");
    const isIdle = lit("active").includes("idle");
    const trips = Math.floor(parseFloat(texts("#time")[0]) / 4) + (isIdle ? 0 : 1);
    same(rows("#vars div"), [`floor ${trips % 10}`, `trips ${trips}`]);
  }
  press("End");
  same([rows("#vars div"), lit("active")], [["floor 0", "trips 2000"], ["idle"]]);
  same([all("#story li").length < 100, all("*").length < 5000], [true, true]);

  const [median, worst] = [25, 49].map((place) => times.sort((a, b) => a - b)[place].toFixed(1));
  remarks.push(`${count} records, ${texts("#data")[0].length} characters of data`,
    `open after ${opened.toFixed(0)} ms; a seek takes ${median} ms, and at worst ${worst} ms`);
});
