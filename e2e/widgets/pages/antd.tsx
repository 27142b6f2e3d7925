import { Button, DatePicker, Dropdown, Form, Select, Slider, Upload } from 'antd';
import 'antd/dist/reset.css';
import dayjs from 'dayjs';
import { createRoot } from 'react-dom/client';
import { app, COUNTRIES, chosen, options, TAGS } from './kit';

const BRANCHES = Array.from({ length: 300 }, (_, index) => `Branch ${index + 1}`);
const ACTIONS = ['Duplicate', 'Archive', 'Print'].map((label) => ({ key: label, label }));

async function attach(file: File): Promise<false> {
  put('file', `${file.name}: ${await file.text()}`);
  return false;
}

createRoot(app()).render(
  <Form layout="vertical">
    {chosen({
      long: (
        <Form.Item label="Branch" name="branch">
          <Select options={options(BRANCHES)} onChange={(value) => put('branch', value)} />
        </Form.Item>
      ),
      search: (
        <Form.Item label="Country">
          <Select
            showSearch
            placeholder="Select a country"
            options={options(COUNTRIES)}
            onChange={(value) => put('country', value)}
          />
        </Form.Item>
      ),
      multi: (
        <Form.Item label="Tags" name="tags">
          <Select mode="multiple" options={options(TAGS)} onChange={(value) => put('tags', value)} />
        </Form.Item>
      ),
      date: (
        <Form.Item label="Start date" name="start">
          <DatePicker
            defaultPickerValue={dayjs('2027-03-10')}
            onChange={(day) => put('start', day?.format('YYYY-MM-DD'))}
          />
        </Form.Item>
      ),
      menu: (
        <Dropdown menu={{ items: ACTIONS, onClick: ({ key }) => put('action', key) }}>
          <Button>Actions</Button>
        </Dropdown>
      ),
      slider: (
        <Form.Item label="Volume">
          <Slider defaultValue={20} onChange={(value) => put('volume', value)} />
        </Form.Item>
      ),
      upload: (
        <Form.Item label="Report">
          <Upload beforeUpload={attach}>
            <Button>Click to upload</Button>
          </Upload>
        </Form.Item>
      ),
    })}
  </Form>,
);
