const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const NAMED_INTERVALS = new Map([
  ['hourly', '1h'],
  ['daily', '1d'],
  ['weekly', '7d'],
]);

/** Reads the setting `healthChecks`. Undefined for `off`, and for anything that is no interval. */
export function intervalMs(setting: string): number | undefined {
  const [, amount, unit] = /^([1-9]\d{0,2})([smhd])$/.exec(NAMED_INTERVALS.get(setting) ?? setting) ?? [];
  return amount ? Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS] : undefined;
}
