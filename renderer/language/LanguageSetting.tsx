import { SegmentedControl } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Settings } from '../../shared/settings';
import { Fact } from '../settings/Fact';
import { changeSetting, useSettings } from '../settings/store';

export function LanguageSetting(): ReactNode {
  const language = useSettings((state) => state.settings.language);
  return (
    <Fact label="Language" text="Your own texts, and those of sites, are never translated.">
      <SegmentedControl.Root
        aria-label="Language"
        value={language}
        onValueChange={(chosen) => changeSetting('language', Settings.shape.language.parse(chosen))}
      >
        <SegmentedControl.Item value="system">System</SegmentedControl.Item>
        <SegmentedControl.Item value="en" lang="en">
          English
        </SegmentedControl.Item>
        <SegmentedControl.Item value="zh-CN" lang="zh-CN">
          简体中文
        </SegmentedControl.Item>
      </SegmentedControl.Root>
    </Fact>
  );
}
