// Turns the pointer into rays for the server: a drag that starts on the body, or a stroke of the knife.

import { Raycaster, Vector2 } from 'three';
import { byId, input } from '../common/dom.js';

/** Pixels. Anything shorter is a click. */
const SHORTEST_STROKE = 6;

export class Hand {
  active = false;
  /** @type {import('three').Object3D | undefined} */
  body;
  /** Where the pointer went down, and whether it holds the knife. @type {{start: Vector2, cutting: boolean} | undefined} */
  #gesture;
  #canvas;
  #camera;
  #connection;
  #line = byId('stroke-line', SVGLineElement);

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import('three').Camera} camera
   * @param {import('../common/connection.js').Connection} connection
   */
  constructor(canvas, camera, connection) {
    this.#canvas = canvas;
    this.#camera = camera;
    this.#connection = connection;
    // Caught on its way down, so that a gesture of the hand's never reaches the orbit controls.
    byId('stage').addEventListener('pointerdown', (event) => this.#press(event), { capture: true });
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#lift(event));
    canvas.addEventListener('pointercancel', () => this.#end());
  }

  /** Cuts from the top of the view to the bottom, through the middle of the body. */
  slice(/** @type {import('three').Vector3} */ middle) {
    const { clientWidth, clientHeight } = this.#canvas;
    const x = ((middle.clone().project(this.#camera).x + 1) / 2) * clientWidth;
    this.#cut(new Vector2(x, -clientHeight), new Vector2(x, 2 * clientHeight));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.active || !this.body || event.button !== 0 || this.#gesture) {
      return;
    }
    const start = this.#pixel(event);
    const cutting = input('tool-cut').checked || event.shiftKey;
    if (cutting || this.#caster(start).intersectObject(this.body).length > 0) {
      event.stopPropagation();
      this.#canvas.setPointerCapture(event.pointerId);
      this.#gesture = { start, cutting };
      if (!cutting) {
        this.#connection.send('grab', this.#ray(start));
      }
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const now = this.#pixel(event);
    if (this.#gesture?.cutting) {
      const { start } = this.#gesture;
      for (const [name, value] of Object.entries({
        x1: start.x,
        y1: start.y,
        x2: now.x,
        y2: now.y,
        visibility: 'visible',
      })) {
        this.#line.setAttribute(name, String(value));
      }
    } else if (this.#gesture) {
      this.#connection.send('drag', this.#ray(now));
    }
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    const end = this.#pixel(event);
    if (this.#gesture?.cutting && this.#gesture.start.distanceTo(end) >= SHORTEST_STROKE) {
      this.#cut(this.#gesture.start, end);
    }
    this.#end();
  }

  #end() {
    if (this.#gesture) {
      this.#gesture = undefined;
      this.#line.setAttribute('visibility', 'hidden');
      this.#connection.send('release');
    }
  }

  /**
   * @param {Vector2} start
   * @param {Vector2} end
   */
  #cut(start, end) {
    const { eye, direction } = this.#ray(start);
    this.#connection.send('cut', { eye, from: direction, to: this.#ray(end).direction });
  }

  /** @param {PointerEvent} event */
  #pixel({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return new Vector2(clientX - left, clientY - top);
  }

  /** @param {Vector2} pixel */
  #caster({ x, y }) {
    const caster = new Raycaster();
    const { clientWidth, clientHeight } = this.#canvas;
    caster.setFromCamera(new Vector2((2 * x) / clientWidth - 1, 1 - (2 * y) / clientHeight), this.#camera);
    return caster;
  }

  /** @param {Vector2} pixel */
  #ray(pixel) {
    const { origin, direction } = this.#caster(pixel).ray;
    return { eye: origin.toArray(), direction: direction.toArray() };
  }
}
