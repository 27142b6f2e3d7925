import Quill from 'quill';
import 'quill/dist/quill.snow.css';
import { app } from './kit';

app('<h3>Message</h3><div id=editor style="height:160px"></div>');
const quill = new Quill('#editor', { theme: 'snow', placeholder: 'Write a message' });
quill.on('text-change', () => put('message', quill.getText().trimEnd()));
