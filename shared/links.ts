/** A link's full address, or nothing if it leads nowhere that a caller could follow. */
export function wholeAddress(address: string | null | undefined, base: string): string {
  const url = address && address !== '#' ? URL.parse(address, base) : null;
  return url && /^(https?|mailto|tel|ftp):$/.test(url.protocol) ? url.href : '';
}
