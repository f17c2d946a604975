// The searchable list of clips, with where each stands in the clip library.

import { byId, input, make, on, setText, stepThrough } from '../common/dom.js';
import { counted, scaled } from '../common/format.js';

const WORDS = { ABSENT: 'pending', LOADING: 'loading', RESIDENT: 'resident', MISSING: 'missing' };

export class ClipList {
  #rows;
  #list = byId('clips');
  #search = input('search');
  /** The row last picked, from which the arrow keys go on even if its clip is missing. @type {Element | null} */
  #cursor = null;

  /**
   * @param {ClipRow[]} clips
   * @param {(clip: number) => void} pick
   */
  constructor(clips, pick) {
    this.#rows = clips.map(({ index, name, duration }) => {
      const state = make('small', { className: 'state' });
      const label = make('span', { className: 'name' }, name);
      const button = make(
        'button',
        { title: name, tabIndex: -1 },
        label,
        make('small', {}, `${duration.toFixed(2)} s`),
        state,
      );
      button.addEventListener('click', () => {
        this.#cursor = button;
        pick(index);
      });
      this.#list.append(button);
      return { index, name, button, state };
    });
    on('search', 'input', () => this.#filter());
    this.#search.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' || event.key === 'ArrowDown') {
        event.preventDefault();
        stepThrough(this.#list, 1, null);
      } else if (event.key === 'Escape') {
        this.#search.value = '';
        this.#search.blur();
        this.#filter();
      }
    });
  }

  /** @param {Packets['library']} library */
  update({ states, bytes }) {
    for (const { index, button, state } of this.#rows) {
      button.dataset.tone = WORDS[states[index]];
      setText(state, WORDS[states[index]]);
    }
    setText('memory', `${counted(this.resident().length, 'clip')}, ${scaled(bytes, 'B')}`);
    byId('retry').hidden = !states.includes('MISSING');
    this.#filter();
  }

  resident() {
    return this.#rows.filter(({ button }) => button.dataset.tone === WORDS.RESIDENT).map(({ index }) => index);
  }

  /** @param {number} clip the one in the chosen slot */
  mark(clip) {
    for (const { index, button } of this.#rows) {
      if ((button.ariaCurrent === 'true') !== (index === clip)) {
        button.ariaCurrent = String(index === clip);
        button.tabIndex = index === clip ? 0 : -1;
      }
    }
  }

  /** Makes the arrow keys go on from the marked clip, as they must when another slot is chosen. */
  forgetCursor() {
    this.#cursor = null;
  }

  /** @param {1 | -1} step */
  step(step) {
    stepThrough(this.#list, step, this.#cursor ?? undefined);
  }

  #filter() {
    const words = this.#search.value.toLowerCase().split(/\s+/);
    let shown = 0;
    for (const { name, button } of this.#rows) {
      const picked = button === this.#cursor && button === document.activeElement;
      button.hidden =
        !picked && !words.every((word) => name.toLowerCase().includes(word) || word === button.dataset.tone);
      shown += button.hidden ? 0 : 1;
    }
    setText('clip-count', shown === this.#rows.length ? `${shown}` : `${shown} of ${this.#rows.length}`);
    byId('no-clips').hidden = shown > 0;
  }
}
