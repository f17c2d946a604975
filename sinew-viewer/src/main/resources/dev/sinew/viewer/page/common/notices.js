// Messages that go away after a while, or on a click.

import { byId, make } from './dom.js';

const MOST = 3;
const MILLISECONDS = 10_000;

/** @param {string} text */
export function notify(text) {
  const board = byId('notices');
  [...board.children].find((old) => old.textContent === text)?.remove();
  const notice = make('button', { onclick: () => notice.remove() }, text);
  board.append(notice);
  if (board.childElementCount > MOST) {
    board.firstElementChild?.remove();
  }
  setTimeout(() => notice.remove(), MILLISECONDS);
}
