// Words that mean something to HTML, XML, JSON, DOT or JavaScript stay words.
scene(() => {
  // Written as they are, two of these would end the script.
  const words =
    "<\x2fscript><img src=x> <\x21-- <script> ' */ \\N \\ &amp; &#60; {{data}} \u2028 ]]>";
  same([all("script").length, all("img").length, all(".card > svg").length], [3, 0, 3]);
  same(texts("#chapters option"), [`Failed: "${words}"`]);
  same(headline().includes(words), true);
  same(one(".card summary").title, `"${words}"`);

  const tips = all(".card a").map((link) => link.getAttribute("xlink:title") || "");
  const prose = words.replace("&amp; &#60;", "& <"); // PlantUML has entities of its own
  same(tips.filter((tip) => tip.includes("script")), [`"${words}"`, prose, prose, `"${words}"`]);

  press("Home");
  same(texts("#row0 .text"), [`"${words}"`]);
  stepTo("enter main.only");
  same(texts("#position"), ['<\x21--<script>"*\\ &amp;.ai:7']);
  same(texts("#source"), [`state only { run door } // "${words}"`]);
  stepTo("enter door.ajar");
  same([lit("active"), lit("chosen")], [["ajar", "only"], ["push"]]);
});
