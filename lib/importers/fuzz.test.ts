// Whatever a reader is given, it answers with a result or an input error.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planCase } from '../assembly/engine';
import { readMoment } from '../case/dates';
import { readData } from '../case/document';
import { withStandIn } from '../case/edits';
import { InputError } from '../case/input-error';
import { DEFAULT_MODEL } from '../case/models';
import { patternOf } from '../comparison/judge';
import { fragmentOf, jsonOfFragment } from '../sharing/link';
import { Masker } from '../sharing/mask';
import { seeded } from '../testing/arbitraries';
import { engine } from '../testing/engine';
import { READERS, SAMPLES } from '../testing/readers';

const SIGNS = [
  ...'{}[]",:\\\'\n\r\t -#|&*!?%<>=.0\0\ufeff한',
  ...[
    'null',
    '1e999',
    '-1',
    '&a ',
    '*a',
    '<<: ',
    '!!set ',
    '!!binary ',
    '---\n',
    '```',
    '\\u',
    '\\ud800',
    '\\U00110000',
  ],
  ...['{{', '}}', '{%', '%}', '__proto__', 'constructor', '<|im_start|>', '<|im_end|>', "$'", '<<EOF'],
];
const ODD_VALUES = [
  null,
  '',
  ' ',
  'x',
  0,
  -1,
  0.5,
  1e30,
  true,
  [],
  {},
  [null],
  [[]],
  [{}],
  '{}',
  '[null]',
  'constructor',
];
const ODD_OBJECTS = [{ toString: 1 }, JSON.parse('{"__proto__": 1}')];

const position = fc.noBias(fc.nat(1_000_000));
const splices = fc.array(fc.tuple(position, fc.constantFrom(0, 0, 1, 3, 20, Infinity), fc.constantFrom('', ...SIGNS)), {
  minLength: 1,
  maxLength: 4,
});
const swaps = fc.array(fc.tuple(position, fc.constantFrom(undefined, ...ODD_VALUES, ...ODD_OBJECTS)), {
  minLength: 1,
  maxLength: 3,
});

const spliced = (sample, edits) =>
  edits.reduce((text, [where, length, sign]) => {
    const at = where % (text.length + 1);
    return text.slice(0, at) + sign + text.slice(at + length);
  }, sample);

const slotsOf = (value) =>
  typeof value === 'object' && value !== null
    ? Object.keys(value).flatMap((key) => [[value, key], ...slotsOf(value[key])])
    : [];

/** Still well formed, with values of other types in some places. */
function swapped(sample, edits) {
  const value = readData(sample);
  const slots = slotsOf(value);
  for (const [where, odd] of edits) {
    const [holder, key] = slots[where % slots.length];
    holder[key] = odd;
  }
  return JSON.stringify(value);
}

function hasValues(sample) {
  try {
    return slotsOf(readData(sample)).length > 0;
  } catch {
    return false;
  }
}

async function faultOf(work) {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof InputError)) return error.stack;
  }
}

async function use(reader, text) {
  const result = await READERS[reader](Buffer.from(text));
  if (reader === 'calls')
    for (const subject of result) planCase(withStandIn(subject, DEFAULT_MODEL, engine.models.idOf), engine);
}

const survives = (inputs, work, runs) =>
  fc.assert(
    fc.asyncProperty(inputs, async (input) => void expect(await faultOf(() => work(input))).toBeUndefined()),
    seeded(runs),
  );

test.each(SAMPLES)('%s, with its text damaged', (_, reader, sample) =>
  survives(splices, (edits) => use(reader, spliced(sample, edits)), 40),
);

test.each(SAMPLES.filter(([, , sample]) => hasValues(sample)))('%s, with values of other types', (_, reader, sample) =>
  survives(swaps, (edits) => use(reader, swapped(sample, edits)), 40),
);

const signs = fc.array(fc.constantFrom(...SIGNS), { maxLength: 20 }).map((parts) => parts.join(''));

test.each(Object.keys(READERS))('the reader of %s, on bare signs', (reader) =>
  survives(signs, (text) => use(reader, text), 100),
);

test('a damaged link', async () => {
  const fragment = await fragmentOf(SAMPLES[0][2]);
  await survives(splices, (edits) => jsonOfFragment(spliced(fragment, edits)), 100);
});

test('a damaged pattern, date or word to mask', () =>
  survives(
    splices,
    (edits) => {
      readMoment(spliced('2026년 4월 1일 09:00+09:00', edits));
      const masker = new Masker([spliced('Kim', edits)]);
      JSON.parse(masker.json(JSON.stringify({ text: spliced('Kim, token: abc123def, a@b.co', edits) })));
      patternOf(spliced('/^(?<n>\\d{1,3})[일a-z]+$/i', edits)).test('15일');
    },
    200,
  ));
