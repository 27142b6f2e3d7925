import { Button } from '@radix-ui/themes';
import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Flow } from '../../../shared/flow';
import { LIMITS } from '../../../shared/limits';
import { canGoSideBySide } from '../../../shared/queue';
import type { FlowDetail } from '../../../shared/views';
import { SwitchRow } from '../../parts/Field';
import { Section } from '../../parts/Page';
import { openFlow } from '../../shell/navigation';
import { ShortcutSection } from '../../shortcuts/ShortcutSection';
import { TOOL_NAME_FIELD, useEditor } from '../editor';
import { setTimeLimit } from '../edits/change';
import { Results } from '../results/Results';
import { Sites } from '../sites/Sites';
import { Steps } from '../steps/Steps';
import { ChangesQuestion } from './ChangesQuestion';
import { SavedText } from './fields';
import { Inputs } from './Inputs';

const TIME_LIMITS = [
  { limit: 'stepSeconds', label: 'Time limit for a step', most: 3600 },
  { limit: 'runSeconds', label: 'Time limit for a run', most: 86_400 },
] as const;

function About({ flow }: { flow: Flow }): ReactNode {
  return (
    <Section title="About this tool" lead="AI apps read this to decide when to use it.">
      <div className="panel padded stack">
        <div className="pair">
          <SavedText
            label="Title"
            maxLength={LIMITS.titleChars}
            field="title"
            saved={flow.title}
            change={(title) => (old) => ({ ...old, title })}
          />
          <SavedText
            kind="name"
            label="Tool name"
            field={TOOL_NAME_FIELD}
            saved={flow.name}
            change={(name) => (old) => ({ ...old, name })}
          />
        </div>
        <SavedText
          kind="paragraph"
          label="Description"
          maxLength={LIMITS.descriptionChars}
          field="description"
          saved={flow.description}
          change={(description) => (old) => ({ ...old, description })}
        />
      </div>
    </Section>
  );
}

function Options({ flow }: { flow: Flow }): ReactNode {
  const editor = useEditor();
  return (
    <Section title="Options">
      <div className="panel padded stack">
        <SwitchRow
          label="Run in a visible browser"
          hint="For sites that refuse a hidden one. A window opens for each run."
          checked={flow.browser.visible}
          onChange={(visible) => editor.change((old) => ({ ...old, browser: { ...old.browser, visible } }))}
        />
        {canGoSideBySide(flow) && (
          <SwitchRow
            label="Let runs go side by side"
            hint="Faster when many ask at once. Leave it off if the site remembers your last search or filter, or answers could get mixed up."
            checked={flow.sideBySide === true}
            onChange={(isOn) => editor.change((old) => ({ ...old, sideBySide: isOn || undefined }))}
          />
        )}
        <div className="pair">
          {TIME_LIMITS.map(({ limit, label, most }) => (
            <SavedText
              key={limit}
              kind="seconds"
              label={label}
              field={limit}
              saved={String(flow.timeLimits[limit])}
              change={(typed) => setTimeLimit(limit, typed, most)}
            />
          ))}
        </div>
      </div>
    </Section>
  );
}

export function ReviewTab({ detail }: { detail: FlowDetail }): ReactNode {
  const { flow } = detail;
  return (
    <div className="review">
      <div className="stack loose">
        <About flow={flow} />
        <Inputs inputs={flow.inputs} />
        <Results detail={detail} />
        <ChangesQuestion flow={flow} />
        <Sites flow={flow} />
        <Options flow={flow} />
      </div>
      <div className="stack loose">
        <Steps detail={detail} />
        <Button size="3" onClick={() => openFlow(detail.id, 'test')}>
          Test this flow
          <ArrowRight />
        </Button>
        <ShortcutSection detail={detail} />
      </div>
    </div>
  );
}
