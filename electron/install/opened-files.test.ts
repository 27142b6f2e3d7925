import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromArguments, toArguments } from '../host/process/start-options';
import { flowFilesIn } from './opened-files';

test('takes flow files from among the app’s folder, switches and other files', () => {
  const words = ['/apps/showonce', '--log-net-log=net.json', 'Orders.SHOWFLOW', 'a.flow.json', 'backup.showonce'];
  expect(flowFilesIn(words)).toEqual([resolve('Orders.SHOWFLOW'), resolve('a.flow.json')]);
});

test('an address that is no local path is kept, to be reported', () => {
  expect(flowFilesIn(['file:///a%2Fb.showflow'])).toEqual(['file:///a%2Fb.showflow']);
});

test('any name arrives whole, as a path or as an address, and never as a switch', () => {
  const names = fc.array(fc.constantFrom(...'a -=%#?&$"\'订单é', '--hidden'), { minLength: 1 });
  fc.assert(
    fc.property(names, (parts) => {
      const file = resolve(`${parts.join('')}.showflow`);
      expect(flowFilesIn([pathToFileURL(file).href])).toEqual([file]);
      const started = fromArguments(['showonce', ...toArguments({ mode: 'desktop', files: [file] })]);
      expect(started).toMatchObject({ files: [file], hidden: false });
    }),
    { seed: 7 },
  );
});
