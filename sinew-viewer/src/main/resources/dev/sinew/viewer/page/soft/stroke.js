// One stroke of the scalpel: where its edge is for each place of the pointer.

import { Plane, Sphere, Vector3 } from 'three';

/**
 * The axis, of the six, that points most nearly against a direction.
 * @param {Vector3} direction
 */
function axisAgainst(direction) {
  const sizes = direction.toArray().map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return new Vector3().setComponent(axis, -Math.sign(direction.getComponent(axis)));
}

export class Stroke {
  /** The surface before the stroke, or else the blade would sink into its own wound. */
  #surface;
  #depth;
  #ball;
  #out;
  /** Where the blade goes on when the pointer is off the body. @type {Plane | undefined} */
  #level;

  /**
   * @param {import('./body.js').BodyMesh} body
   * @param {number} depth metres, or infinite to cut all that lies behind the pointer
   * @param {Vector3} sight the way that the camera looks
   */
  constructor(body, depth, sight) {
    this.#surface = body.snapshot();
    this.#ball = body.geometry.boundingSphere?.clone() ?? new Sphere();
    this.#depth = depth;
    this.#out = axisAgainst(sight);
  }

  /**
   * The edge's ends and the point of the blade to draw; nothing until a blade of some depth has met the body.
   * @param {import('three').Raycaster} caster
   */
  edge(caster) {
    const { ray } = caster;
    const hit = caster.intersectObject(this.#surface)[0]?.point;
    const { center, radius } = this.#ball;
    if (this.#depth === Infinity) {
      const middle = center.clone().sub(ray.origin).dot(ray.direction);
      const at = (/** @type {number} */ distance) => ray.at(distance, new Vector3());
      return { heel: at(middle - 2 * radius), tip: at(middle + 2 * radius), point: hit ?? at(middle) };
    }
    if (hit) {
      this.#level = new Plane().setFromNormalAndCoplanarPoint(this.#out, hit);
    }
    const entry = this.#level && ray.intersectPlane(this.#level, new Vector3());
    if (!entry) {
      return undefined;
    }
    const tip = entry.clone().addScaledVector(this.#out, -this.#depth);
    return { heel: entry.clone().addScaledVector(this.#out, radius / 2), tip, point: entry.lerp(tip, 0.2) };
  }
}
