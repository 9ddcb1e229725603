// Error against input: a panel for each side, all on one scale.

const FRAME = { width: 640, left: 52, right: 636, top: 10, bottom: 102, axis: 20 };

/** Maps errors to heights: linearly if all are small, and else beyond 1 ULP logarithmically. */
function errorScale(plot) {
  const errors = plot.sides.flatMap((side) => [...side.lowest, ...side.highest]);
  const limit = Math.ceil(Math.max(1, ...errors.map(Math.abs)));
  const isLinear = limit <= 8;
  const share = (size) => {
    if (isLinear) return size / limit;
    return size <= 1 ? 0.4 * size : 0.4 + (0.6 * Math.log(size)) / Math.log(limit);
  };
  const half = (FRAME.bottom - FRAME.top) / 2;
  const y = (error) => FRAME.top + half * (1 - Math.sign(error) * share(Math.abs(error)));
  const marks = limit === 1 ? [0.5, 1] : isLinear && limit > 4 ? [limit] : [1, limit];
  return { y, isLinear, ticks: [0, ...marks, ...marks.map((mark) => -mark)] };
}

/** The ranges that get a label on the axis of inputs. */
function labelledRanges(count) {
  const labels = Math.min(count, 9);
  const place = (_, index) => Math.floor(((index + 0.5) * count) / labels);
  return Array.from({ length: labels }, place);
}

function panel(plot, side, { y, ticks }, hasAxis) {
  const { left, right, top, bottom } = FRAME;
  const { lowest, highest, infinite } = plot.sides[side];
  const step = (right - left) / plot.ranges.length;
  const x = (range) => left + step * (range + 0.5);
  const width = Math.min(step - 1, 8);

  const mark = ([low, high], range) => {
    const inputs = low === high ? `input ${low}` : `inputs ${low} to ${high}`;
    const height = Math.max(2, y(lowest[range]) - y(highest[range]));
    const middle = (y(lowest[range]) + y(highest[range])) / 2;
    const bar = { class: "errors", x: x(range) - width / 2, y: middle - height / 2, width, height, rx: 1 };
    const dot = { class: "unbounded", cx: x(range), cy: top - 6, r: 2.2 };
    return [
      lowest[range] !== null &&
        svg("rect", bar, svg("title", {}, `${inputs}: ${lowest[range]} to ${highest[range]} ULP`)),
      infinite[range] > 0 &&
        svg("circle", dot, svg("title", {}, `${inputs}: ${infinite[range]} with no error in ULP`)),
    ];
  };
  const level = (tick) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
    svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, brief(tick)),
  ];
  const place = (range) => [
    svg("line", { class: "grid", x1: x(range), x2: x(range), y1: top, y2: bottom }),
    hasAxis &&
      svg("text", { x: x(range), y: bottom + 16, "text-anchor": "middle" }, brief(plot.ranges[range][0])),
  ];
  const frame = {
    viewBox: `0 0 ${FRAME.width} ${bottom + (hasAxis ? FRAME.axis : 6)}`,
    role: "img",
    "aria-label": `Errors of ${comparison.sides[side].label} against the input`,
  };
  const band = { class: "rounded", x: left, y: y(0.5), width: right - left, height: y(-0.5) - y(0.5) };
  const places = labelledRanges(plot.ranges.length).map(place);
  return svg("svg", frame, svg("rect", band), ticks.map(level), places, plot.ranges.map(mark));
}

function standingText({ not_right, largest_error }, counted) {
  if (not_right === null) return "";
  const largest = largest_error ? `, largest error ${brief(largest_error)} ULP` : "";
  return `${whole(not_right)} of ${whole(counted)} not right${largest}`;
}

function plots(finding) {
  const { plot } = finding;
  const scale = plot && errorScale(plot);
  const ran = [...finding.sides.keys()].filter((side) => finding.sides[side].skipped === null);
  const figure = (side) => {
    const standing = html("span", { class: "faint" }, standingText(finding.sides[side], finding.judged ?? finding.counted));
    const drawing = plot && panel(plot, side, scale, side === ran.at(-1));
    return html("figure", { style: colourOf(side) }, html("figcaption", {}, sideName(side), standing), drawing);
  };
  if (!plot) return finding.counted > 0 && ran.map(figure);

  const measure = finding.right_from ? "Error in ULP" : "Distance from imf's own result, in ULP,";
  const key = [
    `Each bar spans the errors in one range of inputs, and the ranges hold about equal shares of ${whole(plot.points)} finite inputs.`,
    finding.right_from && "The shaded band is half an ULP.",
    !scale.isLinear && "Beyond 1 ULP the scale is logarithmic.",
    plot.sides.some((side) => side.infinite.some(Boolean)) &&
      "A red dot marks a wrong integer, or a NaN or infinity on one side only.",
  ];
  return [
    html("h3", {}, `${measure} against ${plot.input}`),
    ran.map(figure),
    html("p", { class: "faint" }, key.filter(Boolean).join(" ")),
  ];
}

