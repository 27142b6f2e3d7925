import { MantineProvider, Select, Slider, Text } from '@mantine/core';
import '@mantine/core/styles.css';
import { createRoot } from 'react-dom/client';
import { app, COUNTRIES, chosen, options } from '../kit';

createRoot(app()).render(
  <MantineProvider>
    {chosen({
      select: (
        <Select
          label="Country"
          placeholder="Pick one"
          data={options(COUNTRIES)}
          onChange={(value) => put('country', value)}
        />
      ),
      slider: (
        <>
          <Text>Progress</Text>
          <Slider defaultValue={20} step={5} onChange={(value) => put('progress', value)} />
        </>
      ),
    })}
  </MantineProvider>,
);
