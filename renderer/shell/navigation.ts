import { create } from 'zustand';
import { on } from '../host';
import { dismissProblems } from './toasts';

export type FlowTab = 'review' | 'test' | 'batch' | 'schedule' | 'history' | 'versions';
export type Place =
  | { screen: 'library' | 'history' | 'sign-ins' | 'connect' | 'help' | 'settings' | 'record' | 'describe' }
  | { screen: 'flow'; flowId: string; tab: FlowTab };

/** A window that was opened for a particular screen has it in its address. */
function firstPlace(): Place {
  const query = new URLSearchParams(location.search);
  const screen = query.get('screen');
  const flowId = query.get('flowId');
  if (flowId) return { screen: 'flow', flowId, tab: 'review' };
  return { screen: screen === 'record' || screen === 'settings' ? screen : 'library' };
}

export const usePlace = create<Place>(firstPlace);

export function go(place: Place): void {
  dismissProblems();
  usePlace.setState(place, true);
}

export function openFlow(flowId: string, tab: FlowTab = 'review'): void {
  go({ screen: 'flow', flowId, tab });
}

on('show', (destination) => (destination.screen === 'flow' ? openFlow(destination.flowId) : go(destination)));
