/** The installers register it. Windows and macOS cannot register a double ending such as `.flow.json`. */
export const FLOW_EXTENSION = 'showflow';
