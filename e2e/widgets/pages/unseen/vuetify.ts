import { createApp, h } from 'vue';
import { createVuetify } from 'vuetify';
import { VApp } from 'vuetify/components/VApp';
import { VAutocomplete } from 'vuetify/components/VAutocomplete';
import { VSelect } from 'vuetify/components/VSelect';
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg';
import 'vuetify/lib/styles/main.css';
import { app, COUNTRIES, chosen, options, TAGS } from '../kit';

const common = { itemTitle: 'label', 'onUpdate:modelValue': (picked: unknown) => put('picked', picked) };
const widget = chosen({
  multi: () => h(VSelect, { ...common, label: 'Tags', items: options(TAGS), multiple: true, chips: true }),
  autocomplete: () => h(VAutocomplete, { ...common, label: 'Country', items: options(COUNTRIES) }),
});

createApp({ render: () => h(VApp, () => h('div', [widget()])) })
  .use(createVuetify({ icons: { defaultSet: 'mdi', aliases, sets: { mdi } } }))
  .mount(app());
