/** What the controls that page a list are called. */

export type PagingRole = 'next' | 'previous' | 'first' | 'last' | 'more';

/** A name may say "page" before or after, and may begin with "go to". */
const PAGE =
  'page|pages|seite|página|pagina|pág|strona|strana|stránka|sida|side|sivu|oldal|sayfa|halaman|trang|страница|страницу|сторінка|σελίδα|페이지|ページ|ページへ|الصفحة|עמוד|पृष्ठ|results?|posts|entries|items|rows|records|ergebnisse|résultats|resultados|set';
const LEAD =
  'go to( the)?|goto|to( the)?|show|view|zur|gehe? zur|aller à la|ir a la|ir para a|vai alla|ga naar( de)?|naar( de)?|перейти (на|к)';

const TURNS: [PagingRole, string][] = [
  [
    'next',
    'next|older|forward|weiter|vor|vorwärts|nächste[rns]?|ältere|suivante?s?|siguientes?|próxim[ao]s?|seguinte|avanti|successiv[aoie]|prossim[ao]|volgende|nästa|neste|næste|seuraava|następn[aey]|dalej|další|ďalšia|következő|următo\\p{L}+|înainte|sonraki|ileri|далее|дальше|впер[её]д|след|следующ\\p{L}+|далі|наступна|επόμεν[οη]|التالي|التالية|הבא|بعدی|अगला|ถัดไป|tiếp( theo)?|sau|berikutnya|selanjutnya|下一?[页頁]|后一?页|次へ?|次の|다음',
  ],
  [
    'previous',
    'prev|previous|newer|back|zurück|vorherige[rns]?|neuere|précédente?s?|anterior(es)?|indietro|precedent[ei]|vorige|föregående|forrige|edellinen|poprzedni[ae]?|předchozí|előző|önceki|назад|пред|предыдущ\\p{L}+|попередня|προηγούμεν[οη]|السابق|السابقة|הקודם|قبلی|पिछला|ก่อนหน้า|trước|sebelumnya|上一?[页頁]|前一?页|前へ?|前の|이전',
  ],
  [
    'first',
    'first|erste[rn]?|anfang|premi(er|ère)|primer[ao]|primeir[ao]|prima|eerste|första|pierwsza|первая|в начало|首[页頁]|第一[页頁]|最初へ?|最初の|처음',
  ],
  [
    'last',
    'last|letzte[rn]?|ende|derni(er|ère)|[úu]ltim[ao]|laatste|sista|ostatnia|последняя|в конец|[尾末][页頁]|最后一页|最後へ?|最後の|마지막',
  ],
];
const TURN_NAMES = TURNS.map(
  ([role, words]) =>
    [role, new RegExp(`^((${LEAD}) )?((${PAGE}) )?(${words})( ?\\d+件?)?( ?(${PAGE}))?( ?\\d+)?$`, 'u')] as const,
);
const MORE = new RegExp(
  `^(${[
    '(load|show|view|see|get|fetch|display) (\\d+ )?(more|older|additional|the next|next \\d+)( \\S+){0,3}',
    'more( \\p{L}+s)?',
    '(mehr|weitere)( \\S+)? (laden|anzeigen|zeigen)|mehr|(mehr|weitere) (ergebnisse|einträge)',
    '(voir|afficher|charger|en voir) (plus|davantage|la suite)( \\S+){0,2}|plus de résultats',
    '(cargar|ver|mostrar|carregar) (más|mais)( \\S+)?|más resultados',
    '(carica|mostra|vedi) (altr[oie]|di più)( \\S+)?',
    'meer (laden|tonen|weergeven)|(laad|toon) meer( \\S+)?',
    '(visa|ladda|vis|last|indlæs) (fler|mer|flere|mere)|(näytä|lataa) lisää',
    '(pokaż|wczytaj|załaduj) więcej|(načíst|zobrazit) (další|více)|daha fazla( \\S+)?',
    '(показать|загрузить) (ещ[её]|больше)( \\S+){0,2}|(показати|завантажити) (ще|більше)',
    '(تحميل|عرض) المزيد|(טען|הצג) עוד|xem thêm|tải thêm|(muat|tampilkan) lebih banyak',
    '(点击)?(加载|載入|查看|显示|顯示)更多|もっと(見る|みる|読み込む)|さらに(表示|読み込む)|더 ?보기',
  ].join('|')})$`,
  'u',
);
const NOT_ROWS = /filter|option|detail|info|about|setting|action|link|categor|tool|column|field/;
const ARROWS: [PagingRole, RegExp][] = [
  ['next', /^([›>→⟩〉❯▶►▸⇒➔➜]|->)$/],
  ['previous', /^([‹<←⟨〈❮◀◄◂⇐]|<-)$/],
  ['last', /^(»|>>|››|>\||⏭|≫)$/],
  ['first', /^(«|<<|‹‹|\|<|⏮|≪)$/],
];

/** A double arrow counts as first or last, though in a pager without single ones it turns one page. */
export function pagingRoleOf(name: string): PagingRole | undefined {
  if (name.length > 60) return undefined;
  const arrows = name.replace(/\s|\ufe0f/g, '');
  const words = name
    .toLowerCase()
    .replace(/\(.*\)/, ' ')
    .replace(/[^\p{L}\p{M}\d]+/gu, ' ')
    .trim();
  if (!words) return ARROWS.find(([, pattern]) => pattern.test(arrows))?.[0];
  if (MORE.test(words)) return NOT_ROWS.test(words) ? undefined : 'more';
  return TURN_NAMES.find(([, pattern]) => pattern.test(words))?.[0];
}

/** What a pager says of where it is. */
export interface PagePlace {
  /** "Page 2 of 5". */
  page?: { number: number; of: number };
  /** "11–20 of 45". */
  range?: { from: number; to: number; of: number };
}

const NUMBER = '(\\d{1,3}(?:[,.\u202f]\\d{3})+|\\d+)';
const OF = '(?:/|out of|of|von|de|sur|di|van|av|af|z|ze|из|з)';
const RANGE = new RegExp(
  `${NUMBER} ?(?:[-–—]|to|bis|à|al?|tot) ?${NUMBER}(?: \\p{L}+)? ?${OF} ?${NUMBER}(?![\\d+])`,
  'iu',
);
const PAGE_OF = new RegExp(`(?:(?:${PAGE}):? |^)${NUMBER} ?${OF} ?${NUMBER}(?![\\d+/])`, 'iu');

export function placeIn(text: string): PagePlace {
  const numbers = (pattern: RegExp, within: string): number[] =>
    (pattern.exec(within) ?? []).slice(1).map((digits) => Number(digits.replace(/\D/g, '')));
  const [from, to = 0, total = 0] = numbers(RANGE, text);
  const [number, pages = 0] = numbers(PAGE_OF, text.replace(RANGE, '').trim());
  return {
    range: from !== undefined && from <= to && to <= total ? { from, to, of: total } : undefined,
    page: number !== undefined && number <= pages ? { number, of: pages } : undefined,
  };
}
