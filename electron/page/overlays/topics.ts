/** What an overlay is about, by its words, and whether it is one that ShowOnce must leave alone. */
import { ALL, type Intent, NECESSARY, PAYING } from './intents';
import { plain, stems } from './stems';

export type Topic = 'consent' | 'newsletter' | 'survey' | 'news' | 'app' | 'offer';
export type Veto = 'captcha' | 'sign-in' | 'terms' | 'payment' | 'question' | 'error' | 'notice';

/** An overlay, as far as telling its kind goes. */
export interface Wording {
  /** Its text without that of its links and buttons, a line for each block. */
  prose: string;
  controls: { label: string; tip?: string; intent?: Intent; isLink?: boolean }[];
  /** Its ids, classes and labels. */
  markup: string;
}

const COOKIES = stems(
  'cookie|kakor|eväste|informasjonskaps|ciasteczk|süti|çerez|kolačić|piškot|slapuk|sīkdat|küpsis|galetes|témoins|бисквитк|куки|кукі|クッキー|쿠키|ملفات تعريف الارتباط|עוגיות|कुकी|คุกกี้',
);
const TRACKING = stems(
  'track|analy[tsz]|an[aá]li[tsz]|advert|ads~|marketing|statisti|estadíst|personali[sz]|personnalis|partner|partenaire|third.part|drittanb|werb|publici|pubblici|traceur|audience|reklam|аналит|реклам|分析|广告|廣告|広告|광고|분석',
);
const USING = stems(
  "we('d like to| would like to| also)? (use|set|store)|(can|may) we|uses~|(use|using) (of )?cookies|verwende|nutz|setzen|utili[sz]|usamos|usa~|usiamo|gebruik|använd|bruger|bruker|käyt|używ|korzyst|wykorzyst|použív|haszná|folos|korist|uporab|naudoj|izmanto|kasuta|kullan|χρησιμοπ|использ|використ|използ|menggunakan|sử dụng|使用|利用|사용|ستخدم|משתמש|उपयोग|ใช้",
);
const CONSENTING = stems(
  'consent|einwillig|zustimm|consens|toestemming|samtyck|samtykke|suostum|zgod|souhlas|соглас|同意|동의',
);
const PRIVACY = stems(
  'priva[ct]|personal (data|info)|gdpr|cookie (policy|notice|statement|settings|preferences)|datenschutz|dsgvo|confidentialité|vie privée|données personnelles|rgpd|datos personales|integritet|tietosuoj|prywatn|soukromí|adatvéd|gizlilik|конфиденциальн|隐私|隱私|プライバシー|개인정보|الخصوصية|פרטיות',
);
const PERSONAL_DATA = stems(
  'personal (data|info)|your data|personenbezogen|persönliche\\p{L}* (daten|info)|(données|informations) personnel|(datos|información) personal|(dati|informazioni) personal|(dados|informações) pessoa|persoonsgegeven|persoonlijke (gegevens|info)|personuppgift|personopl|personopp|henkilötie|dan\\p{L}+ osobow|osobní\\p{L}* údaj|személyes adat|kişisel veri|персональн|个人信息|個人情報|개인정보',
);
/** Each is a sign that the cookies are not the kind that a shop sells. */
const CONTEXTS = [
  TRACKING,
  CONSENTING,
  PRIVACY,
  USING,
  stems(
    '(this|our) (web ?)?site|brows(ing|er)|your (experience|device)|(diese|unsere)r? (web)?s(ei|i)te|(ce|notre) site|(este|nuestro|nosso) sit|(questo|nostro) sito|(deze|onze) (web)?site|сайт|网站|網站|サイト|사이트',
  ),
];
const CONSENT_MARKUP = /cookie|consent|gdpr|\bcmp\b|onetrust|didomi|usercentrics/i;

