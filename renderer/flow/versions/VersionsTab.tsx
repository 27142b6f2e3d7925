import { Badge, Button, Text } from '@radix-ui/themes';
import { type ReactNode, useEffect, useState } from 'react';
import type { Flow } from '../../../shared/flow';
import type { FlowDetail, Versions } from '../../../shared/views';
import { count, whenText } from '../../parts/format';
import { Section } from '../../parts/Page';
import { attempt } from '../../shell/toasts';
import { Differences } from './Differences';
import { RestoreDialog } from './RestoreDialog';

const PAGE = 30;
const SHOWN_DIFFERENCES = 3;

function SincePublished({
  published,
  onRestore,
}: Pick<Versions, 'published'> & { onRestore(version: number): void }): ReactNode {
  if (!published) return <Section title="Since you published" lead="This flow has never been published." />;
  const { version, differences } = published;
  if (differences.length === 0) return <Section title="Since you published" lead="Nothing has changed." />;
  const back = (
    <Button variant="soft" color="gray" onClick={() => onRestore(version)}>
      Go back to the published version…
    </Button>
  );
  return (
    <Section
      title="Since you published"
      lead="AI apps get none of this until you press “Publish changes”."
      actions={back}
    >
      <div className="panel padded">
        <Differences differences={differences} />
      </div>
    </Section>
  );
}

export function VersionsTab({ detail }: { detail: FlowDetail }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const [listed, setListed] = useState<Versions>();
  const [opened, setOpened] = useState<{ version: number; flow: Flow }>();

  useEffect(() => {
    let isCurrent = true;
    void attempt('listVersions', { id: detail.id, limit }).then(
      (result) => isCurrent && result.ok && setListed(result.value),
    );
    return () => {
      isCurrent = false;
    };
  }, [detail, limit]);

  async function open(version: number): Promise<void> {
    const result = await attempt('getVersion', { id: detail.id, version });
    if (result.ok) setOpened({ version, flow: result.value });
  }

  if (!listed) return null;
  const { published, versions } = listed;
  return (
    <div className="stack loose">
      <SincePublished published={published} onRestore={open} />
      <Section title="All versions" lead="Every edit is kept. Restoring a version loses none of the others.">
        <ol className="panel rows" aria-label="Versions">
          {versions.map(({ version, savedAt, differences }) => (
            <li key={version} className="version" aria-label={`Version ${version}`}>
              <div>
                <Text as="p" size="2" weight="bold">
                  Version {version}
                </Text>
                <Text as="p" size="1" color="gray">
                  {whenText(savedAt)}
                </Text>
              </div>
              <div className="stack tight">
                {version === 1 ? (
                  'The first version'
                ) : (
                  <Differences differences={differences.slice(0, SHOWN_DIFFERENCES)} />
                )}
                {differences.length > SHOWN_DIFFERENCES && (
                  <span className="quiet">And {count(differences.length - SHOWN_DIFFERENCES, 'other change')}</span>
                )}
              </div>
              <div className="row">
                {version === published?.version && <Badge color="green">Published</Badge>}
                {version === detail.version ? (
                  <Badge>Current</Badge>
                ) : (
                  <Button size="1" variant="soft" color="gray" onClick={() => open(version)}>
                    Restore…
                  </Button>
                )}
              </div>
            </li>
          ))}
        </ol>
        {(versions.at(-1)?.version ?? 1) > 1 && (
          <Button variant="soft" color="gray" onClick={() => setLimit(limit + PAGE)}>
            Show older versions
          </Button>
        )}
      </Section>
      {opened && <RestoreDialog detail={detail} {...opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}
