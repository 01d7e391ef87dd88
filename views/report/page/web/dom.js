// Making elements, and writing figures. A string only ever becomes a text node, so names and
// instructions cannot become markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | false | undefined>} Attributes */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Replaces an element's children, leaving out those that are false. @param {Element} element @param {Child[]} children */
function fill(element, children) {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/** Makes an element from a tag with classes, such as "p.dim". @param {string} selector @param {Attributes} attributes @param {Child[]} children */
function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), { class: classes.join(" ") || false, ...attributes }, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Shows a sentence whose only Markdown is code spans. @param {string} markdown */
function sentence(markdown) {
  // Split gives three parts for each span: the text before it, its backticks and its content.
  const parts = markdown.split(/(`+)(.+?)\1/);
  return el(
    "span",
    {},
    ...parts.map((part, i) => [part, undefined, i % 3 === 2 && el("code", {}, part.trim())][i % 3]),
  );
}

/** Shows a path with its last name stressed. @param {string} path */
function pathLabel(path) {
  const cut = path.lastIndexOf("/") + 1;
  const folders = path.slice(0, cut).split(/(?<=\/)/);
  return el(
    "span.path",
    {},
    ...folders.flatMap((name) => [el("bdi", {}, name), el("wbr")]),
    el("b", {}, path.slice(cut)),
  );
}

/** @param {number} part @param {number} whole */
function bar(part, whole) {
  const filled = el("i");
  filled.style.width = part > 0 ? `max(2px, ${(100 * part) / whole}%)` : "0";
  return el("span.bar", { "aria-hidden": "true" }, filled);
}

/** @param {number} shade */
function swatch(shade) {
  return el(`i.swatch.shade-${shade}`);
}

/** @param {string} title @param {string} advice */
function emptyState(title, advice) {
  return el("div.empty", {}, el("strong", {}, title), sentence(advice));
}

const pageLength = 50;
/** How many rows of each list the reader has asked for. @type {Map<string, number>} */
const rowsShown = new Map();

/**
 * Shows the start of a list, with a button for more.
 * @template T
 * @param {string} key Tells this list from others.
 * @param {T[]} items
 * @param {(item: T) => Element} row
 * @param {T} [picked] An item that must be among those shown.
 */
function pagedList(key, items, row, picked) {
  const shown = Math.max(rowsShown.get(key) ?? pageLength, picked ? items.indexOf(picked) + 1 : 0);
  const list = el("ol.rows");
  const more = el("button.more", { type: "button" });
  const extend = (/** @type {number} */ end) => {
    for (const item of items.slice(list.children.length, end)) list.append(row(item));
    more.textContent = `Show more (${number(items.length - end)} left)`;
    more.hidden = end >= items.length;
  };
  more.onclick = () => {
    const next = list.children.length;
    rowsShown.set(key, next + 4 * pageLength);
    extend(next + 4 * pageLength);
    focusFirst(list.children[next]);
  };
  extend(shown);
  return el("div", {}, list, more);
}

/** Moves the focus to the first link or disclosure in an element. @param {Element} within */
function focusFirst(within) {
  /** @type {HTMLElement | null} */ (within.querySelector("a, summary"))?.focus();
}

/** Shows the tooltip beside a point of the window. @param {Child[]} content @param {number} x @param {number} y */
function showTooltip(content, x, y) {
  const tooltip = byId("tooltip");
  fill(tooltip, content);
  tooltip.hidden = false;
  const { offsetWidth: width, offsetHeight: height } = tooltip;
  const left = Math.max(8, Math.min(x + 14, document.documentElement.clientWidth - width - 8));
  const top = y + height + 24 > innerHeight ? y - height - 12 : y + 18;
  tooltip.style.translate = `${left}px ${top}px`;
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}

const wholeNumbers = new Intl.NumberFormat("en");
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} n */
function number(n) {
  return wholeNumbers.format(n);
}

/** Returns "1 file" or "2,000 files". @param {number} n @param {string} noun */
function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** Returns bytes to three digits, such as "12.3 kB". @param {number} bytes @param {number} unit @returns {string} */
function size(bytes, unit = 0) {
  if (bytes >= 999.5) return size(bytes / 1000, unit + 1);
  return `${threeDigits.format(bytes)}\u00a0${["B", "kB", "MB", "GB", "TB"][unit]}`;
}

/** @param {number} from @param {number} to */
function sizeRange(from, to) {
  const [[low, lowUnit], [, highUnit]] = [from, to].map((bytes) => size(bytes).split("\u00a0"));
  return size(from) === size(to) ? size(to) : `${lowUnit === highUnit ? low : size(from)}–${size(to)}`;
}

/** @param {number} bytes */
function signedSize(bytes) {
  return bytes === 0 ? "±0" : (bytes > 0 ? "+" : "−") + size(Math.abs(bytes));
}

/** @param {number} bytes @param {number} tokens */
function exactSize(bytes, tokens) {
  return `${count(bytes, "byte")} · ~${count(tokens, "token")}`;
}
