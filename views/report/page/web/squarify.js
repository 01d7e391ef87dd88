// The squarified treemap of Bruls, Huizing and van Wijk.

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Divides a box among weights, into boxes that are as nearly square as their order allows.
 * @param {number[]} weights Above 0, and best with the largest first.
 * @param {Box} box
 */
function squarify(weights, { x, y, width, height }) {
  const scale = (width * height) / weights.reduce((sum, weight) => sum + weight, 0);
  const areas = weights.map((weight) => weight * scale);
  /** @type {Box[]} */
  const boxes = [];
  while (boxes.length < areas.length) {
    const isColumn = width >= height;
    const { row, thickness } = nextRow(areas, boxes.length, Math.min(width, height));
    let offset = 0;
    for (const area of row) {
      const length = area / thickness;
      boxes.push(
        isColumn
          ? { x, y: y + offset, width: thickness, height: length }
          : { x: x + offset, y, width: length, height: thickness },
      );
      offset += length;
    }
    if (isColumn) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
  return boxes;
}

/**
 * Takes areas for a row along one side, for as long as its least square box improves.
 * @param {number[]} areas @param {number} first @param {number} side
 */
function nextRow(areas, first, side) {
  let [end, thickness, smallest, largest, worst] = [first, 0, Infinity, 0, Infinity];
  for (; end < areas.length; end++) {
    const thicker = thickness + areas[end] / side;
    [smallest, largest] = [Math.min(smallest, areas[end]), Math.max(largest, areas[end])];
    const ratio = Math.max(largest / thicker ** 2, thicker ** 2 / smallest);
    if (ratio > worst) break;
    [thickness, worst] = [thicker, ratio];
  }
  return { row: areas.slice(first, end), thickness };
}
