// The map. It draws only what is large enough to see, so its work does not grow with the repository.

/**
 * A Tile is a folder, a file, or whatever in a folder is too small to draw by itself.
 * @typedef {object} Tile
 * @property {"folder" | "file" | "merged"} kind
 * @property {string} label
 * @property {Folder} folder The folder that it is, or is in.
 * @property {RepoFile[]} files
 */

// In pixels.
const minFileArea = 420;
const minFolderArea = 1400;
const frame = { top: 21, side: 3 }; // Around what is in a folder.

/** @param {Picked} picked */
function drawMap(picked) {
  const map = byId("map");
  const colouring = colouringFor(picked);
  fill(byId("crumbs"), crumbs(picked.folder));
  fill(byId("caption"), colouring.caption);
  fill(byId("legend"), legendItems(legendOf(colouring, filesBelow(picked.folder))));
  if (root.count === 0) {
    const advice = "Add some to this folder. In a git repository, run `git add` on those that the team should have.";
    return fill(map, [emptyState("There are no files to map", advice)]);
  }
  const box = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
  fill(map, drawTiles(tilesIn(picked.folder, box), box, 0, { colouring, picked }));
  map.querySelector("a")?.setAttribute("tabindex", "0");
}

/** @param {Folder} folder @returns {Child[]} */
function crumbs(folder, isLast = true) {
  const name = folder.parent ? folder.name : data.startFolder || "Repository";
  const attributes = { href: href({ dir: folder.path }), "aria-current": isLast && "location" };
  return [
    ...(folder.parent ? [...crumbs(folder.parent, false), el("span", { "aria-hidden": "true" }, "/")] : []),
    el("a", { ...attributes, "data-key": `crumb ${folder.path}` }, name),
    isLast && el("small", {}, count(folder.count, "file")),
  ];
}

/** Returns the tiles of a folder that is drawn in a box, the largest first. @param {Folder} folder @param {Box} box */
function tilesIn(folder, box) {
  const areaOfFile = (box.width * box.height) / folder.count;
  const minArea = areaOfFile < minFileArea ? minFolderArea : 0;
  /** @type {Tile[]} */
  const all = [
    ...folder.folders.map(folderTile),
    ...folder.files.map((file) => /** @type {Tile} */ ({ kind: "file", label: file.name, folder, files: [file] })),
  ];
  const isSmall = (/** @type {Tile} */ tile) => tile.files.length * areaOfFile < minArea;
  const small = all.filter(isSmall);
  const tiles = small.length > 1 ? all.filter((tile) => !isSmall(tile)) : all;
  if (small.length > 1) {
    const files = small.flatMap((tile) => tile.files);
    tiles.push({ kind: "merged", label: (tiles.length > 0 ? "+" : "") + count(files.length, "file"), folder, files });
  }
  return tiles.sort((a, b) => b.files.length - a.files.length || promptBytes(b.files[0]) - promptBytes(a.files[0]));
}

/** A folder that holds only another shares a tile with it. @param {Folder} folder @returns {Tile} */
function folderTile(folder) {
  if (folder.files.length === 0 && folder.folders.length === 1) {
    const inner = folderTile(folder.folders[0]);
    return { ...inner, label: `${folder.name}/${inner.label}` };
  }
  return { kind: "folder", label: `${folder.name}/`, folder, files: filesBelow(folder) };
}

/** @typedef {{colouring: Colouring, picked: Picked}} Painting */

/** @param {Tile[]} tiles @param {Box} box @param {number} depth @param {Painting} painting @returns {HTMLElement[]} */
function drawTiles(tiles, box, depth, painting) {
  const weights = tiles.map((tile) => tile.files.length);
  return squarify(weights, box).flatMap((box, i) => {
    const tile = tiles[i];
    const link = tileLink(tile, box, painting.colouring);
    link.classList.toggle("top", depth === 0);
    const inside = {
      x: box.x + frame.side,
      y: box.y + frame.top,
      width: box.width - 2 * frame.side,
      height: box.height - frame.top - frame.side,
    };
    // The deeper a folder is, the more room it needs to show its parts, or names would fill the map.
    const hasRoom = inside.width >= 64 + 16 * depth && inside.height >= 24 + 16 * depth;
    const parts = tile.kind === "folder" && hasRoom ? tilesIn(tile.folder, inside) : [];
    if (parts.every(({ kind }) => kind === "merged")) {
      paint(link, tile, box, painting);
      return [link];
    }
    link.classList.add("frame");
    link.append(el("bdi", {}, tile.label));
    return [link, ...drawTiles(parts, inside, depth + 1, painting)];
  });
}
