import { Button, TextField } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Field } from '../parts/Field';
import { letGoOn, useDescribe } from './store';

/** For an answer to the model's question, or a correction. */
export function Remark(): ReactNode {
  const remark = useDescribe((state) => state.remark);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        void letGoOn();
      }}
    >
      <Field label="Tell the model more" hint="It goes on from the page as it is now. Leave passwords out.">
        {(control) => (
          <div className="row">
            <TextField.Root
              {...control}
              className="grow"
              value={remark}
              onChange={(event) => useDescribe.setState({ remark: event.target.value })}
            />
            <Button type="submit" variant="soft" disabled={!remark.trim()}>
              Send and go on
            </Button>
          </div>
        )}
      </Field>
    </form>
  );
}
