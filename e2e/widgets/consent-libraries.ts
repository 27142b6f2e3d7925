/** How sites set up consent libraries, and what each stores when it is given the least consent. */

export interface Banner {
  markup: string;
  lang?: string;
  cookie: string;
  least: RegExp;
}

const script = (path: string): string => `<script src="/lib/${path}"></script>`;
const style = (path: string): string => `<link rel=stylesheet href="/lib/${path}">`;
const call = (name: string, options: unknown): string => `<script>${name}(${JSON.stringify(options)})</script>`;
const set = (name: string, options: unknown): string => `<script>window.${name} = ${JSON.stringify(options)}</script>`;

function vanilla(acceptNecessaryBtn?: string): Banner {
  const sections = ['necessary', 'analytics', 'ads'].map((name) => ({
    title: name,
    description: 'About these.',
    linkedCategory: name,
  }));
  const en = {
    consentModal: {
      title: 'We use cookies',
      description: 'They help us to run this website.',
      acceptAllBtn: 'Accept all',
      acceptNecessaryBtn,
      showPreferencesBtn: 'Manage individual preferences',
    },
    preferencesModal: {
      title: 'Manage cookie preferences',
      acceptAllBtn: 'Accept all',
      savePreferencesBtn: 'Accept current selection',
      closeIconLabel: 'Close modal',
      sections,
    },
  };
  return {
    markup:
      style('vanilla-cookieconsent/dist/cookieconsent.css') +
      script('vanilla-cookieconsent/dist/cookieconsent.umd.js') +
      call('CookieConsent.run', {
        hideFromBots: false,
        disablePageInteraction: true,
        categories: {
          necessary: { enabled: true, readOnly: true },
          analytics: { enabled: true },
          ads: { enabled: true },
        },
        language: { default: 'en', translations: { en } },
      }),
    cookie: 'cc_cookie',
    least: /"categories":\["necessary"\]/,
  };
}

function klaro(lang: string, options = {}): Banner {
  const services = [
    { name: 'matomo', purposes: ['analytics'], default: true },
    { name: 'adsense', purposes: ['advertising'], default: true },
  ];
  return {
    markup: set('klaroConfig', { lang, acceptAll: true, services, ...options }) + script('klaro/dist/klaro.js'),
    lang,
    cookie: 'klaro',
    least: /^\{"matomo":false,"adsense":false\}$/,
  };
}

function osano(type: string, least: RegExp): Banner {
  return {
    markup:
      style('cookieconsent/build/cookieconsent.min.css') +
      script('cookieconsent/build/cookieconsent.min.js') +
      call('cookieconsent.initialise', {
        type,
        palette: { popup: { background: '#000' }, button: { background: '#fd0' } },
      }),
    cookie: 'cookieconsent_status',
    least,
  };
}

function tarteaucitron(lang: string, DenyAllCta: boolean): Banner {
  const service = `tarteaucitron.services.counter = { key: 'counter', type: 'analytic', name: 'Counter', needConsent: true, cookies: [], js() {} };
    (tarteaucitron.job = tarteaucitron.job || []).push('counter')`;
  return {
    markup: `${set('tarteaucitronForceLanguage', lang)}${script('tarteaucitronjs/tarteaucitron.js')}
      ${call('tarteaucitron.init', { orientation: 'middle', highPrivacy: true, AcceptAllCta: true, DenyAllCta, showIcon: false })}<script>${service}</script>`,
    lang,
    cookie: 'tarteaucitron',
    least: /^!counter=false$/,
  };
}

export const KNOWN = {
  'vanilla-cookieconsent, with a refusal': vanilla('Reject all'),
  'vanilla-cookieconsent, by its settings': vanilla(),
  'klaro, with a refusal': klaro('en'),
  'klaro, by its settings, in German': klaro('de', { hideDeclineAll: true }),
  'klaro, as a modal dialog, in Polish': klaro('pl', { mustConsent: true }),
  'cookieconsent, asking': osano('opt-in', /^deny$/),
  'cookieconsent, as a mere notice': osano('info', /^dismiss$/),
  'tarteaucitron, with a refusal, in French': tarteaucitron('fr', true),
  'tarteaucitron, by its settings, in Spanish': tarteaucitron('es', false),
} satisfies Record<string, Banner>;

/** These were first run after the rules had been written. */
export const UNSEEN = {
  orejime: {
    markup:
      set('orejimeConfig', {
        privacyPolicyUrl: '/privacy',
        forceBanner: true,
        purposes: [{ id: 'matomo', title: 'Matomo', default: true }],
      }) +
      style('orejime/dist/orejime-standard.css') +
      script('orejime/dist/orejime-standard-it.js'),
    lang: 'it',
    cookie: 'eu-consent',
    least: /^\{"matomo":false\}$/,
  },
  'cookie-though': {
    markup:
      script('cookie-though/dist/lib.js') +
      call('CookieThough.init', {
        policies: [
          { id: 'essential', label: 'Essential cookies', description: 'The site needs these.', category: 'essential' },
          { id: 'statistics', label: 'Statistics', description: 'We count visits.', category: 'statistics' },
        ],
        essentialLabel: 'Always on',
        permissionLabels: { accept: 'Accept', acceptAll: 'Accept all', decline: 'Decline' },
        cookiePreferenceKey: 'preferences',
        header: {
          title: 'cookie though?',
          subTitle: 'You are probably tired of these banners',
          description: 'Everybody wants to show their best side, and so do we. That is why we use cookies.',
        },
        customizeLabel: 'Customize',
      }),
    cookie: 'preferences',
    least: /statistics:0/,
  },
  '@porscheofficial/cookie-consent-banner': {
    markup: `<script type=module src="/lib/@porscheofficial/cookie-consent-banner/dist/cookie-consent-banner/cookie-consent-banner.esm.js"></script>
      <cookie-consent-banner id=banner btn-label-accept-and-continue="Agree and continue" btn-label-only-essential-and-continue="Continue with technically required cookies only"
        btn-label-persist-selection-and-continue="Save selection and continue" btn-label-select-all-and-continue="Select all and continue">We use cookies for analysis.</cookie-consent-banner>
      <script>banner.availableCategories = [{ key: 'required', label: 'Required', description: '', isMandatory: true }, { key: 'analytics', label: 'Analysis', description: '' }]</script>`,
    cookie: 'cookies_accepted_categories',
    least: /^required$/,
  },
} satisfies Record<string, Banner>;
