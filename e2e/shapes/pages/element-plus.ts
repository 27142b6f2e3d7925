import { ElTable, ElTableColumn, ElTableV2 } from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp, h } from 'vue';
import { FIELDS, start, titleOf } from './kit';

start({
  plain(place, data) {
    const columns = () => FIELDS.map((prop) => h(ElTableColumn, { prop, label: titleOf(prop), sortable: true }));
    createApp(() => h(ElTable, { data, showSummary: true }, columns)).mount(place);
  },
  virtual(place, data) {
    const columns = FIELDS.map((key) => ({ key, dataKey: key, title: titleOf(key), width: 200 }));
    createApp(() => h(ElTableV2, { data, columns, rowKey: 'code', width: 820, height: 480 })).mount(place);
  },
});
