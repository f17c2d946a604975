// The soft body's surface: one material for its skin, and one for what cuts have opened.

import * as THREE from 'three';
import { asColor } from '../draw/materials.js';

/**
 * @param {THREE.Texture | null | undefined} texture
 * @param {number} plain the colour without one
 * @param {number} roughness
 */
const surface = (texture, plain, roughness) =>
  new THREE.MeshStandardMaterial({ map: asColor(texture), color: texture ? 0xffffff : plain, roughness });

export class BodyMesh extends THREE.Mesh {
  /**
   * @param {THREE.Texture | null | undefined} outside
   * @param {THREE.Texture | null | undefined} inside
   */
  constructor(outside, inside) {
    super(new THREE.BufferGeometry(), [surface(outside, 0xd9c3a5, 0.4), surface(inside, 0xd6404f, 0.55)]);
    this.castShadow = true;
    this.frustumCulled = false;
  }

  /**
   * Takes the triangles after a cut. Their vertices must follow.
   * @param {Packets['surface']} topology
   */
  setTopology({ uvs, triangles, outsideTriangles }) {
    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(triangles, 1));
    this.geometry.setAttribute('uv', new THREE.BufferAttribute(uvs, 2));
    for (const name of ['position', 'normal']) {
      const attribute = new THREE.BufferAttribute(new Float32Array((3 * uvs.length) / 2), 3);
      this.geometry.setAttribute(name, attribute.setUsage(THREE.DynamicDrawUsage));
    }
    this.geometry.addGroup(0, 3 * outsideTriangles, 0);
    this.geometry.addGroup(3 * outsideTriangles, triangles.length - 3 * outsideTriangles, 1);
  }

  /** @param {SoftFrame} frame */
  setVertices({ positions, normals }) {
    for (const [name, numbers] of Object.entries({ position: positions, normal: normals })) {
      const attribute = /** @type {THREE.BufferAttribute} */ (this.geometry.getAttribute(name));
      attribute.copyArray(numbers).needsUpdate = true;
    }
    this.geometry.computeBoundingSphere();
  }
}
