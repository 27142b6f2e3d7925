/** Capture without its toolbar, and what a model's actions ask of a page. */
import { reporter } from '../capture/the-reporter';
import { setState } from './capture';

export { mainContentHtml, wholePageHtml } from '../reading/content';
export * from '../snapshot/acting';
export * from '../snapshot/finding';
export { snapshot } from '../snapshot/outline';
export * from '../snapshot/results';
export * from './capture';

setState({ ...reporter.state, isHidden: true });
