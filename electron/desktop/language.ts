import { app } from 'electron';
import { type Language, languageOf, localesIn } from '../../shared/language/languages';
import { setLanguage } from '../../shared/language/set-language';
import { current } from '../../shared/language/translate';
import type { Settings } from '../../shared/settings';
import type { Core } from '../host/types';

function systemLanguage(): Language {
  const system = process.platform === 'linux' ? localesIn(process.env) : app.getPreferredSystemLanguages();
  return languageOf([app.commandLine.getSwitchValue('lang'), ...system]);
}

/** Until the library is open, and when it cannot be opened, the setting is not known. */
export function speakSystemLanguage(): void {
  setLanguage(systemLanguage());
}

/** Must come before any other listener that shows a text when the settings change. */
export function followLanguageSetting(core: Core): void {
  const follow = ({ language }: Settings): void => {
    const wanted = language === 'system' ? systemLanguage() : language;
    if (wanted !== current.language) setLanguage(wanted);
  };
  follow(core.settings());
  core.events.on('settings', follow);
}

export function onLanguageChange(core: Core, changed: () => void): void {
  let { language } = current;
  core.events.on('settings', () => {
    if (language === current.language) return;
    language = current.language;
    changed();
  });
}
