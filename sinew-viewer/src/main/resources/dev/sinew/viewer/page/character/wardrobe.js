// The switches for parts or geosets, the choice of textures, and the files that are missing.

import { byId, make, setText } from '../common/dom.js';

/**
 * @param {Packets['wardrobe']} wardrobe
 * @param {import('../common/connection.js').Connection} connection
 */
export function showWardrobe({ title, pieces, slots, images }, connection) {
  const focused = document.activeElement?.id;
  setText('pieces-title', title);
  byId('pieces-section').hidden = pieces.length < 2;
  const switches = pieces.map(({ name, on }, piece) => {
    const box = make('input', { type: 'checkbox', checked: on });
    box.addEventListener('change', () => connection.send('piece', { piece, on: box.checked }));
    return make('label', { title: name }, box, name);
  });
  switches.sort((a, b) => a.title.localeCompare(b.title, 'en', { numeric: true }));
  byId('pieces').replaceChildren(...switches);
  byId('textures-section').hidden = slots.length === 0;
  byId('textures').replaceChildren(
    ...slots.map(({ type, name, image }) => {
      const none = images.length > 0 ? 'None' : 'None found: use --texture';
      const select = make('select', { id: `texture-${type}` }, ...[none, ...images].map((file) => new Option(file)));
      select.selectedIndex = image + 1;
      select.addEventListener('change', () =>
        connection.send('image', { slot: type, image: select.selectedIndex - 1 }),
      );
      return make('label', { className: 'field' }, name, select);
    }),
  );
  if (focused?.startsWith('texture-')) {
    byId(focused).focus();
  }
}

/**
 * @param {Packets['wardrobe']} wardrobe
 * @param {string[]} unread the textures that the model names and that could not be read
 */
export function showMissing({ missing, slots, images }, unread) {
  const unfilled = images.length > 0 ? [] : slots.filter(({ type }) => type !== 0);
  const lines = [...new Set([...missing, ...unread]), ...unfilled.map(({ name }) => `An image for ${name}`)];
  byId('missing-section').hidden = lines.length === 0;
  byId('missing').replaceChildren(...lines.map((line) => make('li', {}, line)));
}
