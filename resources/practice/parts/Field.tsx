import type { ComponentProps, ReactElement, ReactNode } from 'react';

export function Field({ label, name, children }: { label: string; name: string; children: ReactNode }): ReactElement {
  return (
    <div className="field">
      <label htmlFor={name}>{label}</label>
      {children}
    </div>
  );
}

type InputProps = ComponentProps<'input'> & { label: string; name: string };

export function TextField({ label, ...input }: InputProps): ReactElement {
  return (
    <Field label={label} name={input.name}>
      <input id={input.name} type="text" autoComplete="off" {...input} />
    </Field>
  );
}

export function Checkbox({ label, ...input }: InputProps): ReactElement {
  return (
    <div className="checkbox">
      <input id={input.name} type="checkbox" {...input} />
      <label htmlFor={input.name}>{label}</label>
    </div>
  );
}
