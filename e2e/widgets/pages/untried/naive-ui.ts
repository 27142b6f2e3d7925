import { NFormItem, NSelect, NSlider } from 'naive-ui';
import { createApp, h } from 'vue';
import { app, COUNTRIES, chosen, options } from '../kit';

createApp({
  render: chosen({
    select: () =>
      h(NFormItem, { label: 'Country' }, () =>
        h(NSelect, { options: options(COUNTRIES), onUpdateValue: (value: string) => put('picked', value) }),
      ),
    slider: () =>
      h(NFormItem, { label: 'Discount' }, () =>
        h(NSlider, { defaultValue: 20, step: 5, onUpdateValue: (value: number) => put('amount', value) }),
      ),
  }),
}).mount(app());
