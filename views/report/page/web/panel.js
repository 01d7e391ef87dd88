// The panel beside the map: its tabs, and its lists of files, findings and matches.

/** @param {Picked} picked */
function drawPanel(picked) {
  const tabs = [
    { name: "", label: "Instructions", count: data.instructions.length, content: () => rankedList(picked.rule) },
    { name: "start", label: "Start", content: startPrompt },
    {
      name: "files",
      label: "Files",
      content: () => (picked.file ? filePrompt(picked.file) : folderList(picked.folder)),
    },
    { name: "findings", label: "Findings", count: data.findings.length, content: findingList },
  ];
  const current = tabs.find(({ name }) => name === (picked.file ? "files" : picked.tab)) ?? tabs[0];
  fill(
    byId("tabs"),
    tabs.map((tab) =>
      el(
        "a",
        {
          href: href({ tab: tab.name, file: "", q: "" }),
          "aria-current": tab === current && !picked.found && "true",
          "data-key": `tab ${tab.name}`,
        },
        tab.label,
        tab.count !== undefined && el("small", {}, ` ${number(tab.count)}`),
      ),
    ),
  );
  fill(byId("list"), picked.found ? searchResults(picked.query, picked.found) : current.content());
}

/** @param {string} label @param {string} figure */
function listHeading(label, figure = "") {
  return el("h3", {}, el("span", {}, label), " ", el("span", {}, figure));
}

/** @param {string} target @param {Child} label @param {number} bytes */
function sizeRow(target, label, bytes) {
  const figure = el("span.figure", {}, size(bytes), swatch(shadeOf(bytes)));
  return el("li", {}, el("a.row", { href: target }, label, " ", figure));
}

/** @param {Folder} folder */
function folderList(folder) {
  if (folder.count === 0) return [emptyState("No files", "There is nothing to read in this folder.")];
  const folders = folder.folders.toSorted((a, b) => b.largest - a.largest);
  const inFolder = folder.files.toSorted((a, b) => promptBytes(b) - promptBytes(a));
  return [
    folders.length > 0 && listHeading(count(folders.length, "folder"), "Largest prompt"),
    pagedList(`folders ${folder.path}`, folders, ({ name, path, largest, count: n }) => {
      const label = el("span.path", {}, el("b", {}, `${name}/`), " ", el("small", {}, count(n, "file")));
      return sizeRow(href({ dir: path }), label, largest);
    }),
    inFolder.length > 0 && listHeading(count(inFolder.length, "file"), "Prompt"),
    pagedList(`files ${folder.path}`, inFolder, (file) =>
      sizeRow(hrefToFile(file), pathLabel(file.name), promptBytes(file)),
    ),
  ];
}

/** @param {string} query @param {RepoFile[]} found */
function searchResults(query, found) {
  const matches = matcherFor(query);
  const named = data.instructions.filter(({ path }) => matches(path));
  const phrase = query.trim().toLowerCase();
  const quoting = data.instructions.filter(({ path, text }) => !matches(path) && text.toLowerCase().includes(phrase));
  if (found.length + named.length + quoting.length === 0) {
    return [emptyState("Nothing matches", "Search for part of a path, or for a phrase in the instructions.")];
  }
  return [
    named.length > 0 && listHeading(count(named.length, "instruction file"), "Reach"),
    pagedList(`named ${query}`, named, instructionMatch),
    found.length > 0 && listHeading(count(found.length, "file"), "Prompt"),
    pagedList(`found ${query}`, found, (file) => sizeRow(hrefToFile(file), pathLabel(file.path), promptBytes(file))),
    quoting.length > 0 && listHeading(`In the text of ${count(quoting.length, "instruction file")}`, "Reach"),
    pagedList(`quoting ${query}`, quoting, instructionMatch),
  ];
}

/** @param {Instruction} instruction */
function instructionMatch({ path, files }) {
  const figure = el("span.figure", {}, count(files, "file"));
  return el("li", {}, el("a.row", { href: hrefToPick({ rule: path }) }, pathLabel(path), " ", figure));
}

function findingList() {
  if (data.findings.length === 0) return [emptyState("No findings", "`claudemdfs check` finds no mistake here.")];
  return [listHeading(data.summary.findings), pagedList("findings", data.findings, findingRow)];
}

/** @param {Finding} finding */
function findingRow(finding) {
  const place = pathLabel(`${finding.file}:${finding.line}`);
  const about = data.instructions.find(({ findings }) => findings.some((i) => data.findings[i] === finding));
  const title = about ? el("a", { href: hrefToPick({ rule: about.path }) }, place) : place;
  return el("li.finding", {}, title, " ", findingBadge(finding), el("p", {}, sentence(finding.message)));
}

/** The severity has a sign of its own, so that it does not rest on colour. @param {Finding} finding */
function findingBadge({ severity, code }) {
  const sign = { error: "✕", warning: "▲", note: "●" }[severity];
  return el(
    `span.badge.${severity}`,
    { title: severity },
    el("i", { role: "img", "aria-label": severity }, sign),
    code,
  );
}