const OFFERS: [Topic, ReturnType<typeof stems>][] = [
  [
    'newsletter',
    stems(
      "newsletter|mailing list|subscribe|your inbox|stay (in the loop|up to date|updated|informed|in touch)|(e-?mail|weekly|monthly) (updates|digest|tips)|join our|never miss|infolettre|lettre d'information|boletín|suscríb|nieuwsbrief|nyhetsbrev|nyhedsbrev|uutiskirje|biuletyn|hírlev|bülten|рассылк|розсилк|订阅|電子報|メルマガ|メールマガジン|ニュースレター|뉴스레터|النشرة",
    ),
  ],
  [
    'survey',
    stems(
      'survey|feedback|questionnaire|your opinion|rate (us|our|your)|how (are we doing|likely are you|was your|would you rate|satisfied)|tell us what you think|quick question|are you enjoying|umfrage|ihre meinung|sondage|enquête|votre avis|encuesta|tu opinión|sondaggio|pesquisa de|enkät|undersøkelse|kysely|ankiet|anket|dotazník|опрос|опитуван|问卷|問卷|满意度|アンケート|설문|استبيان',
    ),
  ],
  [
    'news',
    stems(
      "what'?s[ -]?new|what is new|new features?~|new in~|introducing|release notes|changelog|(try|meet|discover) (the|our) new|(a|the|quick|product|guided) tour~|did you know|new look|just (launched|shipped)|product updates?~|announcement|was ist neu|neuigkeiten|neue funktion|neu in~|nouveaut|quoi de neuf|novedades|novità|novidades|wat is er nieuw|nyheter|nowości|co nowego|novinky|yenilikler|что нового|新功能|新機能|新着|새로운 기능",
    ),
  ],
  [
    'app',
    stems(
      "(get|download|install|try|use|open in|better in|better on) (the|our) (\\p{L}+ ){0,2}app~|open in app|app store|google play|(unsere|die|der) app~|(notre|l') ?appli|(nuestra|la|nostra) (app~|aplicación)|l'app~|(nosso|o) (app~|aplicativo)|(onze|de) app~|aplikacj|приложени|下载 ?(app|客户端)|打开 ?app|アプリ|앱",
    ),
  ],
  [
    'offer',
    stems(
      "\\d+ ?% (off|discount|rabatt|de (réduction|descuento|desconto)|di sconto|korting)|(special|exclusive|limited.time) (offer|deal)|first (order|purchase)|free (trial|shipping|e-?book)|black friday|webinar|promo(tion)?~|don't miss|upgrade to|(enable|allow|turn on) (push )?notifications|sonderangebot|offre spéciale|oferta especial|скидк|优惠|キャンペーン",
    ),
  ],
];

const CAPTCHA = stems(
  "captcha|recaptcha|hcaptcha|turnstile|not a robot|(are|you're) (a )?human|kein roboter|pas un robot|no soy un robot|не робот|验证码|人机",
);
const SIGN_IN = stems(
  '(sign|log) ?in~|session|signed out|logged out|verification code|two-factor|einloggen|sitzung|connectez-vous|se connecter|inicia(r)? sesión|sesión|sessione|sessão|inloggen|войдите|сесси|登录|ログイン|로그인',
);
const TERMS = stems(
  'terms~|conditions|agreement|eula~|agb~|nutzungsbedingung|geschäftsbedingung|cg[uv]~|términos|condiciones|termini|condizioni|termos|voorwaarden|gebruiksvoorwaarden|villkor|användarvillkor|vilkår|käyttöehd|regulamin|podmínk|koşul|услови|умови|条款|條款|协议|規約|약관|الشروط',
);
const AGREEING = stems(
  'agree|accept|updated|changed|must~|akzept|zustimm|stimm|einverstanden|geändert|aktualisiert|acept|accett|aceit|concord|akkoord|godkänn|akcept|souhlas|kabul|принима|соглас|同意|接受|동의|توافق',
);
const CHANGING = stems(
  'delete|remove|discard|overwrite|replace|save~|send~|publish|submit|cancel~|archive|add~|apply|leave~|unsubscribe|lösch|entfern|verwerf|speicher|senden|abbrech|supprim|enregistr|envoy|annul|elimin|borrar|guardar|enviar|cancelar|salva|invia|exclu|verwijder|opslaan|usuń|удал|сохран|отправ|删除|保存|发送|削除|送信|삭제',
);
const WARNING = stems(
  "are you sure|do you really|unsaved|(cannot|can't) be undone|will be (lost|deleted|charged)|sind sie sicher|wirklich|ungespeichert|êtes-vous sûr|voulez-vous vraiment|estás? seguro|sei sicuro|tem certeza|weet (u|je) (het )?zeker|czy na pewno|вы уверены|确定要|よろしいですか",
);
const DECIDING = stems(
  'delete|remove|discard|overwrite|publish|confirm|cancel~|lösch|verwerf|abbrech|supprim|annul|elimin|cancelar|удал|删除|削除',
);
const ERROR = stems(
  "error|fail(ed|ure)|went wrong|(could not|couldn't|cannot|can't|unable to|was not|were not)~|try again|invalid|warning|(are|is) (disabled|blocked)|fehler|fehlgeschlagen|konnte nicht|erreur|échec|échoué|impossible|no se pudo|errore|erro~|fout~|mislukt|błąd|chyba|hata~|ошибк|не удалось|错误|失败|エラー|失敗|오류",
);
const CAUTION = stems(
  'announcement|important|attention|please note|notice~|before you (?!go|leave)|you are (about to|\\p{L}+ing)|price (change|increase)|now costs|fees?~|no longer|ha(s|ve) (ended|expired)|is closed|ends if|wichtig|achtung|hinweis|aviso|attenzione|atención|внимание|注意|重要',
);
const OPENING_CHARS = 70;

/** A choice that only a consent banner offers, unlike a bare “Accept” or “Reject”. */
export function isAboutCookies({ label, tip = '', intent }: Wording['controls'][number]): boolean {
  const text = plain(`${label} ${tip}`);
  return /^(accept|reject)$/.test(intent ?? '') && (COOKIES.test(text) || NECESSARY.test(text));
}

