// A reference for distance tests that shares no code or method with the product.
const { abs, atan, atan2, cos, hypot, sin, tan } = Math;
const radians = Math.PI / 180;
const [a, f] = [6378137, 1 / 298.257223563];
const b = a * (1 - f);

/** Vincenty's inverse formula (1975) on WGS 84. NaN near antipodes, where it does not converge. */
export function getVincentyMeters([lon1, lat1], [lon2, lat2]) {
  const [u1, u2] = [lat1, lat2].map((latitude) => atan((1 - f) * tan(latitude * radians)));
  const difference = (lon2 - lon1) * radians;
  let lambda = difference;
  for (let iteration = 0; iteration < 200; iteration++) {
    const sinSigma = hypot(
      cos(u2) * sin(lambda),
      cos(u1) * sin(u2) - sin(u1) * cos(u2) * cos(lambda),
    );
    if (sinSigma === 0) return 0;
    const cosSigma = sin(u1) * sin(u2) + cos(u1) * cos(u2) * cos(lambda);
    const sigma = atan2(sinSigma, cosSigma);
    const sinAlpha = (cos(u1) * cos(u2) * sin(lambda)) / sinSigma;
    const cos2Alpha = 1 - sinAlpha ** 2;
    const cosMid = cos2Alpha ? cosSigma - (2 * sin(u1) * sin(u2)) / cos2Alpha : 0;
    const c = (f / 16) * cos2Alpha * (4 + f * (4 - 3 * cos2Alpha));
    const previous = lambda;
    const arc = sigma + c * sinSigma * (cosMid + c * cosSigma * (2 * cosMid ** 2 - 1));
    lambda = difference + (1 - c) * f * sinAlpha * arc;
    if (abs(lambda - previous) > 1e-13) continue;
    const k = (cos2Alpha * (a * a - b * b)) / (b * b);
    const seriesA = 1 + (k / 16384) * (4096 + k * (-768 + k * (320 - 175 * k)));
    const seriesB = (k / 1024) * (256 + k * (-128 + k * (74 - 47 * k)));
    const term =
      cosSigma * (2 * cosMid ** 2 - 1) -
      (seriesB / 6) * cosMid * (4 * sinSigma ** 2 - 3) * (4 * cosMid ** 2 - 3);
    return b * seriesA * (sigma - seriesB * sinSigma * (cosMid + (seriesB / 4) * term));
  }
  return NaN;
}

/** Samples each edge, and refines the grid around the nearest sample. */
export function getVincentyMetersToPath(point, path) {
  const sampleCount = 40;
  const distances = path.slice(1).map((end, edgeIndex) => {
    const start = path[edgeIndex];
    let [min, max, minMeters, nearest] = [0, 1, Infinity, 0];
    for (let level = 0; level < 7; level++) {
      const step = (max - min) / sampleCount;
      for (let index = 0; index <= sampleCount; index++) {
        const fraction = min + index * step;
        const sample = start.map((value, axis) => value + (end[axis] - value) * fraction);
        const meters = getVincentyMeters(point, sample);
        if (meters < minMeters) [minMeters, nearest] = [meters, fraction];
      }
      [min, max] = [Math.max(0, nearest - step), Math.min(1, nearest + step)];
    }
    return minMeters;
  });
  return Math.min(...distances);
}
