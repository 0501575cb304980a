import { describe, expect, test } from 'vitest';
import { withValue } from '../case/paths';
import { doc, turn, turns, words } from '../testing/blocks';
import { caseOf, decisionsOf, engine, messagesSent, planOf, problemFrom, withAnswers } from '../testing/engine';
import { planCase } from './engine';

const FILLER = [
  'The canteen opens at noon.',
  'Parking is in the basement.',
  'The gym is on the fifth floor.',
  'Visitors sign in at the desk.',
  'Plants are watered on Fridays.',
  'The lift is checked yearly.',
];
const RULE = 'Training is refunded up to $300. However, a manager must approve it first.';
const passage = (id, fields) =>
  doc(id, [`Page ${id} is here.`, ...FILLER.slice(0, 3), RULE, ...FILLER.slice(3)].join(' '), fields);
const question = 'How much training is refunded?';

describe('extraction', () => {
  const extracted = (blocks, rag_max) =>
    planOf({ question, blocks, budget: { rag_max }, policies: { overflow: 'extract' } });

  test('does nothing while everything fits', () => {
    expect(extracted([passage('a')], 500).plan.overflow).toMatchObject([
      { step: 'extract', result: 'not_needed', revisions: [] },
    ]);
  });

  test('starts with the least urgent documents, and stops when there is room', () => {
    const planned = extracted(
      ['a', 'b', 'c', 'd'].map((id) => passage(id)),
      230,
    );
    expect(decisionsOf(planned)).toEqual({ a: 'fits', b: 'fits', c: 'extracted', d: 'extracted' });
    const [report] = planned.plan.overflow;
    expect(report).toMatchObject({
      result: 'applied',
      brought_in: ['d'],
      pushed_out: [],
      input_after: planned.plan.input_tokens,
    });
    for (const { before, after, kept, tokens_before, tokens_after } of report.revisions) {
      expect(after).toContain(RULE);
      expect(planned.prompt.text).toContain(after);
      expect(kept.map((range) => before.slice(...range)).join(' ')).toBe(after);
      expect(tokens_after).toBeLessThanOrEqual(tokens_before / 2);
    }
  });

  test('touches a required document only when one would stay out', () => {
    expect(decisionsOf(extracted([passage('a', { required: true }), passage('b')], 100))).toEqual({
      a: 'required',
      b: 'extracted',
    });
    const long = (id) => doc(id, `${FILLER.join(' ')} `.repeat(20) + `${RULE} ${id}`, { required: true });
    const { plan, prompt } = extracted([long('a'), long('b')], 120);
    expect(plan.status).toBe('ready');
    expect(prompt.text.split(RULE)).toHaveLength(3);
  });

  test('fits a long document into the room that is left, without pushing any out', () => {
    const long = doc('long', `${FILLER.join(' ')} `.repeat(50) + RULE);
    const planned = extracted([long, doc('short', 'One line.')], 60);
    expect(decisionsOf(planned)).toEqual({ long: 'extracted', short: 'fits' });
    expect(planned.prompt.text).toContain(RULE);
  });

  test('is undone when it brings nothing in', () => {
    const planned = extracted([passage('a'), doc('unbroken', words(300))], 100);
    expect(decisionsOf(planned)).toEqual({ a: 'fits', unbroken: 'over_cap' });
    expect(planned.plan.overflow[0].result).toBe('no_effect');
  });

  test('a duplicate is still one after its twin was shortened', () => {
    expect(decisionsOf(extracted([passage('a'), { ...passage('a'), id: 'twin' }], 45))).toEqual({
      a: 'extracted',
      twin: 'duplicate',
    });
  });
});

test('the order of the steps decides who gives way', () => {
  const planned = (overflow) =>
    decisionsOf(
      planOf({ question, window: 220, blocks: [passage('a'), passage('b'), ...turns(3)], policies: { overflow } }),
    );
  expect(planned(['extract', 'drop_turns'])).toMatchObject({ a: 'extracted', b: 'extracted', t1: 'fits' });
  expect(planned(['drop_turns', 'extract'])).toMatchObject({ a: 'fits', b: 'fits', t1: 'dropped', t3: 'fits' });
});

test('dropping turns makes room for evidence that they had pushed out, but spares a required one', () => {
  const blocks = [
    turn('old', words(20), { priority: 1 }),
    turn('mid'),
    turn('new', 'x', { required: true }),
    passage('a'),
  ];
  expect(decisionsOf(planOf({ window: 140, blocks })).a).toBe('over_window');
  const planned = planOf({ window: 140, blocks, policies: { overflow: 'drop_turns' } });
  expect(decisionsOf(planned)).toEqual({ a: 'fits', old: 'dropped', mid: 'fits', new: 'required' });
  expect(planned.plan.overflow[0].revisions).toMatchObject([{ ids: ['old'], after: '' }]);
});

