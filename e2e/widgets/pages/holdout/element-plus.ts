import { ElDatePicker, ElFormItem, ElOption, ElSelect } from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp, h, ref } from 'vue';
import { app, COUNTRIES, chosen, options } from '../kit';

const value = ref<string>();
const model = () => ({
  modelValue: value.value,
  'onUpdate:modelValue': (picked: string) => {
    value.value = picked;
    put('picked', picked);
  },
});

createApp({
  render: chosen({
    select: () =>
      h(ElFormItem, { label: 'Country' }, () =>
        h(ElSelect, model(), () => options(COUNTRIES).map((item) => h(ElOption, item))),
      ),
    date: () =>
      h(ElFormItem, { label: 'Pay day' }, () =>
        h(ElDatePicker, {
          ...model(),
          valueFormat: 'YYYY-MM-DD',
          defaultValue: new Date(2027, 2, 10),
          placeholder: 'Pick a day',
        }),
      ),
  }),
}).mount(app());
