// Switches between the views, and runs the one in front.

import { CharacterView } from './character/view.js';
import { Connection } from './common/connection.js';
import { byId, setText } from './common/dom.js';
import { listenForKeys } from './common/keys.js';
import { Screen } from './draw/screen.js';
import { MatchView } from './match/view.js';
import { SoftView } from './soft/view.js';

/** @type {Record<string, new (connection: Connection, canvas: HTMLCanvasElement) => import('./common/view.js').View>} */
const VIEWS = { character: CharacterView, match: MatchView, soft: SoftView };

/** @type {Map<string, import('./common/view.js').View>} */
const opened = new Map();
const canvas = byId('canvas', HTMLCanvasElement);

/** @param {string} text */
function showFailure(text) {
  setText('failure-text', text);
  document.body.dataset.state = 'failed';
}

function viewInAddress() {
  const wanted = location.hash.slice(1);
  const name = Object.hasOwn(VIEWS, wanted) ? wanted : 'character';
  for (const other of Object.keys(VIEWS)) {
    byId(`tab-${other}`).ariaCurrent = other === name ? 'page' : null;
  }
  for (const panel of document.querySelectorAll('[data-view]')) {
    panel.toggleAttribute('hidden', panel.getAttribute('data-view') !== name);
  }
  const view = opened.get(name) ?? new VIEWS[name](new Connection(name), canvas);
  opened.set(name, view);
  opened.forEach((other) => other.setActive(other === view));
  document.body.dataset.state = 'loading';
  return view;
}

function goToNextView() {
  const names = Object.keys(VIEWS);
  location.hash = names[(names.findIndex((name) => byId(`tab-${name}`).ariaCurrent) + 1) % names.length];
}

/** @param {Screen} screen */
function run(screen) {
  let view = viewInAddress();
  addEventListener('hashchange', () => (view = viewInAddress()));
  listenForKeys(() => [
    ...view.shortcuts(),
    ...view.stage.shortcuts(),
    { keys: ['v'], does: 'The next view', run: goToNextView },
  ]);
  requestAnimationFrame(function tick(now) {
    requestAnimationFrame(tick);
    const { connection } = view;
    if (connection.failure) {
      showFailure(connection.failure);
      return;
    }
    connection.pull(now, view.rate());
    if (connection.frames > 0) {
      screen.draw(view.stage);
      setText('title', view.title);
      setText('subtitle', view.subtitle);
      document.body.dataset.state = 'ready';
    }
  });
}

byId('reconnect').addEventListener('click', () => location.reload());
if (canvas.getContext('webgl2', { antialias: true, alpha: false })) {
  run(new Screen(canvas));
} else {
  showFailure('This browser has no WebGL 2. Turn on its graphics acceleration, or try another.');
}
