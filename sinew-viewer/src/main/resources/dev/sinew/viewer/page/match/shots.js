// The list of shots, newest first when live.

import { byId, make, on, setText, stepThrough } from '../common/dom.js';
import { whole } from '../common/format.js';

/**
 * @param {ShotRow} shot
 * @returns {'hit' | 'miss' | 'refused'}
 */
export const kindOf = ({ outcome }) => (outcome === 'HIT' ? 'hit' : outcome === 'MISS' ? 'miss' : 'refused');

/**
 * The shooter, and whom it hit or else aimed at.
 * @param {ShotRow} shot
 */
function players({ shooter, subject, struck }) {
  const target = struck < 0 ? subject : struck;
  return target < 0 ? `${shooter}` : `${shooter} → ${target}${target === subject ? '' : `, not ${subject}`}`;
}

export class ShotList {
  #list = byId('shots');
  #filter = byId('shot-filter', HTMLSelectElement);
  /** Oldest first. @type {Map<HTMLButtonElement, ShotRow>} */
  #rows = new Map();
  #pick;

  /** @param {(id: number) => void} pick */
  constructor(pick) {
    this.#pick = pick;
    on('shot-filter', 'change', () => this.#rows.forEach((shot, button) => (button.hidden = !this.#passes(shot))));
  }

  /**
   * @param {ShotRow[]} shots
   * @param {Packets['venue']} venue
   */
  add(shots, { live, keptShots }) {
    for (const shot of shots) {
      const button = make(
        'button',
        { hidden: !this.#passes(shot), tabIndex: -1 },
        make('small', {}, `${shot.seconds.toFixed(2)} s`),
        make('span', { className: 'name' }, players(shot)),
        make('small', { className: 'state' }, shot.hitbox ?? kindOf(shot)),
      );
      button.dataset.tone = kindOf(shot);
      // A live list moves between the press and the release, so the press picks. A click without one is a key's.
      button.addEventListener('pointerdown', () => this.#choose(button, shot));
      button.addEventListener('click', ({ detail }) => detail === 0 && this.#choose(button, shot));
      this.#rows.set(button, shot);
      this.#list[live ? 'prepend' : 'append'](button);
      setText('shot-count', whole(shot.id + 1));
    }
    for (const button of [...this.#rows.keys()].slice(0, -keptShots)) {
      this.#rows.delete(button);
      button.remove();
    }
  }

  /** @param {1 | -1} step */
  step(step) {
    stepThrough(this.#list, step);
  }

  unmark() {
    this.#list.querySelector('[aria-current]')?.removeAttribute('aria-current');
  }

  /**
   * @param {HTMLButtonElement} button
   * @param {ShotRow} shot
   */
  #choose(button, shot) {
    this.unmark();
    button.ariaCurrent = 'true';
    this.#pick(shot.id);
  }

  /** @param {ShotRow} shot */
  #passes(shot) {
    const wanted = this.#filter.value;
    return wanted === 'all' || wanted === kindOf(shot) || (wanted === 'drifted' && Number(shot.drift?.delta) > 0);
  }
}
