import { expect, test } from 'vitest';
import { choose, type Move } from './choice';
import { type Intent, intentOf, intentOfMarkup } from './intents';
import { mayBeWarning, topicOf, vetoOf } from './topics';

const LABELS: Record<Intent, string> = {
  reject: `Reject all|I decline|Do not accept|Accept only necessary cookies|Use essential cookies only|Reject non-essential|Continue without agreeing →
    |Alle ablehnen|Nur technisch notwendige|Nicht einverstanden|Tout refuser|Continuer sans accepter|Rechazar todo|Solo las necesarias|Rifiuta|Não aceito
    |Alles weigeren|Alleen noodzakelijke|Avvisa alla|Kun nødvendige|Vain välttämättömät|Nie zgadzam się|Odmítnout vše|Elutasítom|Tümünü reddet|Απόρριψη όλων
    |Отклонить|Только необходимые|全部拒绝|仅必要Cookie|同意しない|모두 거부|رفض الكل`,
  accept: `Accept|Accept all|Accept and close|Allow all cookies|Save and accept all|Accept non-essential cookies|Accept essential and analytics|Yes, I agree
    |Accept recommended settings|Alle akzeptieren|Tout accepter|Aceptar y cerrar|Zgadzam się|Принять все|全部接受|同意する`,
  save: 'Save|Confirm my choices|Allow selection|Accept selected|Save settings|Auswahl erlauben|Enregistrer|Zapisz|保存设置',
  settings:
    'Cookie settings|Manage consent|Let me choose|More options|Cookie-Einstellungen|Personnaliser|Configurar|Настроить|Cookie設定',
  pay: 'Reject and subscribe|Refuser et s’abonner|Ablehnen und abonnieren|Go ad-free|Continue for €2.99|Rechazar y pagar',
  later:
    'No thanks|No thanks, I prefer to pay full price|Maybe later|Not now|Skip|Nein, danke|Plus tard|Continue in browser|以后再说',
  close: '×|Close|Dismiss|Hide this message|Schließen|Fermer|閉じる',
  ok: 'OK|Got it!|That’s ok|OK, got it|Verstanden|知道了',
  more: 'Learn more|Show details',
};

test.each(Object.entries(LABELS))('labels that mean %s', (intent, labels) => {
  const wrong = labels.split(/\s*\|/).filter((label) => intentOf(label) !== intent);
  expect(wrong.map((label) => [label, intentOf(label)])).toEqual([]);
});

test('other labels mean nothing, and then the markup speaks', () => {
  expect(['Privacy policy', 'Skip to content', 'Necessary cookies', 'Install', 'Closet'].filter(intentOf)).toEqual([]);
  expect(['onetrust-reject-all-handler', 'btnAcceptAll', 'modal__close'].map(intentOfMarkup)).toEqual([
    'reject',
    'accept',
    'close',
  ]);
});

function judged(prose: string, labels: string, markup = ''): string {
  const wording = { prose, markup, controls: labels.split('|').map((label) => ({ label, intent: intentOf(label) })) };
  const topic = topicOf(wording);
  const veto = vetoOf(wording, prose, topic);
  return veto ? `no: ${veto}` : (topic ?? 'unknown');
}

test.each([
  ['We use cookies.', 'OK', 'consent'],
  ['Cookies?', 'Accept cookies|No', 'consent'],
  ['Elaboriamo le vostre informazioni personali. Leggi la policy privacy.', 'Accetto|Rifiuta|Configurare', 'consent'],
  ['We process your personal data as our privacy policy says.', 'Accept|Decline', 'unknown'],
  ['Käytämme evästeitä.', 'Hyväksy', 'consent'],
  ['We and our partners use personal data for advertising, with your consent.', 'Agree|Disagree', 'consent'],
  ['We use cookies. See our terms and privacy policy.', 'Accept', 'consent'],
  ['We use cookies, or subscribe for €3 per month.', 'Accept|Reject all|Subscribe', 'consent'],
  ['Get our newsletter. You consent to marketing, as our privacy policy says.', 'Sign up|×', 'newsletter'],
  ['Get 10% off\nBy signing up you agree to our terms.', 'Sign up|No thanks', 'offer'],
  ['Would you take a short survey?', 'Yes|No', 'survey'],
  ['What’s new\nWe fixed an error in exports.', 'Got it', 'news'],
  ['It is better in the app', 'Open|Not now', 'app'],
  ['Ann orders 12 boxes of cookies.', 'Accept|Reject', 'unknown'],
  ['The patient has asked to withdraw consent.', 'Accept|Reject', 'unknown'],
  ['This customer has overdue invoices.', 'Close', 'unknown'],
  ['We use cookies for advertising.', 'Accept|Reject and subscribe', 'no: payment'],
  ['You must accept our new terms and our use of cookies.', 'Accept|Decline', 'no: terms'],
  ['Cookies are disabled in your browser.', 'OK', 'no: error'],
  ['Delete this survey?', 'Yes|No', 'no: question'],
  ['Newsletter\nIt goes to 400 people.', 'OK|Cancel', 'no: question'],
  ['Your feedback could not be sent.', 'Close', 'no: error'],
  ['Sign in to get our newsletter', 'Close', 'no: sign-in'],
  ['Prove that you are human to see this survey', 'Close', 'no: captcha'],
])('“%s” with %s is %s', (prose, labels, kind) => expect(judged(prose, labels)).toBe(kind));

test.each<[string, Move[], boolean, string | undefined]>([
  ['Accept|Settings|×|Reject', [], false, 'reject Reject'],
  ['Deny|Deny|Deny all', [], false, 'reject Deny all'],
  ['Allow|Deny|Allow|Deny|Save', ['settings'], false, 'reject Deny,Deny'],
  ['Accept|×|Settings', [], false, 'settings Settings'],
  ['Accept all|Save|×', ['settings'], true, 'save Save'],
  ['Accept|×', [], false, 'close ×'],
  ['Confirm', [], false, undefined],
  ['Accept|Learn more', [], false, 'settings Learn more'],
  ['Accept|*Learn more', ['settings'], false, 'accept Accept'],
  ['Accept|*Settings', ['settings'], false, undefined],
  ['Accept|*Reject|×', ['reject'], false, undefined],
  ['Accept', ['reject'], false, undefined],
  ['Accept all', [], true, undefined],
])('of %s, after %j, the least is chosen', (labels, made, hasToggles, expected) => {
  const options = labels.split('|').map((text) => {
    const label = text.replace('*', '');
    return { label, intent: intentOf(label), isLink: false, isUsed: label !== text };
  });
  const choice = choose({ options, isConsent: true, isPage: false, hasToggles, hasFields: false, made });
  expect(choice && `${choice.move} ${choice.options.map(({ label }) => label)}`).toBe(expected);
});

test.each([
  ['Price change. Adding a name now costs £25. The 20% discount has ended.', 'Close', true],
  ['Announcement. You are adding to the 2027 list.', 'Read more|Close', true],
  ['This owner has a 20% discount.', 'Close', true],
  ['Get 10% off your first order', 'Shop now|No thanks', false],
  ['Before you go, take 10% off', 'Claim it|×', false],
  ['What’s new\nExports are faster.', 'Got it', false],
])('before a change, “%s” with %s may be a warning: %s', (prose, labels, isWarning) => {
  const controls = labels.split('|').map((label) => ({ label, intent: intentOf(label) }));
  const wording = { prose, controls, markup: '' };
  expect(topicOf(wording)).toBeDefined();
  expect(mayBeWarning(wording, topicOf(wording))).toBe(isWarning);
});
