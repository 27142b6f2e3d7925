/** What replay can ask of a page. It runs in an isolated world of each frame. */
export * from '../agent/answering';
export { element, inspect, inspectAgain } from '../agent/inspecting';
export * from '../agent/pointing';
export * from '../agent/signing-in';
export * from '../agent/typing';
export * from '../challenges';
export { shareClocks } from '../clocks';
export * from '../conditions';
export * from '../overlays';
export { saidInstead } from '../reading/absence';
export * from '../reading/content';
export * from '../reading/masking';
export { pageFacts } from '../reading/page-facts';
export { read, whyEmpty } from '../reading/read';
export { restoreGrids, widenGrids } from '../reading/wide-grids';
export { scrollEntries } from '../reveal';
export * from '../rows';
export * from '../widgets';
