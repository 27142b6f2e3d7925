import { basicSetup, EditorView } from 'codemirror';
import { app, byId } from './kit';

app('<div>Query</div><div id=editor style="border:1px solid #ccc"></div>');
new EditorView({
  parent: byId('editor'),
  extensions: [basicSetup, EditorView.updateListener.of(({ state }) => put('query', state.doc.toString()))],
});
