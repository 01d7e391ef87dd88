// The headline with the figures that matter most, and the notes at the foot.

function drawSummary() {
  const { start, summary, prompts } = data;
  const scope = data.private
    ? el("span.badge.warning", {}, "Private: holds your own files, and is not safe to share")
    : el("span.badge.note", {}, "Portable: only what git would publish");
  const [median, largest] = [fileAt(summary.median), fileAt(summary.largest)];
  const tokensOf = (/** @type {RepoFile} */ file) => `~${count(prompts.tokens[file.prompt], "token")}`;
  fill(byId("summary"), [
    el(
      "div",
      {},
      el("p.product", {}, el("b", {}, "claudemdfs"), " ", scope),
      el("h1", {}, ...headline()),
      el("p.dim", {}, subhead()),
    ),
    el(
      "nav.stats",
      { "aria-label": "Key figures" },
      stat(hrefToPick({ tab: "start" }), "At the start", size(start.bytes), `~${count(start.tokens, "token")}`),
      median && stat(hrefToFile(median), "Median prompt", size(promptBytes(median)), tokensOf(median)),
      largest && stat(hrefToFile(largest), "Largest prompt", size(promptBytes(largest)), tokensOf(largest)),
      stat(hrefToPick({ tab: "findings" }), "Findings", number(data.findings.length), summary.findings),
    ),
  ]);
  fill(
    byId("notes"),
    data.notes.map((note) => el("p", {}, sentence(note))),
  );
}

function headline() {
  if (data.start.bytes === 0) return ["Claude Code starts with no instructions"];
  return ["Claude Code starts with ", el("em", {}, size(data.start.bytes)), " of instructions"];
}

function subhead() {
  const { adding } = data.summary;
  if (root.count === 0) return "There are no files here for it to read.";
  if (adding === 0) return "Reading a file adds nothing to that.";
  const more = data.start.bytes > 0 ? "more" : "some";
  return `It loads ${more} on reading ${number(adding)} of ${count(root.count, "file")}, up to ${size(root.largest)} in all.`;
}

/** @param {string} target @param {string} label @param {string} figure @param {string} remark */
function stat(target, label, figure, remark) {
  const parts = [el("span", {}, label), " ", el("strong", {}, figure), " ", el("small", {}, remark)];
  return el("a.card", { href: target, "data-key": label }, ...parts);
}
