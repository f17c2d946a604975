// The soft-body view: the body, the hand and the figures beside them.

import { Vector3 } from 'three';
import { byId, download, input, on, setText } from '../common/dom.js';
import { counted, percent, scaled, whole } from '../common/format.js';
import { View } from '../common/view.js';
import { decodeImages } from '../draw/materials.js';
import { BodyMesh } from './body.js';
import { chosenTool, Hand, TOOLS } from './hand.js';
import { Holds } from './holds.js';

const HINTS = {
  forceps: 'Drag the body to pull it, or the floor to orbit. Hold Shift to cut.',
  scalpel: 'Press and draw to cut. J and L orbit.',
  needle: 'Press on one lip of the wound, and let go on the other.',
};

/** The way to the camera, and the room round the body. */
const CAMERAS = { LOOSE: [0.3, 0.5, 1, 1.3], PAD: [0, 2.4, 1, 1], LIVER: [0.1, 0.85, 1, 1] };

/** @param {number} force */
const newtons = (force) => `${force.toFixed(2)} N`;

export class SoftView extends View {
  /** @type {BodyMesh | undefined} */
  #body;
  /** A cut's triangles wait here for their vertices. @type {Packets['surface'] | undefined} */
  #topology;
  #hand;
  #canvas;
  #held = false;
  #holds = new Holds();
  /** The body's least side, in metres. */
  #thickness = 1;

  /**
   * @param {import('../common/connection.js').Connection} connection
   * @param {HTMLCanvasElement} canvas
   */
  constructor(connection, canvas) {
    super(connection, canvas, 'soft-play');
    this.#canvas = canvas;
    this.#hand = new Hand(canvas, this.stage, connection);
    this.stage.scene.add(this.#holds);
    connection.on('body', (body) => this.#build(body));
    connection.on('surface', (topology) => (this.#topology = topology));
    connection.on('frame', (frame) => this.#show(/** @type {SoftFrame} */ (frame)));
    connection.on('export', download);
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
    on('save', 'click', () => connection.send('save'));
    on('slice-level', 'click', () => this.#hand.sliceLevel());
    on('slice-upright', 'click', () => this.#hand.sliceUpright());
    on('let-go', 'click', () => connection.send('letGo'));
    on('depth', 'input', () => this.#setDepth());
    const specimen = byId('specimen', HTMLSelectElement);
    on('specimen', 'change', () => connection.send('specimen', { index: specimen.selectedIndex }));
    for (const tool of TOOLS) {
      on(`tool-${tool}`, 'change', () => {
        this.#hand.putDown();
        this.#showTool();
      });
    }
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
      { keys: ['d', 'c', 'n'], does: 'Forceps, scalpel or needle', run: (key) => input(`tool-${TOOLS[key]}`).click() },
      { keys: ['h'], does: 'Lock the forceps, or not', run: () => input('lock').click() },
      { keys: ['Escape'], does: 'Take out all forceps', run: () => byId('let-go').click() },
      {
        keys: ['x', 'u'],
        does: 'Slice level or upright',
        run: (key) => byId(key ? 'slice-upright' : 'slice-level').click(),
      },
      { keys: ['s'], does: 'Save the session', run: () => byId('save').click() },
      { keys: ['[', ']'], does: 'Softer or stiffer', run: (key) => this.#changeStiffness(key ? 2 : -2) },
      { keys: ['r'], does: 'Reset', run: () => byId('reset').click() },
    ];
  }

  /** @param {Packets['body']} body */
  async #build({ names, chosen, tets, box, setup, depth, guide, unmapped, images, outsides, skin, insides }) {
    this.title = names[chosen];
    this.subtitle = counted(tets, 'tet');
    byId('specimen').replaceChildren(...names.map((name, index) => new Option(name, name, false, index === chosen)));
    setText('guide', guide);
    byId('unmapped').hidden = !unmapped;
    // A tet mesh's v runs up the image.
    const textures = await decodeImages(images, 'flipY');
    const sides = new Vector3().fromArray(box, 3).sub(new Vector3().fromArray(box));
    this.#body?.dispose();
    this.#body = new BodyMesh({ outsides, skin, insides }, textures);
    this.#holds.length = 0.6 * sides.length();
    this.#hand.workOn(this.#body, this.#holds.length);
    this.#thickness = Math.min(sides.x, sides.y, sides.z);
    input('depth').valueAsNumber = depth > 0 ? depth / this.#thickness : 1;
    this.#setDepth();
    const [across, up, back, room] = CAMERAS[setup];
    const lengthwise = sides.z > sides.x;
    this.stage.present(box, lengthwise ? new Vector3(back, up, -across) : new Vector3(across, up, back), room);
  }

  /** The slider runs up to the body's thickness, where the scalpel goes right through. */
  #setDepth() {
    const share = input('depth').valueAsNumber;
    const depth = share * this.#thickness;
    this.#hand.depth = share < 1 ? depth : Infinity;
    setText('depth-value', share < 1 ? `${Number((1000 * depth).toPrecision(3))} mm` : 'right through');
  }

  /** @param {SoftFrame} frame */
  #show(frame) {
    if (this.#body && this.#topology) {
      const { pieces, triangles, groups } = this.#topology;
      this.#body.setTopology(this.#topology, frame.positions);
      this.stage.scene.add(this.#body);
      setText('piece-count', whole(pieces));
      setText('inside-faces', whole(triangles.length / 3 - groups[0]));
      this.#topology = undefined;
    }
    this.#body?.setVertices(frame);
    this.#holds.update(frame);
    const pulls = frame.forceps.map(({ force }) => newtons(Math.hypot(...force)));
    const tensions = frame.stitches.map(({ tension }) => tension);
    setText('forceps-force', pulls.join(', ') || 'none');
    setText('stitch-count', whole(tensions.length));
    setText('stitch-force', tensions.length > 0 ? newtons(Math.max(...tensions)) : 'none');
    byId('let-go', HTMLButtonElement).disabled = pulls.length === 0;
    setText('mass', scaled(1000 * frame.mass, 'g').replace('Mg', 't'));
    setText('volume', percent(frame.volumeRatio, 1));
    setText('strain', percent(frame.strain));
    this.#held = frame.held;
    this.#showTool();
  }

  #showTool() {
    const tool = chosenTool();
    const cursor = this.#held ? 'grabbing' : tool === 'forceps' ? 'grab' : 'crosshair';
    this.#canvas.style.cursor = this.#hand.active ? cursor : '';
    setText('soft-hint', HINTS[tool]);
  }

  /** @param {number} steps */
  #changeStiffness(steps) {
    input('stiffness').stepUp(steps);
    input('stiffness').dispatchEvent(new Event('input'));
  }
}
