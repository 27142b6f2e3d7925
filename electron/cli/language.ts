/** The command line follows the environment's locale. Commander writes its help and errors in English. */
import { type Command, Help } from 'commander';
import { languageOf, localesIn } from '../../shared/language/languages';
import { setLanguage } from '../../shared/language/set-language';
import { current, translate } from '../../shared/language/translate';
import { widthOf } from './terminal';

/** A line may end after any Chinese character, but not between a character and its punctuation. */
function wrapped(text: string, width: number): string {
  const lines = [''];
  for (const [piece] of text.matchAll(/\s*[“（]*(?:\p{sc=Han}|[^\s\p{sc=Han}，。；：、“（]*)[，。；：、”）]*/gu)) {
    const line = lines.pop() ?? '';
    lines.push(...(line && widthOf(line + piece) > width ? [line, piece.trimStart()] : [line + piece]));
  }
  return lines.join('\n');
}

/** Must come before the commands are added, which copy these settings. */
export function inUsersLanguage(program: Command): Command {
  const asked = localesIn(process.env);
  // Windows sets none of the variables.
  setLanguage(languageOf(asked.length > 0 ? asked : [new Intl.DateTimeFormat().resolvedOptions().locale]));
  if (current.language === 'en') return program;
  const plain = new Help();
  const described = (english: string, whole: string): string =>
    translate(english) +
    whole
      .slice(english.length)
      .replace(/^ ?\((.*)\)$/, '（$1）')
      .replace(/(, )?default: /, (_, comma) => `${comma ? '；' : ''}默认：`)
      .replace('choices: ', '可选值：');
  return program.configureOutput({ outputError: (text, write) => write(translate(text)) }).configureHelp({
    displayWidth: widthOf,
    boxWrap: wrapped,
    styleTitle: translate,
    commandDescription: (command) => translate(plain.commandDescription(command)),
    subcommandDescription: (command) => translate(plain.subcommandDescription(command)),
    optionDescription: (option) => described(option.description, plain.optionDescription(option)),
    argumentDescription: (argument) => described(argument.description, plain.argumentDescription(argument)),
  });
}
