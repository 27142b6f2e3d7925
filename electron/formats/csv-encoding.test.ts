import { expect, test } from 'vitest';
import { decodeCsv } from './csv-encoding';

const fileOf = (hex: string): Buffer =>
  Buffer.concat([
    Buffer.from('Customer,Order number,Amount,Due date\n'),
    Buffer.from(hex, 'hex'),
    Buffer.from(',1,2,3'),
  ]);

test.each([
  ['Jürgen Weiß', 'windows-1252', '4afc7267656e20576569df'],
  ['Cœur d’Hélène à Noël', 'windows-1252', '439c757220649248e96ce86e6520e0204e6feb6c'],
  ['¿Señor Muñoz?', 'windows-1252', 'bf5365f16f72204d75f16f7a3f'],
  ['João Gonçalves Simões', 'windows-1252', '4a6fe36f20476f6ee7616c7665732053696df56573'],
  ['Søren Åkesson', 'windows-1252', '53f872656e20c56b6573736f6e'],
  ['Niccolò Forlì', 'windows-1252', '4e6963636f6cf220466f726cec'],
  ['£12 for 5 m³ at 20 °C', 'windows-1252', 'a3313220666f722035206db320617420323020b043'],
  ['Acme® – “Größe” ½', 'windows-1252', '41636d65ae209620934772f6df659420bd'],
  ['张三', 'gbk', 'd5c5c8fd'],
  ['王伟', 'gbk', 'cdf5ceb0'],
  ['北京市海淀区（总部）', 'gbk', 'b1b1bea9cad0baa3b5edc7f8a3a8d7dcb2bfa3a9'],
])('%s is recognised as %s', (words, encoding, hex) => {
  const { text, question } = decodeCsv(fileOf(hex));
  expect(question?.answer).toBe(encoding);
  expect(text).toContain(words);
});

test.each([
  ['Łukasz Wałęsa', 'windows-1250', 'a3756b61737a205761b3ea7361'],
  ['Paweł', 'windows-1250', '50617765b3'],
  ['Kamiński', 'windows-1250', '4b616d69f1736b69'],
  ['Wiśniewski', 'windows-1250', '57699c6e696577736b69'],
  ['Jiří Dvořák', 'windows-1250', '4a69f8ed2044766ff8e16b'],
  ['Zdeněk', 'windows-1250', '5a64656eec6b'],
  ['Petőfi', 'windows-1250', '506574f56669'],
  ['Ayşe Yılmaz', 'windows-1254', '4179fe652059fd6c6d617a'],
  ['山田たろう', 'shift_jis', '8e52936382bd82eb82a4'],
  ['田中', 'shift_jis', '93639286'],
  ['김민수', 'euc-kr', 'b1e8b9cebcf6'],
  ['陳大文', 'big5', 'b3afa46aa4e5'],
  ['Иван', 'windows-1251', 'c8e2e0ed'],
  ['ОЛЕГ', 'windows-1251', 'cecbc5c3'],
  ['José', 'macintosh', '4a6f738e'],
])('%s in %s is asked about', (words, encoding, hex) => {
  const { question } = decodeCsv(fileOf(hex));
  expect(question?.answer).toBeUndefined();
  expect(question?.answers).toContainEqual({ value: encoding, words: expect.stringContaining(words) });
});
