// The way that a shot went: a ray's line, a bolt's curve, or the fan that a blade swept.

import * as THREE from 'three';

/** Marks further apart than this many ticks belong to different windows of a swing. */
const LONGEST_STEP = 3;

/** @param {Point} point */
export const vector = ({ x, y, z }) => new THREE.Vector3(x, y, z);

/**
 * Each mark of a swing with the next of the same blade.
 * @param {Mark[]} trail
 */
function strokes(trail) {
  const blades = trail.filter(({ viewTick }) => viewTick === trail[0].viewTick).length;
  return trail
    .slice(blades)
    .map((mark, index) => [trail[index], mark])
    .filter(([before, after]) => after.viewTick - before.viewTick <= LONGEST_STEP);
}

/**
 * Pairs of points. A swing gives its blade at each mark, and the arcs of both ends.
 * @param {ShotRow} shot
 */
export function trailLines({ arms, trail, origin, end }) {
  const marks = trail.flatMap(({ from, to }) => [from, to]);
  const arcs = arms === 'SWORD' ? strokes(trail).flatMap(([a, b]) => [a.from, b.from, a.to, b.to]) : [];
  const points = trail.length > 0 || arms === 'SWORD' ? [...marks, ...arcs] : [origin, end];
  return new THREE.BufferGeometry().setFromPoints(points.map(vector));
}

/**
 * The surface that a swing swept.
 * @param {Mark[]} trail
 */
export function fan(trail) {
  const corners = strokes(trail).flatMap(([a, b]) => [a.from, a.to, b.to, a.from, b.to, b.from]);
  return new THREE.BufferGeometry().setFromPoints(corners.map(vector));
}

/**
 * A solid capsule.
 * @param {{from: Point, to: Point}} ends
 * @param {number} radius
 */
export function rod({ from, to }, radius) {
  const along = vector(to).sub(from);
  const middle = vector(from).lerp(to, 0.5);
  const geometry = new THREE.CapsuleGeometry(radius, along.length(), 4, 8);
  const turn = new THREE.Quaternion().setFromUnitVectors(THREE.Object3D.DEFAULT_UP, along.normalize());
  return geometry.applyQuaternion(turn).translate(middle.x, middle.y, middle.z);
}
