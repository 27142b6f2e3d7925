import Sortable from 'sortablejs';
import { app, byId } from './kit';

const items = ['Plan', 'Build', 'Check', 'Ship'].map(
  (name) => `<li data-id=${name} style="padding:14px;border:1px solid #ccc">${name}</li>`,
);
app(`<h3>Stages</h3><ul id=stages style="list-style:none;padding:0">${items.join('')}</ul>`);
const list: Sortable = Sortable.create(byId('stages'), { animation: 150, onEnd: () => put('order', list.toArray()) });
