import { bundlePages, bundlesOf } from '../support/bundles';

export const BUNDLES = bundlesOf(__dirname);

export default () => bundlePages(__dirname);
