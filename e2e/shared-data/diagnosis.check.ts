import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { planCase } from '../../lib/assembly/engine';
import { withStandIn } from '../../lib/case/edits';
import { casesIn } from '../../lib/importers/entries';
import { replanned } from '../../lib/importers/replan';
import { sharedFile } from '../../lib/testing/conformance';
import { engine, tokenizer } from '../../lib/testing/engine';
import { cli } from '../../lib/testing/processes';

const failures = JSON.parse(readFileSync(sharedFile('data/failures/expected.json'), 'utf8'));
const samples = ['data/traces', 'data/failures'].flatMap((folder) =>
  readdirSync(sharedFile(folder)).flatMap((file) => (file === 'expected.json' ? [] : `${folder}/${file}`)),
);

async function casesOf(text) {
  const cases = [];
  for await (const found of casesIn([Buffer.from(text)], tokenizer))
    cases.push(found.use((subject) => withStandIn(subject, 'Qwen/Qwen3-8B')));
  return cases;
}

test.each(Object.entries(failures))('`diagnose` on %s', async (file, { window, codes }) => {
  const { json } = await cli(['diagnose', sharedFile('data/failures', file), '--window', String(window), '--json']);
  const found = json().findings.flatMap(({ code, severity }) => (severity === 'note' ? [] : code));
  expect(found).toEqual(codes.length > 0 ? expect.arrayContaining(codes) : []);
});

test.each(['bfcl', 'functionchat'])('the public requests of %s get nothing above a note', async (name) => {
  const { code, lines } = await cli(['diagnose', sharedFile('data/conformance', `${name}.requests.jsonl`), '--json']);
  expect([code, lines().length]).toEqual([0, 200]);
  expect(lines().flatMap(({ findings }) => findings.filter(({ severity }) => severity !== 'note'))).toEqual([]);
});

test.each(samples)('%s reads alike with a BOM, CRLF and blank lines, and can be re-planned', async (file) => {
  const text = readFileSync(sharedFile(file), 'utf8');
  const summary = (cases) => cases.map((subject) => [planCase(subject, engine).prompt.text, subject.logged?.reply]);
  const cases = await casesOf(text);
  expect(summary(await casesOf(`\ufeff\r\n${text.replaceAll('\n', '\r\n\r\n')}`))).toEqual(summary(cases));
  for (const subject of cases)
    expect(planCase(replanned(subject, planCase(subject, engine)), engine).plan.status).toBe('ready');
});
