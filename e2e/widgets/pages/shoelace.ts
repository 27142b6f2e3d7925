import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/switch/switch.js';
import { app, chosen, optionTags, TAGS } from './kit';

const main = app(
  chosen({
    select: `<sl-select name=topic label=Topic>${optionTags(TAGS).replaceAll('option', 'sl-option')}</sl-select>`,
    input: '<sl-input name=customer label=Customer clearable></sl-input>',
    switch: '<sl-switch name=alerts>Email alerts</sl-switch>',
  }),
);
const field = main.firstElementChild as HTMLInputElement;
const keep = (): void => put(field.name, field.checked ?? field.value);
keep();
field.addEventListener('sl-input', keep);
