import { create } from 'zustand';
import type { Ask } from '../../shared/asks';
import { on } from '../host';
import { attempt } from '../shell/toasts';

export const useAsks = create<{ asks: Ask[] }>(() => ({ asks: [] }));

on('asks', (asks) => useAsks.setState({ asks }));

export async function loadAsks(): Promise<void> {
  const result = await attempt('listAsks');
  if (result.ok) useAsks.setState({ asks: result.value });
}
