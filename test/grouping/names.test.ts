import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isNamedByPerson } from '../../core/grouping/names.ts';
import { original, scanned } from '../removal/fixture.ts';

const TYPED = ['Grandma at 80', 'IMG_0042 harbour', 'Paris2019', 'BeachDay', 'Ölberg', 'Свадьба', '結婚式', 'cat (2)'];
const MADE = [
  ...['IMG_0042', 'DSC01234', '_MG_1234', 'P1000244', 'PXL_20230101_120000123.PORTRAIT', '20190704_181500_HDR'],
  ...['IMG-20200101-WA0001', 'WhatsApp Image 2021-03-04 at 10.11.12', 'Screenshot 2020-01-02 at 9.41.00 AM'],
  ...['Copy of IMG_1', 'Kopie von IMG_1', 'IMG_1-edited', 'FullSizeRender', 'received_1234', 'IMG_1.jpg'],
  ...['3F2504E0-4F89-11D3-9A0C-ABCDEFABCDEF', '5012345678_1a2bcdefab_o', 'EaBcDeFXsAA1xq7', 'unnamed (3)'],
  ...["IMG_1 (Ann's conflicted copy 2020-01-01)", 'IMG_1.sync-conflict-20200101-ABCDEFG', '微信图片_20200101'],
];

test('a name that a person typed is told from one that a program made', () => {
  expect([...TYPED, ...MADE].filter((name) => isNamedByPerson(`/Holiday/${name}.jpg`))).toEqual(TYPED);
});

test('a copy mark changes nothing about who named a file', async () => {
  const mark = fc.constantFrom(' (1)', ' 2', '~2', ' - Copy', ' copy');
  const isSame = (name: string, end: string) => isNamedByPerson(`${name}${end}.jpg`) === isNamedByPerson(`${name}.jpg`);
  await fc.assert(fc.property(fc.constantFrom(...TYPED, ...MADE), mark, isSame), { seed: 1 });
});

test('among equal files, the one that a person named is the keeper', async () => {
  const { marked } = await scanned({ 'IMG_1.jpg': original, 'albums/summer/Lake day (1).jpg': original });
  expect(marked()).toEqual(['IMG_1.jpg']);
});
