// What has hold of the body, as each frame reports it: forceps and stitches.

import * as THREE from 'three';
import { forceps, hold } from './instruments.js';

const UP = new THREE.Vector3(0, 1, 0);
const THREAD = new THREE.MeshStandardMaterial({ color: 0x14246e, roughness: 0.35 });

/** As a share of an instrument's length. */
const THREAD_RADIUS = 0.0042;

/**
 * The loop of thread that shows between two points, with its knot and two tails.
 * @param {THREE.Vector3} from
 * @param {THREE.Vector3} to
 * @param {number} radius of the thread
 */
function stitch(from, to, radius) {
  const along = to.clone().sub(from).normalize();
  const side = along.clone().cross(UP).normalize();
  const out = side.clone().cross(along);
  /** @type {(share: number, up: number, across?: number) => THREE.Vector3} */
  const at = (share, up, across = 0) =>
    from
      .clone()
      .lerp(to, share)
      .addScaledVector(out, up * radius)
      .addScaledVector(side, across * radius);
  const strands = [
    [at(0, -3), at(0.04, 1), at(0.3, 2.6), at(0.7, 2.6), at(0.96, 1), at(1, -3)],
    [at(0.85, 2), at(0.9, 4, 3), at(1.08, 5, 8)],
    [at(0.85, 2), at(0.92, 4, -3), at(1.12, 4.5, -7)],
  ].map((points) => new THREE.TubeGeometry(new THREE.CatmullRomCurve3(points), 3 * points.length, radius, 6));
  return [...strands, new THREE.SphereGeometry(2.1 * radius, 8, 6).translate(...at(0.85, 2.2).toArray())];
}

export class Holds extends THREE.Group {
  /** Of an instrument. */
  length = 1;
  #forceps = new THREE.Group();
  /** @type {THREE.Mesh[]} */
  #threads = [];

  constructor() {
    super();
    this.add(this.#forceps);
  }

  /** @param {SoftFrame} frame */
  update(frame) {
    this.#forceps.children.forEach((pair) => (pair.visible = false));
    frame.forceps.forEach(({ point, force }, index) => {
      const pair = this.#forceps.children[index] ?? this.#forceps.add(forceps()).children[index];
      // They lean the way that they pull, more as they pull harder.
      const pull = new THREE.Vector3().fromArray(force).negate().setY(0);
      const lean = pull.divideScalar(pull.length() + 0.1);
      hold(pair, new THREE.Vector3().fromArray(point), lean.add({ x: 0.45, y: 0.8, z: 0 }), new THREE.Vector3(1, 0, 0));
      pair.scale.setScalar(this.length);
      pair.visible = true;
    });
    this.#threads.forEach((thread) => thread.removeFromParent().geometry.dispose());
    this.#threads = frame.stitches
      .flatMap(({ from, to }) =>
        stitch(new THREE.Vector3(...from), new THREE.Vector3(...to), THREAD_RADIUS * this.length),
      )
      .map((geometry) => Object.assign(new THREE.Mesh(geometry, THREAD), { castShadow: true }));
    this.#threads.forEach((thread) => this.add(thread));
  }
}
