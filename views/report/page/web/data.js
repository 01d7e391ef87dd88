// The page's data, and the repository's files as a tree to look things up in.

/** @type {Data} */
const data = JSON.parse(byId("data").textContent);

/**
 * @typedef {object} RepoFile
 * @property {string} name
 * @property {string} path From the start folder.
 * @property {Folder} parent
 * @property {number} prompt In each list of `data.prompts`.
 */

/**
 * @typedef {object} Folder
 * @property {string} name
 * @property {string} path
 * @property {Folder | undefined} parent
 * @property {Folder[]} folders
 * @property {RepoFile[]} files Those directly in it.
 * @property {number} first Where the files at and below it start in `files`,
 * @property {number} count and how many they are.
 * @property {number} largest The bytes of the largest prompt among them.
 */

/** @type {RepoFile[]} */
const files = [];
/** @type {Map<string, Folder>} */
const foldersByPath = new Map();
const root = addFolder(data.root, undefined);

/** @param {FolderData} given @param {Folder | undefined} parent @returns {Folder} */
function addFolder({ name, count, largest, ...given }, parent) {
  const path = parent ? pathIn(parent, name) : "";
  /** @type {Folder} */
  const folder = { name, path, parent, folders: [], files: [], first: files.length, count, largest };
  foldersByPath.set(path, folder);
  folder.files = given.names.map((name, i) => {
    const file = { name, path: pathIn(folder, name), parent: folder, prompt: given.prompts[i] };
    files.push(file);
    return file;
  });
  folder.folders = given.folders.map((child) => addFolder(child, folder));
  return folder;
}

/** @param {Folder} folder @param {string} name */
function pathIn(folder, name) {
  return folder.path ? `${folder.path}/${name}` : name;
}

/** @param {string} path */
function fileAt(path) {
  return files.find((file) => file.path === path);
}

/** Returns the files at and below a folder. @param {Folder} folder */
function filesBelow(folder) {
  return files.slice(folder.first, folder.first + folder.count);
}

/** @param {RepoFile} file */
function promptBytes(file) {
  return data.prompts.bytes[file.prompt];
}

/** Returns the step of the colour scale for a prompt's size. @param {number} bytes */
function shadeOf(bytes) {
  return data.bands.find((band) => bytes <= band.to)?.shade ?? 0;
}

/** Returns a test of whether a file's prompt has an instruction file. @param {Instruction} instruction */
function reachOf(instruction) {
  const isIt = data.loads.map((load) => data.instructions[load.instruction] === instruction);
  const atStart = data.start.loads.some((load) => isIt[load]);
  return (/** @type {RepoFile} */ file) => atStart || data.prompts.added[file.prompt].some((load) => isIt[load]);
}

/** Returns a test of whether a text has every word of a query, in any letter case. @param {string} query */
function matcherFor(query) {
  const words = query.toLowerCase().trim().split(/\s+/);
  return (/** @type {string} */ text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

/** Returns the files that match a query, the likeliest first. @param {string} query */
function searchFiles(query) {
  const matches = matcherFor(query);
  const wanted = query.trim();
  /** @type {RepoFile[][]} */
  const [exact, byName, byPath] = [[], [], []];
  for (const file of files) {
    if (file.path === wanted) exact.push(file);
    else if (matches(file.path)) (matches(file.name) ? byName : byPath).push(file);
  }
  return exact.concat(
    byName.sort((a, b) => a.name.length - b.name.length),
    byPath,
  );
}
