/** Which addresses a model may open. */
import { isWebAddress, originOf, parseAddress } from '../../../shared/address';
import { AppError } from '../../../shared/problem';
import { isOwnServer } from './own-server';
import type { ExplorationOptions } from './types';

export function ownServerRefusal(): AppError {
  return new AppError('off_site', 'That address is ShowOnce’s own server, which is never opened.');
}

export function siteRefusal({ mayVisit }: ExplorationOptions, url: string): AppError | undefined {
  if (!isWebAddress(url)) return new AppError('off_site', 'Only http and https addresses are opened.');
  if (mayVisit(url)) return undefined;
  return new AppError('off_site', `${new URL(url).host} is not among the sites that the user has allowed.`, {
    advice: 'Only the user can allow it, in ShowOnce.',
    site: originOf(url),
  });
}

/** The address in full, if it may be opened. */
export async function allowedAddress(options: ExplorationOptions, typed: string): Promise<string> {
  const url = parseAddress(typed);
  const refusal = (await isOwnServer(url)) ? ownServerRefusal() : siteRefusal(options, url);
  if (refusal) throw refusal;
  return url;
}