/** A quick test, which spares most pages the rest. */
export function mayAskConsent(text: string): boolean {
  const words = plain(text);
  return COOKIES.test(words) || CONSENTING.test(words) || PERSONAL_DATA.test(words);
}

/** From 3 it asks for consent. The word “cookies” alone is not enough, and nor is a link to a policy. */
export function consentScore({ prose, controls, markup }: Wording): number {
  const said = plain(
    [prose, ...controls.filter(({ isLink }) => !isLink).map(({ label, tip = '' }) => `${label} ${tip}`)].join(' '),
  );
  const all = plain([prose, ...controls.map(({ label }) => label)].join(' '));
  const isMarked = CONSENT_MARKUP.test(markup);
  const namesCookies =
    COOKIES.test(said) ||
    (COOKIES.test(all) && controls.some(({ intent }) => intent === 'accept' || intent === 'ok') && USING.test(said));
  const contexts = CONTEXTS.filter((words) => words.test(namesCookies ? all : said)).length;
  const choices = controls.some(isAboutCookies) ? 1 : 0;
  if (namesCookies) return 2 + contexts + choices + (isMarked ? 1 : 0);
  if (/cookie/i.test(markup) && contexts + choices > 0) return 2 + contexts + choices;
  // Some never say “cookies”. A choice of what to allow tells them from a policy that must be agreed to.
  const hasChoice = ['accept', 'settings'].every((wanted) => controls.some(({ intent }) => intent === wanted));
  if (hasChoice && PERSONAL_DATA.test(said) && PRIVACY.test(all)) return 3;
  return TRACKING.test(said) ? contexts + choices + (isMarked ? 1 : 0) : 0;
}

/** The topics that some words touch on, such as the label of what a step clicks. */
export function topicsIn(words: string): Topic[] {
  const text = plain(words);
  const offers = OFFERS.filter(([, signs]) => signs.test(text)).map(([topic]) => topic);
  return COOKIES.test(text) ? ['consent', ...offers] : offers;
}

export function topicOf(wording: Wording): Topic | undefined {
  const { prose, controls, markup } = wording;
  const buttons = controls.filter(({ isLink }) => !isLink).map(({ label }) => label);
  const offer = [[prose, ...buttons].join(' '), markup.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_-]/g, ' ')]
    .flatMap(topicsIn)
    .find((topic) => topic !== 'consent');
  // A newsletter's small print speaks of consent, privacy and marketing too.
  const needed = offer && !COOKIES.test(plain(`${prose} ${markup}`)) ? 5 : 3;
  return consentScore(wording) >= needed ? 'consent' : offer;
}

function sentencesOf(prose: string): string[] {
  return prose.split(/(?<=[.!?。！？])\s*|\n/).map(plain);
}

/** `text` is all of it, with links in their places. */
export function vetoOf(wording: Wording, text: string, topic: Topic | undefined): Veto | undefined {
  const { prose, controls, markup } = wording;
  const offers = (...intents: Intent[]): boolean => controls.some(({ intent }) => intent && intents.includes(intent));
  const [whole, opening] = [plain(text), plain(prose.split('\n')[0] ?? '').slice(0, OPENING_CHARS)];
  const sentences = sentencesOf(text);
  const bindsToTerms = sentences.some((sentence) => TERMS.test(sentence) && AGREEING.test(sentence));
  if (topic === 'consent') {
    const refusals = controls.filter(({ intent }) => intent === 'reject');
    if (refusals.some((control) => isAboutCookies(control) || ALL.test(plain(control.label)))) return undefined;
    if (bindsToTerms && !offers('settings', 'save')) return 'terms';
    if (refusals.length > 0) return undefined;
    if (offers('pay') || (PAYING.test(whole) && !offers('settings', 'save'))) return 'payment';
    return ERROR.test(opening) && !offers('settings', 'save') ? 'error' : undefined;
  }
  if (CAPTCHA.test(whole) && !/protected by/.test(whole)) return 'captcha';
  if (SIGN_IN.test(opening)) return 'sign-in';
  if (TERMS.test(opening) || (bindsToTerms && (!topic || offers('accept')))) return 'terms';
  const isQuestion =
    WARNING.test(whole) ||
    sentences.some(
      (sentence) => /[?？]$/.test(sentence) && CHANGING.test(sentence) && !/\d ?%|feedback/.test(sentence),
    ) ||
    controls.some(({ label, isLink }) => !isLink && DECIDING.test(plain(label)));
  if (ERROR.test(topic === 'news' ? opening : plain(prose)) || /error|danger/i.test(markup)) return 'error';
  return isQuestion ? 'question' : undefined;
}

/** An advertisement invites one to do something. Words about prices or news that only ask to be closed may be a warning. */
export function mayBeWarning({ prose, controls }: Wording, topic: Topic | undefined): boolean {
  if (topic !== 'offer' && topic !== 'news') return false;
  const invites = controls.some(({ intent }) => !intent || !/^(close|ok|later|reject)$/.test(intent));
  return CAUTION.test(plain(prose)) || (topic === 'offer' && !invites);
}
