// The materials of a model that draws its parts in several passes, and moves their UVs, tints and opacity.

import * as THREE from 'three';

const NUMBERS = 10;

/** @typedef {THREE.MeshBasicMaterial | THREE.MeshStandardMaterial | THREE.MeshMatcapMaterial} Paint */

/**
 * Remakes a part's material for its pass.
 * @param {THREE.MeshBasicMaterial | THREE.MeshStandardMaterial} plain
 * @param {Pass} pass
 * @returns {Paint}
 */
function remake(plain, { reflection, doubled }) {
  const { map, transparent, depthWrite, blending, premultipliedAlpha, alphaTest, side } = plain;
  const state = { transparent, depthWrite, blending, premultipliedAlpha, alphaTest, side };
  const multiplies = blending === THREE.MultiplyBlending;
  // Light has already fallen on what a multiplying pass lies over.
  const paint =
    reflection && map
      ? new THREE.MeshMatcapMaterial({ ...state, matcap: map })
      : multiplies
        ? new THREE.MeshBasicMaterial({ ...state, map })
        : plain;
  paint.toneMapped = !multiplies;
  if (doubled) {
    Object.assign(paint, {
      blending: THREE.CustomBlending,
      blendSrc: THREE.DstColorFactor,
      blendDst: THREE.SrcColorFactor,
      premultipliedAlpha: false,
    });
  }
  // Passes share images, and each moves its own.
  paint.map &&= Object.assign(paint.map.clone(), { matrixAutoUpdate: false });
  return paint;
}

export class PassPaint {
  #drawable;

  /**
   * @param {THREE.MeshBasicMaterial | THREE.MeshStandardMaterial} plain
   * @param {Pass} pass
   */
  constructor(plain, pass) {
    // Without its image a glow or a sheen would cover the part in white.
    this.#drawable = pass.part === pass.on || plain.map !== null;
    this.material = remake(plain, pass);
  }

  /**
   * @param {Float32Array} numbers of every pass: two rows that move UVs, then red, green, blue and alpha
   * @param {number} index of this one
   */
  update(numbers, index) {
    const [a, b, u, c, d, v, red, green, blue, alpha] = numbers.subarray(NUMBERS * index);
    this.material.map?.matrix.set(a, b, u, c, d, v, 0, 0, 1);
    this.material.color.setRGB(red, green, blue);
    this.material.opacity = alpha;
    this.material.visible = this.#drawable && alpha > 0;
  }

  dispose() {
    this.material.map?.dispose();
  }
}
