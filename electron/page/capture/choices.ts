/** What a click or a key means when it lands on a dropdown's option or a calendar's day. */
import { dateAt, wholeCalendar } from '../calendar';
import { COMBOBOXES, frameOf } from '../comboboxes';
import { drawnLineage, isVisible, queryAll, textOf } from '../dom';
import { leadOf, shortNames } from '../groups';
import { fieldValue, isField, optionText } from '../naming';
import { isBeside, isChosen, openOptions, optionAround, optionLabel, popupAround } from '../popups';
import type { Choice } from '../protocol';
import { isSecretField } from '../secrets';
import { virtualScrollerOf } from '../virtual';
import type { Reporter } from './reporter';

function shownIn(opener: Element): string {
  const frame = frameOf(opener);
  const fields = [frame, ...queryAll('input', frame)].filter((at) => isField(at) && !isSecretField(at));
  return (fields.map(fieldValue).find(Boolean) ?? textOf(frame)).slice(0, 2000);
}

/** The elements worked just before that belong to the same widget: what opened it, its search box, its buttons. */
function relatedTo(popup: Element, inner: Element, reporter: Reporter): Element[] {
  const ids = drawnLineage(inner).map((at) => at.getAttribute('id'));
  return reporter.recent.filter((element) => {
    const controlled = `${element.getAttribute('aria-controls')} ${element.getAttribute('aria-owns')}`.split(' ');
    if (controlled.some((id) => ids.includes(id)) || drawnLineage(element).includes(popup)) return true;
    // A calendar draws its buttons afresh for each month.
    return !element.isConnected || isBeside(popup, frameOf(element));
  });
}

/** A searchable dropdown that stands in for a hidden native select has all of its options there. */
function nativeOptions(opener: Element, shown: string[]): string[] | undefined {
  const select = drawnLineage(opener)
    .slice(0, 5)
    .flatMap((at) => [at.previousElementSibling, at.nextElementSibling])
    .find((at) => at instanceof HTMLSelectElement && (!isVisible(at) || at.clientWidth < 4 || at.tabIndex < 0));
  const all = [...(select?.querySelectorAll('option:not(:disabled, [value=""])') ?? [])]
    .map(optionText)
    .filter(Boolean);
  return shown.length > 1 && shown.every((text) => all.includes(text)) ? all : undefined;
}

export function choiceAt(hit: Element, reporter: Reporter): Choice | undefined {
  const day = dateAt(hit);
  const found = day ? undefined : optionAround(hit);
  const inner = day?.grid ?? found?.option;
  if (!inner) return undefined;
  const popup = popupAround(inner);
  const area = popup ?? drawnLineage(inner)[day ? 2 : 1] ?? inner;
  const related = relatedTo(area, inner, reporter);
  const opener = related.findLast((element) => element.isConnected && !drawnLineage(element).includes(area));
  const common = {
    related: related.map((element) => reporter.keyOf(element)),
    opener: opener && (popup || found) && reporter.keyOf(opener),
    shownBefore: opener && shownIn(opener),
  };
  if (opener)
    reporter.afterwards(() =>
      reporter.send({ type: 'outcome', opener: reporter.keyOf(opener), shown: shownIn(opener) }),
    );
  if (day || !found)
    return (
      day && { ...common, date: day.date, calendar: reporter.subject(wholeCalendar(day.grid), { contentVaries: true }) }
    );
  const options = openOptions(found.kind);
  const isSearchable =
    queryAll('input:not([type=checkbox], [type=radio], [type=hidden])', area).length > 0 ||
    (opener && isField(opener) && !opener.matches('[readonly], [aria-readonly=true]'));
  const offered = options.filter((at) => !at.matches('[aria-disabled=true]'));
  const names = isSearchable || virtualScrollerOf(options) ? undefined : shortNames(offered, optionLabel);
  return {
    ...common,
    option: {
      kind: found.kind,
      text: names?.[offered.indexOf(found.option)] ?? optionLabel(found.option),
      lead: leadOf(found.option),
      isStated: found.kind.role !== undefined || opener?.matches(`${COMBOBOXES}, [aria-autocomplete]`) === true,
      all: names ?? (opener && nativeOptions(opener, offered.map(optionLabel))),
      wasChosen: isChosen(found.option),
      multiple: drawnLineage(found.option).some((at) =>
        at.matches('[aria-multiselectable=true], [role=menuitemcheckbox]'),
      ),
    },
  };
}
