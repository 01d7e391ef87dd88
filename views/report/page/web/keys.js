// Searching, and moving about by keyboard.

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/** @type {Map<string, [number, number]>} */
const arrows = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** The map is one stop for Tab. Arrow keys move among the tiles of its folder. @param {KeyboardEvent} event */
function onMapKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const arrow = arrows.get(event.key);
  const { parent } = selection().folder;
  if (arrow) neighbour(/** @type {HTMLElement} */ (event.target), arrow)?.focus();
  else if (event.key === "Backspace" && parent) location.hash = href({ dir: parent.path });
  else return;
  event.preventDefault();
}

/** Returns the nearest tile that lies wholly in one direction. @param {HTMLElement} from @param {[number, number]} direction */
function neighbour(from, [dx, dy]) {
  const a = from.getBoundingClientRect();
  let [nearest, least] = [/** @type {HTMLElement | undefined} */ (undefined), Infinity];
  for (const tile of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".tile.top"))) {
    const b = tile.getBoundingClientRect();
    const gap = dx ? (dx > 0 ? b.left - a.right : a.left - b.right) : dy > 0 ? b.top - a.bottom : a.top - b.bottom;
    const distance = 2 * gap + Math.abs(dx ? b.top - a.top : b.left - a.left);
    if (gap > -1 && tile !== from && distance < least) [nearest, least] = [tile, distance];
  }
  return nearest;
}

searchBox.oninput = () => {
  // A search is one entry for Back, however many letters it has.
  const target = href({ q: searchBox.value });
  if (address().q) location.replace(target);
  else location.assign(target);
};

searchBox.onkeydown = (event) => {
  if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
  event.preventDefault();
  draw(); // The last letter's results may not be drawn yet.
  if (event.key === "ArrowDown") focusFirst(byId("list"));
  else if (address().q) byId("list").querySelector("a")?.click();
};

byId("map").onkeydown = onMapKey;

byId("list").onkeydown = (event) => {
  const rows = /** @type {HTMLElement[]} */ ([...byId("list").querySelectorAll(".row")]);
  const at = rows.indexOf(/** @type {HTMLElement} */ (event.target));
  const step = arrows.get(event.key)?.[1];
  if (!step || at < 0) return;
  event.preventDefault();
  (rows[at + step] ?? (step < 0 ? searchBox : undefined))?.focus();
};

document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Escape") {
    location.assign(address().q ? href({ q: "" }) : href({ file: "", rule: "", commit: "" }));
  } else if (event.key === "/" && event.target !== searchBox) {
    searchBox.focus();
  } else {
    return;
  }
  event.preventDefault();
};
