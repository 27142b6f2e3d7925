/** What recording and replay ask about a list that goes on. */
export { moreRowsOf } from './recorded';
