import { type Account, priced } from './customers';
import { each, type Shape } from './shape';

/** A later record has a new label first, and leaves out the labels that it has no value for. */
function panel(wrap: (pairs: string) => string, pair: (label: string, value: string) => string): Shape {
  return {
    isPanel: true,
    draw: ([row], { isLater }) => {
      const { name, status, city, code, price } = row as Account;
      const facts = { Berth: isLater ? 'East' : '', Name: name, Status: status, City: city, Code: code, Price: price };
      const pairs = Object.entries(facts).filter(([, value]) => value);
      return `<section><h2>${name}</h2>${wrap(each(pairs, ([label, value]) => pair(label, value)))}<button>Edit</button></section>`;
    },
    gives: (row) => ({ name: row.name, status: row.status, city: row.city, code: row.code, ...priced(row) }),
  };
}

export const PANELS: Record<string, Shape> = {
  'a definition list': panel(
    (pairs) => `<dl>${pairs}</dl>`,
    (label, value) => `<dt>${label}<dd>${value}`,
  ),
  'a table of labels': panel(
    (pairs) => `<table>${pairs}</table>`,
    (label, value) => `<tr><th>${label}<td>${value}`,
  ),
  'a table of plain cells': panel(
    (pairs) => `<table>${pairs}</table>`,
    (label, value) => `<tr><td>${label}:<td>${value}`,
  ),
  'labels above their values': panel(
    (pairs) => `<div class=grid style="display:grid;grid-template-columns:1fr 1fr 1fr">${pairs}</div>`,
    (label, value) => `<div><div class="text-xs uppercase">${label}</div><div class=mt-1>${value}</div></div>`,
  ),
  'lines of text': panel(
    (pairs) => `<p>${pairs}</p>`,
    (label, value) => `<b>${label}:</b> ${value}<br>`,
  ),
  'a form that cannot be changed': {
    at: 'City',
    ...panel(
      (pairs) => `<fieldset>${pairs}</fieldset>`,
      (label, value) => `<div><label for=${label}>${label}</label> <input id=${label} readonly value="${value}"></div>`,
    ),
  },
};
