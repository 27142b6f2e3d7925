/** How sites say that the one thing that was asked for does not exist. */

const NO_SUCH_THING = new RegExp(
  [
    String.raw`\bno such \p{L}|\bnot (be )?found\b|\b(does|do|did) ?n.?o?t exist|\bno longer (exists?|available)`,
    String.raw`\b(could ?n.?o?t|can ?n?.?o?t|unable to|did ?n.?o?t) (find|locate)\b|\b(is|was) ?n.?o?t (recogni[sz]ed|known|valid)`,
    String.raw`^(sorry\W+)?(there is |we have )?no( [\p{L}-]+){1,3} (with|for|named|called|by|match\w*|exists?|found)\b`,
    String.raw`^(unknown|invalid|unrecogni[sz]ed) \p{L}|\b(has been|was) (deleted|removed)\b`,
    'nicht gefunden|existiert nicht|gibt es nicht|^unbekannte|^keine?n? .*(gefunden|vorhanden)',
    'introuvable|n.existe pas|non trouvé|^aucune? .*(trouvé|correspond)',
    'no (se ha |fue )?encontrad[oa]|no se encontr|no existe|não (foi )?encontrad|non trovat|non esiste|niet gevonden',
    'не найден|не существует|不存在|未找到|找不到|見つかりません|存在しません|찾을 수 없',
  ].join('|'),
  'iu',
);

export function saysNoSuchThing(text: string): boolean {
  return NO_SUCH_THING.test(text);
}
