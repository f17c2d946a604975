// The soft bodies' surface: one material for each outside or a fine skin's own, and one for what cuts have opened in each region.

import * as THREE from 'three';
import { asColor, materialOf } from '../draw/materials.js';

/** For regions without an image, in turn. */
const FLESH = [0xd6404f, 0xe8bc58, 0x8e2a30, 0xe8b0a4];

/** Puts a material behind the line that is drawn along a wound's lips. */
const BEHIND_LIPS = { polygonOffset: true, polygonOffsetFactor: 1 };

/**
 * @param {THREE.Texture | null | undefined} texture
 * @param {number} plain the colour without one
 * @param {number} roughness
 */
const surface = (texture, plain, roughness) =>
  new THREE.MeshStandardMaterial({
    map: asColor(texture),
    bumpMap: texture ?? null,
    bumpScale: 0.6,
    color: texture ? 0xffffff : plain,
    roughness,
    ...BEHIND_LIPS,
  });

/**
 * @param {Look} look
 * @param {(THREE.Texture | null)[]} textures
 */
function fineSkin(look, textures) {
  const some = new Float32Array(1);
  const material = materialOf({ look, colors: new Float32Array(), normals: some, uvSets: [some] }, textures);
  if (material instanceof THREE.MeshStandardMaterial) {
    // Here v runs up the image.
    material.normalScale.y *= -1;
  }
  return Object.assign(material, BEHIND_LIPS);
}

/**
 * The edges at which a cut's walls meet the outside, as pairs of vertices.
 * @param {Packets['surface']} topology
 * @param {Float32Array} positions
 */
function lipsOf({ triangles, groups }, positions) {
  /** @param {number} vertex */
  const place = (vertex) => positions.subarray(3 * vertex, 3 * vertex + 3).join();
  const walls = triangles.subarray(3 * groups[0]);
  const onWalls = new Set(Array.from(walls, (vertex) => positions[3 * vertex]));
  const near = triangles.subarray(0, 3 * groups[0]).filter((vertex) => onWalls.has(positions[3 * vertex]));
  const outside = new Set(Array.from(near, place));
  return Array.from(walls).flatMap((from, corner) => {
    const to = walls[corner % 3 === 2 ? corner - 2 : corner + 1];
    return outside.has(place(from)) && outside.has(place(to)) ? [from, to] : [];
  });
}

export class BodyMesh extends THREE.Mesh {
  #materials;
  /** Without it a wound that is shut could not be seen. */
  #lips = new THREE.LineSegments(new THREE.BufferGeometry(), new THREE.LineBasicMaterial({ color: 0x8a2c2c }));

  /**
   * @param {Pick<Packets['body'], 'outsides' | 'skin' | 'insides'>} looks
   * @param {(THREE.Texture | null)[]} textures
   */
  constructor({ outsides, skin, insides }, textures) {
    const materials = [
      ...skin.map((look) => fineSkin(look, textures)),
      ...outsides.map((outside) => surface(textures[outside], 0xd9c3a5, 0.42)),
      ...insides.map((inside, region) => surface(textures[inside], FLESH[region % FLESH.length], 0.3)),
    ];
    super(new THREE.BufferGeometry(), materials);
    this.#materials = materials;
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = this.#lips.frustumCulled = false;
    this.add(this.#lips);
  }

  /**
   * Takes the triangles after a cut. Their vertices must follow.
   * @param {Packets['surface']} topology
   * @param {Float32Array} positions
   */
  setTopology(topology, positions) {
    const { uvs, colors, triangles, groups, skin, outsides } = topology;
    this.#lips.geometry.dispose();
    this.geometry.dispose();
    this.geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(triangles, 1));
    this.geometry.setAttribute('uv', new THREE.BufferAttribute(uvs, 2));
    if (colors.length > 0) {
      this.geometry.setAttribute('color', new THREE.BufferAttribute(colors, 4));
      skin.forEach((_, material) => (this.#materials[material].vertexColors = true));
    }
    for (const name of ['position', 'normal']) {
      const attribute = new THREE.BufferAttribute(new Float32Array((3 * uvs.length) / 2), 3);
      this.geometry.setAttribute(name, attribute.setUsage(THREE.DynamicDrawUsage));
    }
    this.#lips.geometry = new THREE.BufferGeometry().setIndex(lipsOf(topology, positions));
    this.#lips.geometry.setAttribute('position', this.geometry.getAttribute('position'));
    let first = 0;
    [...skin, ...outsides, ...groups.slice(1)].forEach((count, material) => {
      this.geometry.addGroup(3 * first, 3 * count, material);
      first += count;
    });
  }

  /** @param {SoftFrame} frame */
  setVertices({ positions, normals }) {
    for (const [name, numbers] of Object.entries({ position: positions, normal: normals })) {
      const attribute = /** @type {THREE.BufferAttribute} */ (this.geometry.getAttribute(name));
      attribute.copyArray(numbers).needsUpdate = true;
    }
    this.geometry.computeBoundingSphere();
  }

  /** The surface as it is now, to cast rays at later. */
  snapshot() {
    return new THREE.Mesh(this.geometry.clone(), this.#materials[0]);
  }

  dispose() {
    this.removeFromParent();
    this.#lips.geometry.dispose();
    this.#lips.material.dispose();
    this.geometry.dispose();
    for (const material of this.#materials) {
      Object.values(material).forEach((value) => value instanceof THREE.Texture && value.dispose());
      material.dispose();
    }
  }
}
