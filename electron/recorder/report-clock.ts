import type { Report } from '../page/protocol';
import { isClickOrKey } from './journal';

/**
 * Puts a page's reports on the host's clock. A report says how long ago its event was, but not how long it was on its way,
 * so a slow report of a click could come out later than the page's answer to it, which would go to the step before.
 */
export class ReportClock {
  private gesture?: { frameId: string; at: number };

  timeOf(report: Report, frameId: string, arrivedAt: number): number {
    const at = arrivedAt - ('agoMs' in report ? report.agoMs : 0);
    if (report.type === 'action' && isClickOrKey(report.action)) this.gesture = { frameId, at };
    // A frame reports its earlier reactions before such a gesture begins.
    const { gesture } = this;
    return report.type === 'reaction' && gesture?.frameId === frameId ? Math.max(at, gesture.at) : at;
  }
}
