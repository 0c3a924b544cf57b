// Divides a rectangle by weights, keeping the parts near square.

/**
 * @param {number[]} weights positive, and falling
 * @param {Box} whole
 */
export function treemap(weights, whole) {
  const scale = (whole.width * whole.height) / weights.reduce((sum, weight) => sum + weight, 0);
  const areas = weights.map((weight) => weight * scale);
  const free = { ...whole };
  /** @type {Box[]} */
  const boxes = [];
  while (boxes.length < areas.length) {
    // A strip goes along the shorter side, and grows while that makes its worst part squarer.
    const side = Math.min(free.width, free.height);
    const first = boxes.length;
    let [end, area] = [first + 1, areas[first]];
    /** @type {(sum: number, smallest: number) => number} */
    const worst = (sum, smallest) => {
      const square = (sum / side) ** 2;
      return Math.max(areas[first] / square, square / smallest);
    };
    while (
      end < areas.length &&
      worst(area + areas[end], areas[end]) <= worst(area, areas[end - 1])
    ) {
      area += areas[end++];
    }
    const [depth, isColumn] = [area / side, free.width >= free.height];
    let along = 0;
    for (const length of areas.slice(first, end).map((part) => part / depth)) {
      boxes.push(
        isColumn
          ? { x: free.x, y: free.y + along, width: depth, height: length }
          : { x: free.x + along, y: free.y, width: length, height: depth },
      );
      along += length;
    }
    free[isColumn ? "x" : "y"] += depth;
    free[isColumn ? "width" : "height"] -= depth;
  }
  return boxes;
}
