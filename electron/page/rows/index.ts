/** What replay asks about a list that goes on. */
export { goesOn } from '../reading/more';
