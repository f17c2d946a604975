// A model's geometry and materials, which any number of figures share.

import * as THREE from 'three';
import { decodeImages, materialOf } from './materials.js';
import { PassPaint } from './passes.js';
import { addInfluences } from './skinning.js';

/** @param {Part} part */
function geometryOf(part) {
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(part.triangles, 1));
  const vertices = part.positions.length / 3;
  const uvs = Object.fromEntries(part.uvSets.map((set, index) => [`uv${index || ''}`, set]));
  const attributes = { position: part.positions, normal: part.normals, color: part.colors, ...uvs };
  for (const [name, numbers] of Object.entries(attributes)) {
    if (numbers.length > 0) {
      geometry.setAttribute(name, new THREE.BufferAttribute(numbers, numbers.length / vertices));
    }
  }
  addInfluences(geometry, part);
  /** @param {Float32Array} numbers */
  const offsets = (numbers) =>
    new THREE.BufferAttribute(numbers.length > 0 ? numbers : new Float32Array(3 * vertices), 3);
  if (part.targets.length > 0) {
    geometry.morphTargetsRelative = true;
    geometry.morphAttributes.position = part.targets.map((target) => offsets(target.positions));
    if (part.normals.length > 0) {
      geometry.morphAttributes.normal = part.targets.map((target) => offsets(target.normals));
    }
  }
  return geometry;
}

export class Costume {
  #textures;
  /** @type {PassPaint[]} */
  #passes = [];

  /**
   * @param {Packets['mesh']} mesh
   * @param {(THREE.Texture | null)[]} textures
   */
  constructor(mesh, textures) {
    this.#textures = textures;
    this.parents = mesh.parents;
    this.skins = mesh.skins.map(({ joints, inverseBinds }) => ({
      joints,
      inverses: joints.map((_, slot) => new THREE.Matrix4().fromArray(inverseBinds, 16 * slot)),
    }));
    const passes = mesh.passes ?? [];
    this.parts = mesh.parts.map((part, index) => {
      const plain = materialOf(part, textures);
      const at = passes.findIndex((pass) => pass.part === index);
      if (at >= 0) {
        this.#passes[at] = new PassPaint(plain, passes[at]);
      }
      return {
        skin: part.skin,
        morphs: part.targets.map((target) => target.morph),
        geometry: geometryOf(part),
        material: at < 0 ? plain : this.#passes[at].material,
        order: at < 0 ? 0 : passes[at].order,
        shownWith: at < 0 ? index : passes[at].on,
      };
    });
  }

  /** @param {Float32Array} numbers a frame's */
  movePasses(numbers) {
    this.#passes.forEach((pass, index) => pass.update(numbers, index));
  }

  /** @param {Packets['mesh']} mesh */
  static async load(mesh) {
    return new Costume(mesh, await decodeImages(mesh.images));
  }

  dispose() {
    this.#passes.forEach((pass) => pass.dispose());
    this.#textures.forEach((texture) => texture?.dispose());
    for (const { geometry, material } of this.parts) {
      geometry.dispose();
      material.dispose();
    }
  }
}
