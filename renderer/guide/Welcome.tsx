import { Button, Flex, Heading, Text } from '@radix-ui/themes';
import { ArrowRight, CircleDot, Play, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { importFlow } from '../importing/store';
import { Tips } from '../parts/Tips';
import { closeGuide, recordPractice } from './store';

const PARTS = [
  { Icon: CircleDot, title: 'Record', text: 'Do a task once in a real browser.' },
  { Icon: Play, title: 'Test', text: 'Watch it repeat with a new value.' },
  { Icon: Plug, title: 'Publish', text: 'Your AI app can now do it for you.' },
];

export function Welcome(): ReactNode {
  return (
    <main className="welcome">
      <div>
        <Heading size="8">Show it once.</Heading>
        <Text as="p" size="4" color="gray" mt="3">
          Turn a task on any website into a tool for your AI app. No code needed.
        </Text>
      </div>
      <Tips as="ol" tips={PARTS} />
      <div className="panel invitation">
        <Heading as="h2" size="4">
          Make your first tool in three minutes
        </Heading>
        <Text as="p" size="2" color="gray" mt="2">
          You will look up stock in a pretend back office that comes with ShowOnce. It needs no account and no internet.
          A browser opens: keep this window beside it for a hint at each step.
        </Text>
        <Flex gap="5" mt="4" align="center">
          <Button size="3" onClick={recordPractice}>
            Start the guide
            <ArrowRight />
          </Button>
          <Button variant="ghost" color="gray" onClick={closeGuide}>
            Skip the guide
          </Button>
          <Button variant="ghost" color="gray" onClick={importFlow}>
            Import a flow or a Chrome recording
          </Button>
        </Flex>
      </div>
    </main>
  );
}
