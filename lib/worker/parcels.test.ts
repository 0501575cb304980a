import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCase } from '../case/case';
import { withValue } from '../case/paths';
import { FactFinder } from '../diagnosis/facts';
import { awkwardCase, seeded } from '../testing/arbitraries';
import { caseOf, engine } from '../testing/engine';
import { CaseReceiver, CaseSender } from './case-parcel';
import { inspect } from './inspection';
import { fromParcel, toParcel } from './inspection-parcel';

const documents = caseOf({ blocks: ['a', 'b', 'c'].map((id) => ({ id, kind: 'document', text: id })) });
const imported = { format: 1, request: '{"model":"Qwen/Qwen3-8B","messages":[{"role":"user","content":"Hi"}]}' };

test('an inspection arrives as it was made', () => {
  const inspected = (subject) => inspect(subject, engine, new FactFinder());
  const arrives = (subject) =>
    expect(fromParcel(structuredClone(toParcel(inspected(subject))))).toEqual(inspected(subject));
  arrives(imported);
  fc.assert(
    fc.property(awkwardCase, (fields) => void arrives(parseCase(fields))),
    seeded(300),
  );
});

test('a case arrives whole through any edits, though only its changed blocks are sent', () => {
  const [sender, receiver] = [new CaseSender(), new CaseReceiver()];
  const edited = withValue(documents, ['blocks', 1, 'text'], 'new');
  const versions = [
    documents,
    edited,
    { ...edited, question: 'Another?' },
    { ...edited, blocks: edited.blocks.slice(0, 2) },
    { ...edited, blocks: edited.blocks.toReversed() },
    imported,
    documents,
  ];
  const parcels = versions.map((subject) => structuredClone(sender.parcel(subject)));
  expect(parcels.map((parcel) => receiver.open(parcel))).toEqual(versions);
  expect(parcels.map(({ changed }) => changed.size)).toEqual([3, 1, 0, 0, 2, 0, 3]);
});

test('a receiver that missed a parcel asks for the whole case', () => {
  const [sender, receiver] = [new CaseSender(), new CaseReceiver()];
  sender.parcel(documents);
  expect(receiver.open(sender.parcel(documents))).toBeUndefined();
  expect(receiver.open(sender.parcel(documents))).toBeUndefined();
  expect(receiver.open(sender.wholeParcel(documents))).toEqual(documents);
  expect(receiver.open(sender.parcel(documents))).toEqual(documents);
});
