// The one renderer, which draws a stage only when something has changed.

import { NeutralToneMapping, PCFSoftShadowMap, WebGLRenderer } from 'three';

export class Screen {
  #renderer;
  #size = '';

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#renderer = new WebGLRenderer({ canvas });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.toneMappingExposure = 1.2;
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.shadowMap.type = PCFSoftShadowMap;
    canvas.addEventListener('webglcontextrestored', () => (this.#size = ''));
  }

  /** @param {import('./stage.js').Stage} stage */
  draw(stage) {
    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement;
    const size = `${width} ${height} ${devicePixelRatio}`;
    if (size !== this.#size) {
      this.#size = size;
      this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
      stage.invalidate();
    }
    if (stage.prepare(width / height)) {
      this.#renderer.render(stage.scene, stage.camera);
    }
  }
}
