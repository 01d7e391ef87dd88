// Drawing the page whenever the address changes.

/** The address that the page shows. @type {string | undefined} */
let drawnHash;

function draw() {
  if (drawnHash === location.hash) return;
  const picked = selection();
  const restoreFocus = rememberFocus();
  hideTooltip();
  drawSummary();
  drawMap(picked);
  drawPanel(picked);
  drawHistory(picked);
  if (searchBox.value !== picked.query) searchBox.value = picked.query;
  restoreFocus();
  reveal(address(drawnHash ?? ""), address());
  drawnHash = location.hash;
}

/** Drawing replaces the focused link. This returns a function that focuses its successor, or what is nearest. */
function rememberFocus() {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const wasInPanel = byId("panel").contains(focused);
  return () => {
    if (focused.isConnected) return;
    const keyed = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-key]")]);
    const successor = keyed.find((element) => element.dataset.key === focused.dataset.key);
    (successor ?? (wasInPanel ? byId("list") : byId("map").querySelector("a")))?.focus({ preventScroll: true });
  };
}

/** Scrolls to what has just been picked. On a phone, the map and the panel are not both in sight. @param {Address} before @param {Address} after */
function reveal(before, after) {
  const changed = (/** @type {keyof Address} */ key) => before[key] !== after[key];
  const list = byId("list");
  if (changed("file") || changed("tab") || changed("q") || (changed("dir") && after.tab === "files"))
    list.scrollTop = 0;
  if (changed("commit")) scrollToPicked(byId("commits"));
  if (changed("rule") || changed("tab")) scrollToPicked(list);
  if (after.q) return;
  if (changed("rule") && after.rule) bringIntoSight(byId("explorer"));
  else if ((changed("file") && after.file) || changed("tab")) bringIntoSight(byId("panel"));
}

/** Scrolls the page only if much of a section is out of sight. @param {HTMLElement} section */
function bringIntoSight(section) {
  const { top } = section.getBoundingClientRect();
  if (top < -100 || top > innerHeight / 2) section.scrollIntoView({ block: "nearest" });
}

/** Scrolls a list, but not the page around it. @param {HTMLElement} list */
function scrollToPicked(list) {
  const row = /** @type {HTMLElement | null} */ (list.querySelector(".picked"));
  if (!row) return;
  const showingEnd = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, showingEnd));
}

addEventListener("hashchange", draw);
addEventListener("resize", () => {
  drawMap(selection());
  drawHistory(selection());
});
draw();
