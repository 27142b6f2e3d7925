import ace from 'ace-builds';
import { app, chosen } from '../kit';

app('<h2>Query</h2><div id=field style="height: 200px; border: 1px solid #ccc"></div>');
const editor = ace.edit('field', { value: chosen({ empty: '', filled: 'select name from customers' }) });
editor.on('change', () => put('query', editor.getValue()));
