// The heading, and the summary with its sorting and filters.

const STATES = {
  differs: "differ",
  identical: "identical",
  not_compared: "not compared",
  different_inputs: "different inputs",
  unreadable: "unreadable",
};

const shareOf = (finding) => finding.differing / (finding.counted || 1);

function shareCell(finding) {
  if (finding.state !== "differs") return html("span", { class: "faint" }, STATES[finding.state]);
  if (finding.inputs === 0) return "failed";
  if (finding.differing === 0) return "some";
  const percent = 100 * shareOf(finding);
  const bar = html("span", { class: "share", style: `--share: ${Math.max(percent, 2)}%` });
  return [percent < 0.1 ? "<0.1%" : `${percent.toFixed(1)}%`, bar];
}

/** `key` orders a column, and numbers start with the largest. */
const COLUMNS = [
  { title: "function", key: (it) => it.symbol, style: "mono", content: (it) => html("button", {}, it.symbol.replace("__imf_", "")) },
  { title: "family", key: (it) => it.family ?? "", style: "faint", content: (it) => it.family },
  { title: "differing inputs", key: (it) => it.differing, style: "number", content: (it) => it.differing > 0 && whole(it.differing) },
  { title: "share", key: (it) => (it.state === "differs" ? shareOf(it) : -1), style: "number", content: shareCell },
  { title: "largest ULP", key: (it) => it.largest_ulp ?? -1, style: "number", content: (it) => it.largest_ulp !== null && brief(it.largest_ulp) },
  { title: "kinds", key: (it) => Object.keys(it.kinds).join(), style: "kinds", content: (it) => Object.keys(it.kinds).join(", ") },
];

/** What programs call most, each in f32 and then in f64. */
const COMMON = "exp log pow sin cos tanh sqrt rsqrt tan atan2 erf exp2 log2 log10 log1p expm1 acos asin atan sincos hypot cbrt sinh cosh erfc"
  .split(" ")
  .flatMap((stem) => [`__imf_${stem}f`, `__imf_${stem}`]);

/** Until a heading is pressed: those that differ first, the common ones first among them. */
function openingOrder(a, b) {
  const differs = (it) => it.state === "differs";
  const rank = (it) => (COMMON.includes(it.symbol) ? COMMON.indexOf(it.symbol) : COMMON.length);
  return differs(b) - differs(a) || rank(a) - rank(b) || shareOf(b) - shareOf(a);
}

const order = { column: null, sign: 1 };

const rows = new Map(
  comparison.functions.map((finding) => {
    const row = html("tr", {}, COLUMNS.map((column) => cell(column.style, column.content(finding))));
    row.addEventListener("click", () => {
      choose(finding);
      location.replace(`#${finding.symbol}`);
      byId("detail").scrollIntoView({ block: "nearest" });
    });
    return [finding, row];
  }),
);

function choose(finding) {
  for (const [other, row] of rows) row.classList.toggle("chosen", other === finding);
  showDetail(finding);
}

/** Redraws the summary, and gives the functions in it. */
function refresh() {
  const [search, state, kind, pair] = ["search", "state", "kind", "pair"].map((id) => byId(id).value);
  const words = search.toLowerCase().split(/\s+/);
  const passes = (it) =>
    words.every((word) => `${it.symbol} ${it.family}`.includes(word)) &&
    (!state || it.state === state) &&
    (!kind || kind in it.kinds) &&
    (!pair || it.differing_pairs.some((sides) => sides.join() === pair));
  const key = order.column?.key;
  const byColumn = (a, b) => order.sign * ((key(a) > key(b)) - (key(a) < key(b)));
  const shown = comparison.functions.filter(passes);
  shown.sort(key ? byColumn : openingOrder);
  byId("summary").tBodies[0].replaceChildren(...shown.map((finding) => rows.get(finding)));
  byId("shown").value = `${whole(shown.length)} of ${whole(rows.size)}`;
  for (const column of COLUMNS) {
    const direction = order.sign > 0 ? "ascending" : "descending";
    column.heading.ariaSort = column === order.column ? direction : null;
  }
  return shown;
}

function buildSummary() {
  for (const column of COLUMNS) {
    const isNumber = column.style === "number";
    column.heading = html("th", { class: isNumber ? "number" : "" }, html("button", {}, column.title));
    column.heading.addEventListener("click", () => {
      order.sign = order.column === column ? -order.sign : isNumber ? -1 : 1;
      order.column = column;
      refresh();
    });
  }
  byId("summary").tHead.append(html("tr", {}, COLUMNS.map((column) => column.heading)));

  const offer = (id, all, choices) => {
    const options = [["", all], ...choices].map(([value, text]) => html("option", { value }, text));
    filled(byId(id), {}, options).hidden = choices.length < 2;
  };
  const found = (values) => [...new Set(comparison.functions.flatMap(values))].sort();
  const pairName = ({ sides }) => sides.map((side) => comparison.sides[side].label).join(" ≠ ");
  offer("state", "any outcome", found((it) => it.state).map((state) => [state, STATES[state]]));
  offer("kind", "any kind", found((it) => Object.keys(it.kinds)).map((kind) => [kind, kind]));
  offer("pair", "any pair", comparison.pairs.map((pair) => [pair.sides.join(), pairName(pair)]));
  byId("filters").addEventListener("input", refresh);
}

function buildHeading() {
  byId("verdict").textContent = comparison.verdict;
  const losses = comparison.lost.map(({ side, why }) => `${side}: ${why}`);
  filled(byId("errors"), {}, [...comparison.errors, ...losses].map((text) => html("li", {}, text)));
  const hasOneVersion = new Set(comparison.sides.map((it) => it.numerics_version)).size === 1;
  const side = ({ library, device, driver, numerics_version }, place) => {
    const version = hasOneVersion || library !== "imf" ? "" : `, numerics version ${numerics_version}`;
    return html("tr", {}, cell("", sideName(place)), cell("", `${library} on ${device}${version}`), cell("faint", driver !== "none" && driver));
  };
  filled(byId("sides"), {}, comparison.sides.map(side));
  const pair = ({ sides, compared, differing, fast }) => {
    const counts = cell("number", `${whole(differing)} of ${whole(compared)} differ`);
    const remark = fast > 0 && (fast === differing ? "all of them fast" : `${fast} of them fast`);
    return html("tr", {}, sides.map((it) => cell("", sideName(it))), counts, cell("faint", remark));
  };
  if (comparison.pairs.length > 1) filled(byId("pairs"), {}, comparison.pairs.map(pair));
}

function chooseFromAddress() {
  const named = comparison.functions.find((finding) => `#${finding.symbol}` === location.hash);
  const first = named ?? refresh()[0];
  if (first) choose(first);
}

buildHeading();
buildSummary();
refresh();
chooseFromAddress();
addEventListener("hashchange", chooseFromAddress);
