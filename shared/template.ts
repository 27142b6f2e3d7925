/** Text in which `{{name}}` stands for an input and `{{{}}` for a literal opening brace. */
export type TemplatePart = { text: string } | { input: string };

const PLACEHOLDER = /\{\{([a-z][a-z0-9_]*|\{)\}\}/g;

export function parseTemplate(template: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  const addText = (text: string): void => {
    const last = parts.at(-1);
    if (last && 'text' in last) last.text += text;
    else if (text) parts.push({ text });
  };
  template.split(PLACEHOLDER).forEach((piece, index) => {
    if (index % 2 === 0 || piece === '{') addText(piece);
    else parts.push({ input: piece });
  });
  return parts;
}

/** A template that gives back exactly `text`, whatever braces it holds. */
export function literal(text: string): string {
  return text.replace(/\{(?=\{)/g, '{{{}}');
}

export function placeholder(name: string): string {
  return `{{${name}}}`;
}

export function toTemplate(parts: readonly TemplatePart[]): string {
  return parts.map((part) => ('text' in part ? literal(part.text) : placeholder(part.input))).join('');
}

/** Fills in one pass, so a value that looks like a placeholder stays text. */
export function fillTemplate(template: string, textOf: (input: string) => string): string {
  return parseTemplate(template)
    .map((part) => ('text' in part ? part.text : textOf(part.input)))
    .join('');
}

export function inputsIn(template: string): string[] {
  return parseTemplate(template).flatMap((part) => ('input' in part ? [part.input] : []));
}

/** The input's name, if the template is that input and nothing else. */
export function soleInput(template: string): string | undefined {
  const [first, ...rest] = parseTemplate(template);
  return first && 'input' in first && rest.length === 0 ? first.input : undefined;
}
