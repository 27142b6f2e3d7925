/** Telling the steps that change something on the site from those that only look. */
import { type Exchange, isSameSite } from '../browser/traffic';
import { labelOf } from './journal';
import type { Observed } from './observe';

const WRITE_WORDS =
  /^(save|send|submit|create|add|delete|remove|update|place|order now|buy|pay|book|confirm|approve|reject|publish|post|archive|close|reopen|assign|invite|transfer|speichern|löschen|senden|enregistrer|supprimer|guardar|eliminar)\b|保存|提交|删除|发送|创建|确认/i;
/** Old sites do these through plain links. */
const DESTRUCTIVE_WORDS = /^(delete|remove|approve|reject|archive|unsubscribe|löschen|supprimer|eliminar)\b|删除/i;
const READ_WORDS =
  /\b(search|find|filter|look ?up|query|list|show|view|preview|refresh|sort|next|previous|more|calculate|suchen?|rechercher|buscar)\b|^go$|搜索|查询|查找|検索/i;
const READ_PATHS = /search|find|filter|lookup|query|list|suggest|autocomplete|preview|\/get|fetch/i;

function isGraphQuery({ body }: Exchange): boolean {
  return /"query"\s*:\s*"\s*(query\b|\{)/.test(body) && !/"query"\s*:\s*"\s*mutation\b/.test(body);
}

export function onlyReads(exchange: Exchange): boolean {
  return /^(GET|HEAD|OPTIONS)$/.test(exchange.method) || isGraphQuery(exchange);
}

/** It errs towards yes: a tool that wrongly claims only to read would be called without a second thought. */
export function changesSomething({ entry, exchanges, effects }: Observed, sites: string[]): boolean {
  if (!/^(click|press|type|choose|check|pick|date|drag|upload)$/.test(entry.deed.kind)) return false;
  const label = labelOf(entry);
  const isClick = entry.deed.kind === 'click';
  const saysWrite = isClick && WRITE_WORDS.test(label);
  if (isClick && DESTRUCTIVE_WORDS.test(label) && exchanges.length > 0) return true;
  if (saysWrite && effects.socket) return true;
  // What a new page asks for as it loads is not the step's doing.
  const pageAt = exchanges.findIndex(({ kind }) => kind === 'page');
  return exchanges.slice(0, pageAt < 0 ? undefined : pageAt + 1).some((exchange) => {
    if (onlyReads(exchange)) return false;
    if (exchange.method !== 'POST') return true;
    const readsByPath = READ_PATHS.test(new URL(exchange.url).pathname.split('/').slice(-2).join('/'));
    if (saysWrite) return !(readsByPath && /^submit$/i.test(label));
    return isSameSite(exchange.url, sites) && !READ_WORDS.test(label) && !readsByPath;
  });
}
