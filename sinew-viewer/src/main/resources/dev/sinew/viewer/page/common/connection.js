// One view's WebSocket. The page asks for each frame, and has only one outstanding.

import { notify } from './notices.js';

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => ArrayBufferView>} */
const ARRAYS = { float: Float32Array, int: Uint32Array, byte: Uint8Array };

/**
 * Reads a length, that much JSON, and the arrays that it points into.
 * @param {ArrayBuffer} buffer
 */
function decode(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const start = 4 + 4 * Math.ceil(length / 4);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)), (_, value) =>
    value?.array ? new ARRAYS[value.array](buffer, start + value.offset, value.length) : value,
  );
}

/**
 * @param {Uint32Array} a
 * @param {Uint32Array} b
 */
const equal = (a, b) => a.length === b.length && a.every((word, i) => word === b[i]);

export class Connection {
  /** Why the view has stopped, if it has. */
  failure = '';
  frames = 0;
  /** Called whenever a packet may have changed the picture. */
  onChange = () => {};

  #socket;
  /** @type {Map<string, (packet: any) => unknown>} */
  #handlers = new Map();
  /** Packets are handled in order, even where one has to wait for its images. */
  #queue = Promise.resolve();
  /** @type {{frame: number, done: () => void}[]} */
  #waiting = [];
  #idle = false;
  #lastPull = 0;
  #lastFrame = new Uint32Array();

  /** @param {string} view */
  constructor(view) {
    this.#socket = new WebSocket(`ws://${location.host}/views/${view}${location.search}`);
    this.#socket.binaryType = 'arraybuffer';
    this.#socket.onmessage = ({ data }) => this.#enqueue(() => this.#receive(data));
    this.#socket.onclose = () =>
      this.#enqueue(() => (this.failure ||= 'The viewer has stopped. Run sinew view again, and open its new address.'));
    this.on('ready', () => (this.#idle = true));
    this.on('failure', ({ text }) => (this.failure = text));
    this.on('notice', ({ text }) => notify(text));
  }

  /**
   * @template {keyof Packets} K
   * @param {K} type
   * @param {(packet: Packets[K]) => unknown} handler
   */
  on(type, handler) {
    this.#handlers.set(type, handler);
  }

  /**
   * @param {string} type
   * @param {object} fields
   */
  send(type, fields = {}) {
    if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify({ type, ...fields }));
    }
  }

  /**
   * Sends a request, and says when the server is through with it, however it went.
   * @param {string} type
   * @param {() => void} done
   */
  request(type, done) {
    this.send(type);
    // Requests are answered in order, so the first frame that is asked for after this one marks its end.
    this.#waiting.push({ frame: this.frames + (this.#idle ? 1 : 2), done });
  }

  /**
   * Asks for the next frame, unless one is on its way.
   * @param {number} now milliseconds
   * @param {number} rate the scene's seconds for each real one
   */
  pull(now, rate) {
    if (this.#idle) {
      this.#idle = false;
      this.send('frame', { seconds: this.frames === 0 ? 0 : (rate * (now - this.#lastPull)) / 1000 });
      this.#lastPull = now;
    }
  }

  /** @param {() => unknown} work */
  #enqueue(work) {
    this.#queue = this.#queue.then(work).then(
      () => {},
      (problem) => {
        this.failure = `A fault in the page: ${problem}`;
        reportError(problem);
      },
    );
  }

  /** @param {ArrayBuffer} buffer */
  async #receive(buffer) {
    const packet = decode(buffer);
    const words = packet.type === 'frame' ? new Uint32Array(buffer) : new Uint32Array();
    if (packet.type !== 'frame' || !equal(words, this.#lastFrame)) {
      await this.#handlers.get(packet.type)?.(packet);
      this.onChange();
    }
    this.#lastFrame = words;
    if (packet.type === 'frame') {
      this.frames++;
      this.#idle = true;
      while (this.#waiting.length > 0 && this.#waiting[0].frame <= this.frames) {
        this.#waiting.shift()?.done();
      }
    }
  }
}
