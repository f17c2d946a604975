// A pool of light with a grid, which fades into the background and catches shadows.

import * as THREE from 'three';

export const BACKGROUND = new THREE.Color(0x1a1e27);

const vertexShader = `
  varying vec2 place;
  void main() {
    place = position.xz;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

const fragmentShader = `
  uniform vec3 background;
  uniform vec3 pool;
  uniform float cells;
  varying vec2 place;
  void main() {
    vec2 cell = place * cells;
    vec2 gap = abs(fract(cell - 0.5) - 0.5) / fwidth(cell);
    float line = 1.0 - min(min(gap.x, gap.y), 1.0);
    float light = 1.0 - smoothstep(0.1, 1.0, length(place));
    gl_FragColor = vec4(mix(background, pool * (1.0 + 0.7 * line), light * light), 1.0);
    #include <colorspace_fragment>
  }`;

export class Floor extends THREE.Group {
  #uniforms = { background: { value: BACKGROUND }, pool: { value: new THREE.Color(0x363e50) }, cells: { value: 1 } };

  constructor() {
    super();
    const disc = new THREE.CircleGeometry(1, 32).rotateX(-Math.PI / 2);
    const material = new THREE.ShaderMaterial({ uniforms: this.#uniforms, vertexShader, fragmentShader });
    const grid = new THREE.Mesh(disc, material);
    const shadows = new THREE.Mesh(disc, new THREE.ShadowMaterial({ opacity: 0.4 }));
    shadows.receiveShadow = true;
    // The floor hides nothing: a clip may well go below it.
    for (const layer of [grid, shadows]) {
      layer.material.depthWrite = false;
      layer.renderOrder = -1;
    }
    this.add(grid, shadows);
  }

  /**
   * A cell's side is a power of ten, or half of one.
   * @param {THREE.Vector3} centre
   * @param {number} radius
   */
  place(centre, radius) {
    this.position.copy(centre);
    this.scale.setScalar(1.4 * radius);
    const power = 10 ** Math.ceil(Math.log10(radius / 25));
    this.#uniforms.cells.value = (1.4 * radius) / (radius / power < 8 ? power / 2 : power);
  }
}