describe('compression by a model', () => {
  const fields = {
    question,
    asker: { user: 'u', documents: ['a', 'b'] },
    blocks: [passage('a'), passage('b')],
    budget: { rag_max: 105 },
    policies: { overflow: 'compress' },
  };

  test('waits for its answer, and then plans from the stored one', () => {
    const waiting = planOf(fields);
    expect(waiting.plan).toMatchObject({
      status: 'ready',
      overflow: [{ result: 'awaiting_model' }],
      notices: [{ code: 'helper_pending' }],
    });
    expect(waiting.calls[0].planned.prompt.text).toContain(RULE);
    const done = planCase(
      withAnswers(caseOf(fields), () => 'Up to $300.'),
      engine,
    );
    expect(done.plan.decisions.at(-1)).toMatchObject({
      id: 'b',
      outcome: 'compressed',
      reason: 'rewritten',
      params: { model: 'test' },
    });
    expect(done.prompt.text).toContain('[2] Up to $300.');
    expect(done.calls).toEqual([]);
  });

  test.each([
    [['question'], 'Another?'],
    [['asker', 'user'], 'other'],
    [['asker', 'scopes'], ['more']],
    [['blocks', 1, 'text'], `${passage('b').text} More.`],
  ])('an answer is not used once %j changes', (path, value) => {
    const changed = withValue(
      withAnswers(caseOf(fields), () => 'Up to $300.'),
      path,
      value,
    );
    expect(JSON.stringify(planCase(changed, engine).plan)).not.toContain('Up to $300.');
  });

  test('an answer that is no shorter is refused', () => {
    expect(problemFrom(() => withAnswers(caseOf(fields), () => words(200))).code).toBe('helper_not_shorter');
  });
});

describe('the running summary', () => {
  const owner = { org: 'o', user: 'u', session: 's' };
  const policies = { overflow: 'summarize', summary_recent_turns: 2, summary_refresh_turns: 2 };
  const start = caseOf({ asker: owner, blocks: turns(6, owner), budget: { history_max: 100 }, policies });
  const summarised = withAnswers(start, () => 'Notes one.');
  const plan = (subject) => planCase(subject, engine);
  const withTurns = (subject, ...ids) => ({
    ...subject,
    blocks: [...subject.blocks, ...ids.map((id) => turn(id, words(20), owner))],
  });

  test('stands in for all but the recent turns, and records where it came from', () => {
    expect(summarised.blocks.at(-1)).toMatchObject({
      kind: 'summary',
      ...owner,
      made_from: ['t1', 't2', 't3', 't4'],
      made_at: '2026-01-01T00:00:00Z',
      made_by: 'test, summarizer@1.0',
    });
    const planned = plan(summarised);
    expect(planned.plan.decisions.map(({ outcome }) => outcome)).toEqual([
      'kept',
      'kept',
      'kept',
      ...Array(4).fill('summarized'),
    ]);
    expect(messagesSent(planned).map(({ role }) => role)).toEqual([
      'system',
      'user',
      'assistant',
      'user',
      'assistant',
      'user',
    ]);
    expect(planned.plan.overflow[0].revisions).toMatchObject([{ ids: ['t1', 't2', 't3', 't4'], after: 'Notes one.' }]);
  });

  test('gives way to the recent turns', () => {
    expect(decisionsOf(plan({ ...summarised, budget: { history_max: 46 } }))).toMatchObject({ t6: 'fits', t5: 'fits' });
  });

  test('is not used while its turns fit', () => {
    expect(decisionsOf(plan({ ...summarised, budget: undefined }))).toMatchObject({
      'running-summary': 'summary_not_needed',
      t1: 'fits',
    });
  });

  test('is refreshed at its interval, from itself and the turns since', () => {
    expect(plan(withTurns(summarised, 't7')).calls).toEqual([]);
    const requests = [];
    const refreshed = withAnswers(
      withTurns(summarised, 't7', 't8'),
      (_step, request) => (requests.push(request), 'Notes two.'),
    );
    expect(requests).toHaveLength(1);
    expect(requests[0].max_tokens).toBe(300);
    expect(requests[0].messages[1].content).toContain('Notes one.');
    expect(requests[0].messages[1].content.match(/^user:/gm)).toHaveLength(2);
    expect(refreshed.blocks.filter(({ kind }) => kind === 'summary')).toMatchObject([
      { text: 'Notes two.', made_from: ['t1', 't2', 't3', 't4', 't5', 't6'] },
    ]);
  });

  test.each([
    ['edited', (subject) => withValue(subject, ['blocks', 1, 'messages', 0, 'content'], 'Correction!')],
    ['switched off', (subject) => withValue(subject, ['blocks', 1, 'disabled'], true)],
    ['deleted', (subject) => ({ ...subject, blocks: subject.blocks.toSpliced(1, 1) })],
  ])('is stale once a source is %s, and is made anew', (_how, change) => {
    const planned = plan(change(summarised));
    expect(planned.plan.decisions[0]).toMatchObject({ reason: 'stale', params: { id: 't2' } });
    expect(planned.prompt.text + planned.calls[0].planned.prompt.text).not.toContain('Notes one.');
    expect(withAnswers(change(summarised), () => 'New.').blocks.filter(({ kind }) => kind === 'summary')).toMatchObject(
      [{ text: 'New.' }],
    );
  });

  test('stays good when its turns are archived', () => {
    expect(plan({ ...summarised, blocks: summarised.blocks.slice(4) }).prompt.text).toContain('Notes one.');
  });

  test('takes in what the sliding window leaves behind', () => {
    const sliding = { ...start, budget: undefined, policies: { ...start.policies, history_turns: 1 } };
    expect(withAnswers(sliding, () => 'Notes.').blocks.at(-1).made_from).toHaveLength(5);
  });

  test('falls with a denied source, but not with another user’s turn of the same id', () => {
    expect(JSON.stringify(plan(withValue(summarised, ['blocks', 0, 'user'], 'other')).plan)).not.toContain(
      'Notes one.',
    );
    const shared = { ...summarised, blocks: [...summarised.blocks, turn('t1', 'Theirs', { ...owner, user: 'other' })] };
    expect(plan(shared).plan).toEqual(plan(summarised).plan);
  });
});
