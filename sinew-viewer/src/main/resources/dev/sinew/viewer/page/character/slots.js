// The five slots of the snapshot: each one's clip, weight and four bytes.

import { byId, make, setText } from '../common/dom.js';
import { percent, slotWords } from '../common/format.js';

const LABELS = ['1', '2', '3', '4', 'Overlay'];

export class SlotPanel {
  /** The slot that a picked clip goes into, and that the time slider shows. */
  chosen = 0;
  #rows;

  /**
   * @param {import('../common/connection.js').Connection} connection
   * @param {() => void} onChoose
   */
  constructor(connection, onChoose) {
    this.#rows = LABELS.map((label, slot) => {
      const name = make('span', { className: 'name' });
      const choose = make(
        'button',
        { className: 'choose', ariaPressed: String(slot === 0) },
        make('b', {}, label),
        name,
      );
      const clear = make('button', { className: 'clear', ariaLabel: `Empty slot ${label}` }, '×');
      const weight = make('input', {
        type: 'range',
        min: '0',
        max: '1',
        step: '0.01',
        ariaLabel: `Weight of slot ${label}`,
      });
      const bytes = make('code', { title: "This slot's four bytes" });
      const share = make('output', { ariaLive: 'off' });
      const row = make('div', { className: 'slot' }, choose, bytes, clear, weight, share);
      weight.value = '1';
      weight.addEventListener('input', () => connection.send('weigh', { slot, weight: weight.valueAsNumber }));
      clear.addEventListener('click', () => connection.send('assign', { slot, clip: -1 }));
      row.addEventListener('click', () => {
        this.chosen = slot;
        this.#rows.forEach((other) => (other.choose.ariaPressed = String(other.row === row)));
        onChoose();
      });
      byId('slots').append(row);
      return { row, choose, name, weight, bytes, share };
    });
  }

  /** @param {number} slot */
  choose(slot) {
    this.#rows[slot].choose.click();
  }

  /**
   * @param {CharacterFrame} frame
   * @param {Map<number, ClipRow>} clips
   */
  update({ slots, snapshot }, clips) {
    const words = slotWords(snapshot);
    this.#rows.forEach(({ row, name, weight, bytes, share }, slot) => {
      const { clip, wanted } = slots[slot];
      const vacancy = slot === this.chosen ? 'pick a clip' : 'empty';
      row.classList.toggle('empty', clip < 0);
      weight.disabled = clip < 0;
      if (weight.disabled) {
        weight.valueAsNumber = slots[slot].weight;
      }
      setText(name, wanted >= 0 ? `loading ${clips.get(wanted)?.name}` : (clips.get(clip)?.name ?? vacancy));
      setText(bytes, words[slot].replace(/..(?!$)/g, '$& '));
      setText(share, clip < 0 ? '' : `weight ${percent(slots[slot].weight)}`);
    });
  }
}
