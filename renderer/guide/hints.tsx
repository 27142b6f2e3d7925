/** Works out the guide's stage and its one hint from the real state of things. */

import type { ReactNode } from 'react';
import { originOf } from '../../shared/address';
import type { RecordingView } from '../../shared/operations/recording';
import { outcomeOf } from '../../shared/run';
import type { Step } from '../../shared/steps';
import type { FlowSummary, PracticeSite } from '../../shared/views';
import { go, openFlow, type Place } from '../shell/navigation';
import { closeGuide, recordPractice } from './store';

export const STAGES = ['Record', 'Review', 'Test', 'Publish', 'Connect'] as const;

export interface Hint {
  /** Absent when every stage is behind. */
  stage?: (typeof STAGES)[number];
  text: ReactNode;
  action?: { label: string; run(): void };
}

export interface Situation {
  place: Place;
  practice?: PracticeSite;
  recording: RecordingView | null;
  starting: boolean;
  flow?: FlowSummary;
  connected: boolean;
}

function recordingHint({ url, signInSteps, steps, mode }: RecordingView, practice?: PracticeSite): ReactNode {
  if (mode === 'previewing') return 'This is what the flow will give back. Press “Keep”.';
  if (steps.some((step) => step.kind === 'read')) return 'That is the whole task. Press “Stop”.';
  if (mode === 'paused') return 'Press “Resume” to go on.';
  if (!practice || originOf(url) !== originOf(practice.url)) {
    return 'Do your task in the browser. Then press “Return this” and click what you want back.';
  }
  if (mode === 'picking-result') return 'Now click the table of chairs.';
  const onStockPage = (step: Step): boolean => step.pageTitle?.startsWith('Stock') ?? false;
  const sends = (step?: Step): boolean => step?.kind === 'click' || step?.kind === 'press';
  if (!sends(signInSteps.at(-1)) && !steps.some(onStockPage)) {
    return (
      <>
        In the browser, sign in as <kbd>{practice.username}</kbd> with the password <kbd>{practice.password}</kbd>.
      </>
    );
  }
  const typedAt = steps.findLastIndex((step) => step.kind === 'type' && onStockPage(step));
  if (typedAt < 0) {
    return (
      <>
        On the Stock page, type <kbd>chair</kbd> into “Product”, then click “Search”.
      </>
    );
  }
  if (!steps.slice(typedAt).some(sends)) return 'Click “Search”.';
  return 'Press “Return this” in the toolbar at the bottom of the page, then click the table.';
}

function flowHint(flow: FlowSummary, { place, practice, connected }: Situation): Hint {
  const tab = place.screen === 'flow' && place.flowId === flow.id ? place.tab : undefined;
  const toTest = { label: 'Go to Test', run: () => openFlow(flow.id, 'test') };
  const toFlow = { label: 'Open the flow', run: () => openFlow(flow.id) };
  if (flow.published && connected) {
    const text =
      'Your tool is ready. Once your AI app has restarted, ask it for what your flow does, in your own words.';
    return { text, action: { label: 'Finish the guide', run: closeGuide } };
  }
  if (flow.published) {
    return place.screen === 'connect'
      ? { stage: 'Connect', text: 'Press “Connect” beside your AI app, or copy its config.' }
      : {
          stage: 'Connect',
          text: 'Published. Now tell your AI app about ShowOnce.',
          action: { label: 'Go to Connect', run: () => go({ screen: 'connect' }) },
        };
  }
  const outcome = flow.lastRun && outcomeOf(flow.lastRun);
  if (outcome === 'done') {
    return {
      stage: 'Publish',
      text: 'The test worked. Turn on the flow’s “Publish” switch.',
      action: tab ? undefined : toFlow,
    };
  }
  if (!outcome && tab !== 'test') {
    const text = 'This is what ShowOnce learned. What you typed is now an input. The suggestions are fine to keep.';
    return tab
      ? { stage: 'Review', text, action: toTest }
      : { stage: 'Review', text: 'Your recording is saved. Have a look at it.', action: toFlow };
  }
  const value = practice && flow.site === originOf(practice.url) ? <kbd>lamp</kbd> : 'a different value';
  let text: ReactNode = <>Try something that you never recorded: type {value} and press “Run test”.</>;
  if (outcome === 'running') text = 'ShowOnce is doing the task by itself. Watch the steps.';
  else if (outcome === 'partial') text = 'That test ran only some of the steps. Now test the whole flow.';
  else if (outcome) text = 'That test did not finish. Read its advice, then run it again or record afresh.';
  return { stage: 'Test', text, action: tab === 'test' ? undefined : toTest };
}

export function hintFor(situation: Situation): Hint {
  const { recording, starting, flow, practice } = situation;
  if (recording) return { stage: 'Record', text: recordingHint(recording, practice) };
  if (starting) return { stage: 'Record', text: 'A browser is opening.' };
  if (flow) return flowHint(flow, situation);
  const action = { label: 'Open the practice site', run: recordPractice };
  return { stage: 'Record', text: 'Start by recording a stock search on the practice site.', action };
}
