/** What recording and replay ask about a list that goes on. */
export { isAimMissed } from './aiming';
export { aimAtCloser, isRowCovered } from './closing';
export { aimAtOpener, aimAtPager, lookAtPager, lookAtRows, scrollRows } from './looking';
export { openBlankTab } from './opener';
export { moreRowsOf } from './recorded';
