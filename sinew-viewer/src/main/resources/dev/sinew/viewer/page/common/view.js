// What the three views share: a connection, a stage and a play button.

import { Stage } from '../draw/stage.js';
import { byId } from './dom.js';

export class View {
  title = '';
  subtitle = '';
  #button;

  /**
   * @param {import('./connection.js').Connection} connection
   * @param {HTMLCanvasElement} canvas
   * @param {string} playButton its id
   */
  constructor(connection, canvas, playButton) {
    this.connection = connection;
    this.stage = new Stage(canvas);
    connection.onChange = () => this.stage.invalidate();
    this.#button = byId(playButton);
    this.#button.addEventListener('click', () => this.setPlaying(!this.playing));
  }

  get playing() {
    return this.#button.ariaPressed === 'true';
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.#button.ariaPressed = String(playing);
  }

  /** @returns {number} the scene's seconds for each real one */
  rate() {
    return this.playing ? 1 : 0;
  }

  /** @param {boolean} active whether the view is in front */
  setActive(active) {
    this.stage.setActive(active);
  }

  /** @returns {import('./keys.js').Shortcut[]} */
  shortcuts() {
    return [{ keys: [' '], does: 'Play or pause', run: () => this.#button.click() }];
  }
}
