// The searchable list of a root's models, and the choice among a creature's displays. A pick is a new address.

import { byId, input, make, on, setText } from '../common/dom.js';

/** A client has tens of thousands of models. */
const MOST_ROWS = 200;

/** @param {Record<string, string>} pick */
function go(pick) {
  const query = new URLSearchParams(location.search);
  query.delete('variant');
  Object.entries({ ...pick, find: input('model-search').value }).forEach(([key, value]) => query.set(key, value));
  location.search = query.toString();
}

/** @param {Packets['shelf']} shelf */
function listModels({ paths, path: current }) {
  const words = input('model-search').value.toLowerCase().replaceAll('\\', '/').split(/\s+/);
  const found = paths.filter((path) => words.every((word) => path.toLowerCase().includes(word)));
  const first = Math.max(0, Math.min(found.indexOf(current) - MOST_ROWS / 2, found.length - MOST_ROWS));
  const rows = found.slice(first, first + MOST_ROWS).map((path) => {
    const slash = path.lastIndexOf('/');
    const row = make(
      'button',
      { title: path, ariaCurrent: String(path === current) },
      make('span', { className: 'name' }, path.slice(slash + 1)),
      make('small', {}, path.slice(0, Math.max(0, slash))),
    );
    row.addEventListener('click', () => go({ model: path }));
    return row;
  });
  const more = found.length - rows.length;
  const hint = found.length === 0 ? 'No model matches.' : `${more.toLocaleString('en')} more: narrow the search.`;
  byId('models').replaceChildren(
    ...rows,
    ...(more > 0 || rows.length === 0 ? [make('p', { className: 'hint pad' }, hint)] : []),
  );
  const total = paths.length.toLocaleString('en');
  setText('model-count', found.length === paths.length ? total : `${found.length.toLocaleString('en')} of ${total}`);
}

/** @param {Packets['shelf']} shelf */
export function showShelf(shelf) {
  const { paths, path, problem, variants } = shelf;
  byId('models-section').hidden = byId('models').hidden = paths.length < 2;
  input('model-search').value = new URLSearchParams(location.search).get('find') ?? '';
  on('model-search', 'input', () => listModels(shelf));
  input('model-search').addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') {
      byId('models').querySelector('button')?.click();
    }
  });
  listModels(shelf);
  byId('models').querySelector('[aria-current="true"]')?.scrollIntoView({ block: 'nearest' });

  byId('problem-section').hidden = !problem;
  setText('problem', problem);

  const select = byId('variant', HTMLSelectElement);
  byId('variants-section').hidden = variants.length === 0;
  setText('variant-count', String(variants.length));
  select.replaceChildren(...variants.map(({ id, name, chosen }) => new Option(name, String(id), chosen, chosen)));
  on('variant', 'change', () => go({ model: path, variant: select.value }));
}
