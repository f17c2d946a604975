// The skeleton and the hitboxes, drawn over the mesh.

import * as THREE from 'three';
import { outline, xRay } from '../draw/solids.js';

export class SkeletonOverlay extends THREE.Group {
  #origins;

  /** @param {number[]} parents */
  constructor(parents) {
    super();
    this.#origins = new THREE.BufferAttribute(new Float32Array(3 * parents.length), 3);
    const joints = new THREE.BufferGeometry().setAttribute('position', this.#origins);
    const bones = new THREE.BufferGeometry().setAttribute('position', this.#origins);
    bones.setIndex(parents.flatMap((parent, joint) => (parent < 0 ? [] : [parent, joint])));
    const dot = new THREE.PointsMaterial({
      color: 0x5cb8ff,
      size: 6,
      sizeAttenuation: false,
      transparent: true,
      depthTest: false,
    });
    for (const layer of [new THREE.LineSegments(bones, xRay(0x5cb8ff, 1)), new THREE.Points(joints, dot)]) {
      layer.frustumCulled = false;
      this.add(layer);
    }
    this.renderOrder = 2;
  }

  /** @param {Float32Array} pose */
  setPose(pose) {
    for (let joint = 0; joint < this.#origins.count; joint++) {
      this.#origins.set(pose.subarray(16 * joint + 12, 16 * joint + 15), 3 * joint);
    }
    this.#origins.needsUpdate = true;
  }
}

export class HitboxOverlay extends THREE.Group {
  #joints;

  /** @param {Packets['hitboxes']['hitboxes']} hitboxes each in its joint's frame */
  constructor(hitboxes) {
    super();
    const material = xRay(0xffd166, 0.75);
    this.#joints = hitboxes.map(({ joint }) => joint);
    for (const { solid } of hitboxes) {
      const frame = Object.assign(new THREE.Object3D(), { matrixAutoUpdate: false });
      this.add(frame.add(outline(solid, material)));
    }
    this.renderOrder = 1;
  }

  /** @param {Float32Array} pose */
  setPose(pose) {
    this.children.forEach((frame, index) => frame.matrix.fromArray(pose, 16 * this.#joints[index]));
  }
}
