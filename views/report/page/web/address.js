// The selection. It lives in the address alone, so a link, a reload and Back all return to it.

/**
 * @typedef {object} Address
 * @property {string} [dir] The folder that the map shows.
 * @property {string} [file] The file whose prompt is shown.
 * @property {string} [rule] The instruction file whose reach is shown.
 * @property {string} [tab]
 * @property {string} [q] The search.
 * @property {string} [commit]
 */

/** @returns {Address} */
function address(hash = location.hash) {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

/** Returns the present address with some changes. An empty value removes its key. @param {Address} changes */
function href(changes) {
  const pairs = Object.entries({ ...address(), ...changes }).filter(([, value]) => value);
  // Slashes are left as they are, so that people can read the address.
  return `#${new URLSearchParams(pairs).toString().replaceAll("%2F", "/")}`;
}

/** Returns the address of one thing in the panel, in place of whatever is there. @param {Address} pick */
function hrefToPick(pick) {
  return href({ file: "", rule: "", tab: "", q: "", ...pick });
}

/** Returns the address of a file's prompt, with the map on its folder. @param {RepoFile} file */
function hrefToFile(file) {
  return hrefToPick({ file: file.path, dir: file.parent.path });
}

/** Returns what the address names. A name that this page does not have is passed over. */
function selection() {
  const { dir = "", file = "", rule, tab = "", q = "", commit } = address();
  return {
    folder: foldersByPath.get(dir) ?? root,
    file: fileAt(file),
    rule: data.instructions.find((instruction) => instruction.path === rule),
    step: data.history.steps.find((step) => step.commit === commit),
    found: q.trim() ? searchFiles(q) : undefined,
    query: q,
    tab,
  };
}

/** @typedef {ReturnType<typeof selection>} Picked */
