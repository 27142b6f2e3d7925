export type Language = 'en' | 'zh-CN';

/** The first of these locales that ShowOnce speaks. Traditional Chinese is not one of them. */
export function languageOf(locales: readonly string[]): Language {
  const isSimplified = (locale: string): boolean =>
    /^zh([-_]hans|(?![-_](hant|tw|hk|mo))(?![a-z]))/i.test(locale.trim());
  const spoken = locales.find((locale) => isSimplified(locale) || /^en(?![a-z])/i.test(locale.trim()));
  return spoken && isSimplified(spoken) ? 'zh-CN' : 'en';
}

/** The locales that the environment asks for, in gettext's order. `LC_ALL=C` always means English. */
export function localesIn({ LANGUAGE = '', LC_ALL, LC_MESSAGES, LANG }: Record<string, string | undefined>): string[] {
  if (LC_ALL === 'C' || LC_ALL === 'POSIX') return ['en'];
  return [...LANGUAGE.split(':'), LC_ALL || LC_MESSAGES || LANG || ''].filter(Boolean);
}
