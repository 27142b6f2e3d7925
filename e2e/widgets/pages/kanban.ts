import Sortable from 'sortablejs';
import { app } from './kit';

const column = (name: string, cards: string[]): string =>
  `<section><h2>${name}</h2><ul data-name=${name} style="min-height:150px;width:120px;background:#eee">
    ${cards.map((card) => `<li style="padding:8px">${card}</li>`).join('')}</ul></section>`;
const columns = [column('Todo', ['Fix login', 'Write docs', 'Ship it']), column('Doing', []), column('Done', [])];
const board = app(`<label>Ticket <input></label><div style="display:flex;gap:20px">${columns.join('')}</div>`);
for (const list of board.querySelectorAll('ul'))
  Sortable.create(list, { group: 'cards', onEnd: ({ item, to }) => put(to.dataset.name ?? '', item.textContent) });
