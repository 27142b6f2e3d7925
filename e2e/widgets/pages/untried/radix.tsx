import { Flex, RadioGroup, Select, Text, Theme } from '@radix-ui/themes';
import '@radix-ui/themes/styles.css';
import { createRoot } from 'react-dom/client';
import { app, COUNTRIES, chosen, options } from '../kit';

createRoot(app()).render(
  <Theme>
    {chosen({
      select: (
        <Flex gap="3" align="center">
          <Text as="label" htmlFor="field">
            Country
          </Text>
          <Select.Root onValueChange={(value) => put('picked', value)}>
            <Select.Trigger id="field" placeholder="Pick one" />
            <Select.Content>
              {options(COUNTRIES).map(({ value, label }) => (
                <Select.Item key={value} value={value}>
                  {label}
                </Select.Item>
              ))}
            </Select.Content>
          </Select.Root>
        </Flex>
      ),
      radio: (
        <>
          <Text id="title">Delivery</Text>
          <RadioGroup.Root
            aria-labelledby="title"
            defaultValue="standard"
            onValueChange={(value) => put('picked', value)}
          >
            {options(['Standard', 'Express', 'Overnight']).map(({ value, label }) => (
              <RadioGroup.Item key={value} value={value}>
                {label}
              </RadioGroup.Item>
            ))}
          </RadioGroup.Root>
        </>
      ),
    })}
  </Theme>,
);
