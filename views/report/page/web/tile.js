// One tile of the map: its link, colours, label and tooltip.

const letter = { width: 6.8, height: 15 }; // Roughly, in pixels.
const minStripe = 3; // In pixels, so that one file among thousands still shows.

/** @param {Tile} tile @param {Box} box @param {Colouring} colouring */
function tileLink(tile, { x, y, width, height }, colouring) {
  const { kind, folder } = tile;
  const path = kind === "file" ? tile.files[0].path : `${folder.path}/`;
  const target = {
    file: () => hrefToPick({ file: path }),
    folder: () => href({ dir: folder.path }),
    // Zooming in on the folder that is already shown would do nothing, so list its files.
    merged: () => (folder.path === (address().dir ?? "") ? hrefToPick({ tab: "files" }) : href({ dir: folder.path })),
  }[kind]();
  const name = `${path}, ${tileFigure(tile)}`;
  const link = el(`a.tile.${kind}`, { href: target, tabindex: -1, "aria-label": name, "data-key": `${kind} ${path}` });
  // Round the edges, and not the sizes, so that the gaps between tiles are even.
  const [left, top, right, bottom] = [x, y, x + width, y + height].map(Math.round);
  link.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;

  /** @type {Child[] | undefined} */
  let tooltip;
  const tell = (/** @type {number} */ x, /** @type {number} */ y) => {
    tooltip ??= tileTooltip(tile, path, colouring);
    showTooltip(tooltip, x, y);
  };
  link.onpointermove = (event) => event.pointerType === "mouse" && tell(event.clientX, event.clientY);
  link.onfocus = () => {
    const { left, top } = link.getBoundingClientRect();
    if (link.matches(":focus-visible")) tell(left, top + 8);
  };
  link.onpointerleave = link.onblur = hideTooltip;
  return link;
}

/** @param {Tile} tile */
function tileFigure({ kind, files }) {
  return kind === "file" ? `${size(promptBytes(files[0]))} prompt` : count(files.length, "file");
}

/**
 * Labels a tile, and gives it a stripe for each shade of its files, as high as their share.
 * @param {HTMLElement} link @param {Tile} tile @param {Box} box @param {Painting} painting
 */
function paint(link, tile, box, { colouring, picked }) {
  const stripes = legendOf(colouring, tile.files).sort((a, b) => a.shade - b.shade);
  const least = Math.min(minStripe, box.height / stripes.length);
  const heights = stripes.map(
    ({ files }) => least + ((box.height - least * stripes.length) * files) / tile.files.length,
  );
  let end = 0;
  const stops = stripes.map(({ shade }, i) => {
    end += (100 * heights[i]) / box.height;
    return `var(--shade-${shade}) 0 ${end}%`;
  });
  link.style.backgroundImage = `linear-gradient(${stops})`;
  if (picked.file && tile.files.includes(picked.file)) link.setAttribute("aria-current", "true");

  // Text takes its colour from the top stripe, and needs a backing if it runs past that.
  const textHeight = addLabel(link, tile, box);
  link.classList.add(stripes.length === 1 || heights[0] > textHeight ? `shade-${stripes[0].shade}` : "backed");
}

/**
 * Adds as much of a tile's name and figure as fits, and returns the height that they take.
 * A name that would be mostly cut off is left out.
 * @param {HTMLElement} link @param {Tile} tile @param {Box} box
 */
function addLabel(link, tile, { width, height }) {
  const { kind, label } = tile;
  const [columns, rows] = [(width - 8) / letter.width, Math.floor((height - 4) / letter.height)];
  const lines = Math.min(Math.ceil(label.length / columns), rows, 3);
  const needed = kind === "merged" ? label.length + 1 : label.length / 2; // Half a number would mislead.
  if (rows > 0 && (columns >= label.length || (columns >= 7 && lines * columns >= needed))) {
    const name = el("bdi", {}, ...label.split(/(?=\.)|(?<=[_/])/).flatMap((word) => [word, el("wbr")]));
    name.style.webkitLineClamp = String(Math.min(rows, 3));
    const figure = tileFigure(tile);
    const hasFigure = kind !== "merged" && rows > lines + 1 && columns >= 0.9 * figure.length;
    fill(link, [name, hasFigure && el("small", {}, figure)]);
    return (lines + Number(hasFigure)) * letter.height + 2;
  }
  if (width >= letter.height + 4 && height > 2 * width && height - 8 >= label.length * letter.width) {
    link.append(el("bdi.upright", {}, label));
  }
  return label.length * letter.width;
}

/** @param {Tile} tile @param {string} path @param {Colouring} colouring */
function tileTooltip({ kind, folder, files }, path, colouring) {
  if (kind === "file") {
    const { bytes, tokens, added } = data.prompts;
    const { prompt } = files[0];
    return [
      pathLabel(path),
      el("p", {}, exactSize(bytes[prompt], tokens[prompt])),
      el("p.dim", {}, `Reading it adds ${count(added[prompt].length, "instruction file")}`),
    ];
  }
  return [
    folder.parent && pathLabel(folder.path),
    el(
      "p",
      {},
      kind === "folder"
        ? `${count(folder.count, "file")} · prompts up to ${size(folder.largest)}`
        : `${count(files.length, "file")}, too small to draw apart`,
    ),
    el("ul", {}, ...legendItems(legendOf(colouring, files))),
  ];
}
