import { Component, type ReactNode } from 'react';
import { messageOf, type Problem } from '../../shared/problem';
import { ProblemNote } from '../parts/Notes';
import { Page } from '../parts/Page';

/** Keeps the sidebar working when one screen cannot be drawn. */
export class ScreenBoundary extends Component<{ children: ReactNode }, { problem?: Problem }> {
  override state: { problem?: Problem } = {};

  static getDerivedStateFromError(error: unknown): { problem: Problem } {
    const advice = 'Your flows are safe. Open another screen and come back.';
    return {
      problem: { code: 'internal', message: 'This screen could not be shown.', advice, details: messageOf(error) },
    };
  }

  override render(): ReactNode {
    if (!this.state.problem) return this.props.children;
    return (
      <Page title="Something went wrong">
        <ProblemNote problem={this.state.problem} />
      </Page>
    );
  }
}
