// All that is known of the chosen function.

function outcomeText(finding) {
  const { state, inputs, counted, differing, largest_ulp } = finding;
  if (state === "identical" && inputs === 0) return "Passed the suite on each side that ran it.";
  if (state === "differs" && inputs === 0) return "Failed the suite.";
  if (state === "unreadable") return "Not compared: a record's results cannot be restored.";
  if (state === "identical") return `Identical on ${whole(inputs)} inputs.`;
  if (state === "not_compared") return "Not compared: fewer than two sides ran it.";
  if (state === "different_inputs") return "Not compared: the sides ran it on different inputs.";
  if (differing === 0) return `Some of ${whole(inputs)} inputs differ.`;
  const distance = largest_ulp === null ? "" : `, by up to ${brief(largest_ulp)} ULP`;
  return `${whole(differing)} of ${whole(counted)} inputs differ${distance}.`;
}

function numericsText(pair) {
  const [a, b] = pair.map((side) => [sideName(side), ` (${comparison.sides[side].numerics_version})`]);
  return html("p", {}, "The numerics versions explain it between ", a, " and ", b, ".");
}

function rightValueText({ right_from, counted }) {
  if (right_from) return `Right values: ${right_from}.`;
  return counted > 0 && "No right value: imf has no exact, correctly rounded or wider function.";
}

function exampleBox(finding, example) {
  const values = (list) => [
    cell("mono", list.map((it) => it.value).join(", ")),
    cell("mono faint", list.map((it) => it.bits).join(", ")),
  ];
  const answer = ({ side, results, is_right }) => {
    const place = comparison.sides.findIndex((it) => it.label === side);
    return html("tr", {}, cell("", sideName(place)), values(results), cell("good", is_right && "right"));
  };
  const right = example.right ? values(example.right) : cell("faint", "none");
  const call = `${finding.symbol}(${example.arguments.map((it) => it.value).join(", ")})`;
  const distance = example.ulp === null ? "" : `, ${brief(example.ulp)} ULP`;
  const line = example.line === null ? "" : ` line ${example.line}`;
  const commands = new Set(example.answers.map((it) => it.command));
  return html(
    "div",
    { class: "example" },
    html("p", {}, kindChip(example.kind + distance), " ", html("code", {}, call), line),
    html("table", {}, html("tr", {}, cell("faint", "right value"), right), example.answers.map(answer)),
    [...commands].map((command) => html("div", { class: "mono command" }, command)),
  );
}

function showDetail(finding) {
  const remark = (style, side, text) => html("p", { class: style }, sideName(side), " ", text);
  const remarks = ({ skipped, failures }, side) => [
    skipped !== null && remark("faint", side, `skipped: ${skipped}`),
    failures.map((failure) => remark("bad", side, failure)),
  ];
  const about = finding.family && `${finding.family} · imf's class: ${finding.accuracy}`;
  const kinds = Object.entries(finding.kinds).map(([kind, count]) => kindChip(`${kind}: ${whole(count)}`));
  byId("detail").replaceChildren();
  filled(byId("detail"), {}, [
    html("h2", {}, finding.symbol),
    html("p", { class: "faint" }, about, about && finding.counted > 0 && " · ", rightValueText(finding)),
    html("p", {}, outcomeText(finding), " ", kinds),
    finding.numerics_pairs?.map(numericsText),
    finding.note && html("p", { class: "bad" }, `Note: ${finding.note}.`),
    plots(finding),
    finding.sides.map(remarks),
    finding.examples.length > 0 && html("h3", {}, "Examples, with the command for each side's machine"),
    finding.examples.map((example) => exampleBox(finding, example)),
  ]);
}

