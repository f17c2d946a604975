// Keyboard shortcuts, and the dialog that lists them.

import { byId, make, on } from './dom.js';

/**
 * @typedef {object} Shortcut
 * @property {string[]} keys as `KeyboardEvent.key` names them, with letters in lower case
 * @property {string} does
 * @property {(index: number) => void} run is told which of the keys it was
 */

/** @type {Record<string, string>} */
const LABELS = { ' ': 'Space', ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', Escape: 'Esc' };

/**
 * Whether the focused control has its own use for a key. One that was only clicked has none, but for a text field.
 * @param {KeyboardEvent} event
 * @param {Element | null} clicked
 */
function belongsToControl({ target, key }, clicked) {
  if (target instanceof HTMLInputElement && target.type === 'search') {
    return true;
  }
  if (target === clicked) {
    return false;
  }
  if (target instanceof HTMLSelectElement) {
    return key === ' ' || key.startsWith('Arrow');
  }
  if (target instanceof HTMLInputElement) {
    return target.type === 'range'
      ? key.startsWith('Arrow')
      : key === ' ' || (target.type === 'radio' && key.startsWith('Arrow'));
  }
  return key === ' ' && target instanceof HTMLButtonElement && !target.closest('.list, .slot');
}

/** @param {() => Shortcut[]} current */
export function listenForKeys(current) {
  const dialog = byId('keys', HTMLDialogElement);
  const explain = () => {
    byId('key-list').replaceChildren(
      ...current().flatMap(({ keys, does }) => [
        make('dt', {}, does),
        make('dd', {}, ...keys.flatMap((key) => [' ', make('kbd', {}, LABELS[key] ?? key.toUpperCase())])),
      ]),
    );
    dialog.showModal();
  };
  on('show-keys', 'click', explain);
  /** The control that has the focus from the pointer, and not from the keyboard. @type {HTMLElement | null} */
  let clicked = null;
  addEventListener('pointerdown', ({ target }) => {
    const element = target instanceof Element ? target : null;
    clicked = element?.closest('label')?.control ?? element?.closest('input, select, button') ?? null;
  });
  addEventListener('focusin', ({ target }) => (clicked = target === clicked ? clicked : null));
  addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || dialog.open || belongsToControl(event, clicked)) {
      return;
    }
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const shortcut = [...current(), { keys: ['?'], does: '', run: explain }].find(({ keys }) => keys.includes(key));
    if (shortcut) {
      event.preventDefault();
      // Or else the key's release would press it.
      clicked?.blur();
      shortcut.run(shortcut.keys.indexOf(key));
    }
  });
}
