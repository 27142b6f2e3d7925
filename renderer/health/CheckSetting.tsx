import { SegmentedControl, Text } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { changeSetting, useSettings } from '../settings/store';

const OFFERED = { off: 'Off', hourly: 'Hourly', daily: 'Daily', weekly: 'Weekly' };

export function CheckSetting(): ReactNode {
  const chosen = useSettings((state) => state.settings.healthChecks);
  // The command line can set any interval.
  const options = Object.entries({ ...OFFERED, ...(!(chosen in OFFERED) && { [chosen]: `Every ${chosen}` }) });
  return (
    <div className="row">
      <div className="grow">
        <Text as="div" size="2" weight="medium">
          Health checks
        </Text>
        <Text as="p" size="2" color="gray">
          Published tools that only read are tried with their examples, so that you hear of a broken one first.
        </Text>
      </div>
      <SegmentedControl.Root
        aria-label="Health checks"
        value={chosen}
        onValueChange={(value) => changeSetting('healthChecks', value)}
      >
        {options.map(([value, words]) => (
          <SegmentedControl.Item key={value} value={value}>
            {words}
          </SegmentedControl.Item>
        ))}
      </SegmentedControl.Root>
    </div>
  );
}
