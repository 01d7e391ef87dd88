// The start prompt over time: a chart of its size, and the commit behind each step.

const chartMargin = { top: 14, right: 16, bottom: 28, left: 58 };
const maxDots = 120; // With more steps, dots would hide the line.

/** @param {Picked} picked */
function drawHistory({ step: picked }) {
  const { steps, note } = data.history;
  byId("history").classList.toggle("bare", steps.length === 0);
  fill(byId("chart"), [steps.length > 0 && chart(picked), note !== "" && el("p.dim", {}, sentence(note))]);
  fill(byId("commits"), [pagedList("commits", steps, (step) => commitRow(step, step === picked), picked)]);
}

/** @param {Step} step */
function commitLine({ commit, date }) {
  return `${date.slice(0, "2006-01-02".length)} · ${commit.slice(0, 8)}`;
}

/** @param {Step} step @param {boolean} isPicked */
function commitRow(step, isPicked) {
  const { commit, subject, bytes, delta, changes, problem } = step;
  const row = el(
    "a.row",
    {
      href: href({ commit: isPicked ? "" : commit }),
      "aria-expanded": String(isPicked),
      "data-key": `commit ${commit}`,
    },
    el("bdi", {}, subject),
    " ",
    el(`b.figure.${delta > 0 ? "grew" : "shrank"}`, {}, signedSize(delta)),
    " ",
    el("span.tags", {}, commitLine(step)),
    " ",
    el("span.figure.dim", { title: count(bytes, "byte") }, size(bytes)),
  );
  if (!isPicked) return el("li", {}, row);
  const lines = changes.map(({ file_path, change, bytes_delta }) =>
    el("p.spread", {}, pathLabel(file_path), " ", el("span.figure", {}, `${change}, ${signedSize(bytes_delta)}`)),
  );
  return el("li.picked", {}, row, el("div.details", {}, problem && el("p", {}, `No prompt: ${problem}`), ...lines));
}

/** Returns round values from 0 to at least the largest. @param {number} largest */
function sizeTicks(largest) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(largest / 4)));
  const step = power * ([1, 2, 5].find((factor) => 5 * factor * power >= largest) ?? 10);
  return Array.from({ length: Math.ceil(largest / step) + 1 }, (_, i) => i * step);
}

/** Places the steps, oldest first. @param {number} left @param {number} right @param {(bytes: number) => number} yOf */
function chartPoints(left, right, yOf) {
  // A commit can be dated before its parent, but the line must not run backwards.
  let time = -Infinity;
  const timed = data.history.steps.toReversed().map((step) => {
    time = Math.max(time, Date.parse(step.date) || 0);
    return { step, time };
  });
  const span = time - timed[0].time;
  const width = 0.96 * (right - left); // The last size gets a stretch of its own.
  return timed.map(({ step, time }, i) => {
    const along = span > 0 ? (time - timed[0].time) / span : i / timed.length;
    return { step, x: left + width * along, y: yOf(step.bytes) };
  });
}

/** @param {Step | undefined} picked */
function chart(picked) {
  const { steps } = data.history;
  const width = byId("chart").clientWidth;
  const height = width < 500 || steps.length < 4 ? 180 : 300;
  const { top, left } = chartMargin;
  const [right, bottom] = [width - chartMargin.right, height - chartMargin.bottom];
  const ticks = sizeTicks(steps.reduce((largest, { bytes }) => Math.max(largest, bytes), 1));
  const yOf = (/** @type {number} */ bytes) => bottom - ((bottom - top) * bytes) / ticks[ticks.length - 1];
  const points = chartPoints(left, right, yOf);
  const line = `M${left},${points[0].y}${points.map(({ x, y }) => `H${x}V${y}`).join("")}H${right}`;
  const cursor = svg("circle", { class: "cursor", r: 0 });
  const label = `${count(steps.length, "commit")} changed the start prompt. The last left it at ${size(steps[0].bytes)}.`;
  const drawing = svg(
    "svg",
    { width, height, role: "img", "aria-label": label },
    ...ticks.flatMap((bytes) => [
      svg("path", { class: "grid", d: `M${left},${yOf(bytes)}H${right}` }),
      svg("text", { x: left - 8, y: yOf(bytes) + 4, "text-anchor": "end" }, size(bytes)),
    ]),
    ...dateLabels(points, right, bottom),
    svg("path", { class: "area", d: `${line}V${bottom}H${left}Z` }),
    svg("path", { class: "line", d: line }),
    ...points
      .filter(({ step }) => steps.length <= maxDots || step === picked)
      .map(({ step, x, y }) =>
        svg("circle", { class: step === picked && "cursor", cx: x, cy: y, r: step === picked ? 6 : 3.5 }),
      ),
    cursor,
  );

  const nearest = (/** @type {MouseEvent} */ event) => {
    const origin = drawing.getBoundingClientRect();
    const distance = (/** @type {{x: number, y: number}} */ { x, y }) =>
      Math.hypot(origin.x + x - event.clientX, (origin.y + y - event.clientY) / 4);
    return points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
  };
  drawing.onpointermove = (event) => {
    const { step, x, y } = nearest(event);
    build(cursor, { cx: x, cy: y, r: 6 }, []);
    const figures = el("p", {}, `${signedSize(step.delta)}, to ${size(step.bytes)}`);
    showTooltip([el("b", {}, step.subject), figures, el("p.dim", {}, commitLine(step))], event.clientX, event.clientY);
  };
  drawing.onpointerleave = () => {
    cursor.setAttribute("r", "0");
    hideTooltip();
  };
  drawing.onclick = (event) => location.assign(href({ commit: nearest(event).step.commit }));
  return drawing;
}

/** Labels as many steps with their dates as there is room for. @param {{step: Step, x: number}[]} points @param {number} right @param {number} bottom */
function dateLabels(points, right, bottom) {
  const [halfWidth, gap] = [36, 40];
  let [freeFrom, lastDay] = [0, ""];
  return points.flatMap(({ step, x }) => {
    const [day] = step.date.split("T");
    const centre = Math.min(x, right - halfWidth + chartMargin.right);
    if (centre - halfWidth < freeFrom || day === lastDay) return [];
    [freeFrom, lastDay] = [centre + halfWidth + gap, day];
    return [
      svg("path", { class: "grid", d: `M${x},${bottom}v6` }),
      svg("text", { x: centre, y: bottom + 20, "text-anchor": "middle" }, day),
    ];
  });
}
