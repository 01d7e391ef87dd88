// Instruction files: all of them by rank, and those of one prompt in order.

const loadsWhen = { start: "At the start", "on-read": "On a read", never: "Never loads" };

/** @param {Instruction | undefined} picked */
function rankedList(picked) {
  if (data.instructions.length === 0) {
    const advice = data.private ? "" : " In a git repository, run `git add` on it too.";
    return [
      emptyState("No instruction files", `Write a \`CLAUDE.md\` to tell Claude Code about the project.${advice}`),
    ];
  }
  return [
    listHeading("Pick one to see its reach", "Size × files reached"),
    pagedList("ranked", data.instructions, (item) => rankedRow(item, item === picked), picked),
  ];
}

/** @param {Instruction} instruction @param {boolean} isPicked */
function rankedRow(instruction, isPicked) {
  const { path, bytes, files, loads, weight } = instruction;
  const findings = instruction.findings.map((i) => data.findings[i]);
  const oneOfEachCode = new Map(findings.map((finding) => [finding.code, finding]));
  const row = el(
    "a.row",
    { href: href({ rule: isPicked ? "" : path }), "aria-expanded": String(isPicked), "data-key": `rule ${path}` },
    pathLabel(path),
    " ",
    el("span.figure", {}, `${size(bytes)} × ${number(files)}`),
    " ",
    el("span.tags", {}, `${loadsWhen[loads]} `, ...[...oneOfEachCode.values()].map(findingBadge)),
    bar(weight, data.instructions[0].weight),
  );
  return el(isPicked ? "li.picked" : "li", {}, row, isPicked && instructionDetails(instruction, findings));
}

/** @param {Instruction} instruction @param {Finding[]} findings */
function instructionDetails({ path, bytes, tokens, files, why, text }, findings) {
  return el(
    "div.details",
    {},
    el(
      "p.spread",
      {},
      el("b", {}, `Reaches ${number(files)} of ${count(root.count, "file")}`),
      " ",
      el("span.dim", {}, exactSize(bytes, tokens)),
    ),
    el("p", {}, sentence(why)),
    ...findings.map((finding) =>
      el("p.finding", {}, findingBadge(finding), ` Line ${finding.line}: `, sentence(finding.message)),
    ),
    textBlock(path, text),
  );
}

/** @param {string} path @param {string} text */
function textBlock(path, text) {
  return text !== "" && el("pre", { tabindex: 0, role: "region", "aria-label": `The text of ${path}` }, text);
}

function startPrompt() {
  const { bytes, tokens, loads } = data.start;
  if (loads.length === 0) {
    return [
      emptyState("Nothing loads at the start", "A `CLAUDE.md` in this folder, or a rule with no `paths`, would."),
    ];
  }
  return [promptHead(el("b", {}, "The start prompt"), bytes, tokens), ...startRows(bytes)];
}

/** @param {RepoFile} file */
function filePrompt(file) {
  const { prompts, start } = data;
  const [bytes, added] = [prompts.bytes[file.prompt], prompts.added[file.prompt]];
  const close = el("a.close", { href: href({ file: "" }), "aria-label": "Close this file" }, "✕");
  return [
    promptHead(pathLabel(file.path), bytes, prompts.tokens[file.prompt], close),
    ...(start.loads.length > 0 ? startRows(bytes) : []),
    listHeading("Added by reading it", added.length > 0 ? signedSize(bytes - start.bytes) : ""),
    added.length > 0
      ? loadList(`added ${file.path}`, added, bytes)
      : el("p.aside", {}, "Reading this file adds nothing."),
  ];
}

/** @param {Child} title @param {number} bytes @param {number} tokens @param {Child} [close] */
function promptHead(title, bytes, tokens, close) {
  const total = el("p", {}, swatch(shadeOf(bytes)), el("strong", {}, size(bytes)), " ", exactSize(bytes, tokens));
  return el("div.prompt-head", {}, el("h2", {}, title), close, total);
}

/** @param {number} total The bytes of the whole prompt. */
function startRows(total) {
  const { bytes, preamble, loads } = data.start;
  return [
    listHeading("At the start", size(bytes)),
    preamble > 0 && el("p.aside", {}, "Claude Code's own preamble ", el("span.figure", {}, size(preamble))),
    loadList("start", loads, total),
  ];
}

/** @param {string} key @param {number[]} loads @param {number} total */
function loadList(key, loads, total) {
  return pagedList(key, loads, (i) => {
    const { instruction, bytes, why } = data.loads[i];
    const { path, text, files } = data.instructions[instruction];
    const figure = el("span.figure", { title: count(bytes, "byte") }, size(bytes));
    const reason = el("span.tags", {}, sentence(why));
    const details = el(
      "details",
      {},
      el("summary.row", {}, pathLabel(path), " ", figure, " ", reason, bar(bytes, total)),
    );
    const reach = el("a", { href: hrefToPick({ rule: path }) }, `Show its reach: ${count(files, "file")}`);
    details.append(el("div.details", {}, textBlock(path, text), el("p", {}, reach)));
    return el("li", {}, details);
  });
}
