// Hitboxes as outlines.

import * as THREE from 'three';

const SEGMENTS = 24;

/**
 * Pairs of points: a ring at each end of a capsule on the y axis, and two loops along it.
 * @param {number} half of the distance between its ends
 * @param {number} radius
 */
function capsuleLines(half, radius) {
  /** @type {((cos: number, sin: number, end: number) => number[])[]} */
  const curves = [
    (cos, sin) => [cos, half, sin],
    (cos, sin) => [cos, -half, sin],
    (cos, sin, end) => [cos, sin + end, 0],
    (cos, sin, end) => [0, sin + end, cos],
  ];
  return curves.flatMap((curve) => {
    const points = [0, 1].flatMap((side) =>
      Array.from({ length: SEGMENTS / 2 + 1 }, (_, step) => {
        const angle = Math.PI * (side + (2 * step) / SEGMENTS);
        return new THREE.Vector3(...curve(radius * Math.cos(angle), radius * Math.sin(angle), side ? -half : half));
      }),
    );
    return points.flatMap((point, index) => [point, points[(index + 1) % points.length]]);
  });
}

/**
 * @param {Solid} solid
 * @param {THREE.Material} material
 */
export function outline({ box, numbers }, material) {
  const first = new THREE.Vector3().fromArray(numbers);
  const second = new THREE.Vector3().fromArray(numbers, 3);
  if (box) {
    const edges = new THREE.EdgesGeometry(new THREE.BoxGeometry(...second.multiplyScalar(2).toArray()));
    const lines = new THREE.LineSegments(edges, material);
    lines.position.copy(first);
    lines.quaternion.fromArray(numbers, 6).normalize();
    return lines;
  }
  const axis = second.clone().sub(first);
  const geometry = new THREE.BufferGeometry().setFromPoints(capsuleLines(axis.length() / 2, numbers[6]));
  const lines = new THREE.LineSegments(geometry, material);
  lines.position.lerpVectors(first, second, 0.5);
  if (axis.lengthSq() > 0) {
    lines.quaternion.setFromUnitVectors(THREE.Object3D.DEFAULT_UP, axis.normalize());
  }
  return lines;
}

/**
 * A line material that shows through whatever is in front of it.
 * @param {THREE.ColorRepresentation} color
 * @param {number} opacity
 */
export function xRay(color, opacity) {
  return new THREE.LineBasicMaterial({ color, opacity, transparent: true, depthTest: false, toneMapped: false });
}
