// What the map's colours mean: the size of each prompt, a rule's reach, or a search's matches.

/**
 * @typedef {object} Colouring
 * @property {Child[]} caption
 * @property {{shade: number, label: string}[]} legend
 * @property {(file: RepoFile) => number} shadeOf
 */

// Shades 0 to 6 are the scale of sizes.
const plainShade = 0;
const markedShade = 7;

/** @param {Picked} picked @returns {Colouring} */
function colouringFor({ rule, found, query }) {
  const clear = el("a.clear", { href: href({ rule: "", q: "" }), "data-key": "clear" }, "Show sizes");
  if (found) {
    const matches = new Set(found);
    return {
      caption: [el("span", {}, "Files that match ", el("code", {}, query)), clear],
      ...marking((file) => matches.has(file), "Matching", "Others"),
    };
  }
  if (rule) {
    return {
      caption: [el("span", {}, "The reach of ", el("code", {}, rule.path)), clear],
      ...marking(reachOf(rule), "In the prompt", "Not in the prompt"),
    };
  }
  return {
    caption: [root.count > 0 && "Area is the number of files. Colour is the size of the prompt once a file is read."],
    legend: data.bands.map(({ shade, from, to }) => ({
      shade,
      label: shade === plainShade ? "Start only" : sizeRange(from, to),
    })),
    shadeOf: (file) => shadeOf(promptBytes(file)),
  };
}

/** @param {(file: RepoFile) => boolean} isMarked @param {string} yes @param {string} no */
function marking(isMarked, yes, no) {
  return {
    legend: [
      { shade: markedShade, label: yes },
      { shade: plainShade, label: no },
    ],
    shadeOf: (/** @type {RepoFile} */ file) => (isMarked(file) ? markedShade : plainShade),
  };
}

/** Returns the shades that some files have, and how many have each. @param {Colouring} colouring @param {RepoFile[]} some */
function legendOf(colouring, some) {
  const counts = new Array(markedShade + 1).fill(0);
  for (const file of some) counts[colouring.shadeOf(file)]++;
  return colouring.legend.map((entry) => ({ ...entry, files: counts[entry.shade] })).filter(({ files }) => files > 0);
}

/** @param {ReturnType<typeof legendOf>} legend */
function legendItems(legend) {
  return legend.map(({ shade, label, files }) =>
    el("li", {}, swatch(shade), el("span", {}, label), " ", el("small", {}, count(files, "file"))),
  );
}
