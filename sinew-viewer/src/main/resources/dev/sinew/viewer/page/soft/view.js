// The soft-body view: the body, the hand and the figures beside them.

import { Vector3 } from 'three';
import { byId, input, on, setText } from '../common/dom.js';
import { counted, percent, scaled, whole } from '../common/format.js';
import { View } from '../common/view.js';
import { decodeImages } from '../draw/materials.js';
import { BodyMesh } from './body.js';
import { Hand } from './hand.js';

const HINTS = {
  drag: 'Drag the body to pull it, or the floor to orbit. Hold Shift to cut.',
  cut: 'Draw a stroke across the body. J and L orbit.',
};

export class SoftView extends View {
  /** @type {BodyMesh | undefined} */
  #body;
  /** A cut's triangles wait here for their vertices. @type {Packets['surface'] | undefined} */
  #topology;
  #hand;
  #canvas;
  #held = false;

  /**
   * @param {import('../common/connection.js').Connection} connection
   * @param {HTMLCanvasElement} canvas
   */
  constructor(connection, canvas) {
    super(connection, canvas, 'soft-play');
    this.#canvas = canvas;
    this.#hand = new Hand(canvas, this.stage.camera, connection);
    connection.on('body', (body) => this.#build(body));
    connection.on('surface', (topology) => (this.#topology = topology));
    connection.on('frame', (frame) => this.#show(/** @type {SoftFrame} */ (frame)));
    connection.on('stiffness', ({ pascals, substeps, warning }) => {
      if (document.activeElement !== input('stiffness')) {
        input('stiffness').valueAsNumber = Math.log10(pascals);
      }
      setText('stiffness-value', scaled(pascals, 'Pa'));
      setText('substeps', whole(substeps));
      setText('softness', warning);
    });
    on('stiffness', 'input', () => connection.send('stiffness', { pascals: 10 ** input('stiffness').valueAsNumber }));
    on('reset', 'click', () => connection.send('reset'));
    on('slice', 'click', () => this.#hand.slice(this.#body?.geometry.boundingSphere?.center ?? new Vector3()));
    on('tool-drag', 'change', () => this.#showTool());
    on('tool-cut', 'change', () => this.#showTool());
  }

  /**
   * @override
   * @param {boolean} active
   */
  setActive(active) {
    super.setActive(active);
    this.#hand.active = active;
    this.#showTool();
  }

  /**
   * @override
   * @returns {import('../common/keys.js').Shortcut[]}
   */
  shortcuts() {
    return [
      ...super.shortcuts(),
      { keys: ['d', 'c'], does: 'Drag or cut', run: (key) => input(key ? 'tool-cut' : 'tool-drag').click() },
      { keys: ['x'], does: 'Slice down the middle', run: () => byId('slice').click() },
      { keys: ['[', ']'], does: 'Softer or stiffer', run: (key) => this.#changeStiffness(key ? 2 : -2) },
      { keys: ['r'], does: 'Reset', run: () => byId('reset').click() },
    ];
  }

  /** @param {Packets['body']} body */
  async #build({ name, tets, box, images, outside, inside }) {
    this.title = name;
    this.subtitle = counted(tets, 'tet');
    // A tet mesh's v runs up the image.
    const textures = await decodeImages(images, 'flipY');
    this.#hand.body = this.#body = new BodyMesh(textures[outside], textures[inside]);
    const lengthwise = box[5] - box[2] > box[3] - box[0];
    this.stage.present(box, lengthwise ? new Vector3(1, 0.5, -0.3) : new Vector3(0.3, 0.5, 1), 1.3);
  }

  /** @param {SoftFrame} frame */
  #show(frame) {
    if (this.#body && this.#topology) {
      const { pieces, triangles, outsideTriangles } = this.#topology;
      this.#body.setTopology(this.#topology);
      this.stage.scene.add(this.#body);
      setText('piece-count', whole(pieces));
      setText('inside-faces', whole(triangles.length / 3 - outsideTriangles));
      this.#topology = undefined;
    }
    this.#body?.setVertices(frame);
    setText('mass', scaled(1000 * frame.mass, 'g').replace('Mg', 't'));
    setText('volume', percent(frame.volumeRatio, 1));
    setText('strain', percent(frame.strain));
    this.#held = frame.held;
    this.#showTool();
  }

  #showTool() {
    const tool = input('tool-cut').checked ? 'cut' : 'drag';
    const cursor = this.#held ? 'grabbing' : { drag: 'grab', cut: 'crosshair' }[tool];
    this.#canvas.style.cursor = this.#hand.active ? cursor : '';
    setText('soft-hint', HINTS[tool]);
  }

  /** @param {number} steps */
  #changeStiffness(steps) {
    input('stiffness').stepUp(steps);
    input('stiffness').dispatchEvent(new Event('input'));
  }
}
