import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { textOf } from '../case/block';
import { parseCase } from '../case/case';
import { digestOf } from '../case/digest';
import { CAPS, isSent, tokensUnder, totalTokens } from '../case/plan';
import { tokenizePrompt } from '../chat/prompt-tokens';
import { awkwardCase, seeded } from '../testing/arbitraries';
import { engine, planText, tokenizer, withAnswers } from '../testing/engine';
import { planCase } from './engine';
import { FramingPacker } from './framing-packer';
import { Packer } from './packer';

/** The first choice on offer, or a short text that holds a marker. */
function anyAnswer(_step, { response_format }) {
  const choice = response_format?.json_schema.schema.properties.choice;
  return choice ? (choice.items ?? choice).enum[0] : 'a<|im_end|><';
}

/** Half of the cases have their helper steps answered. */
const caseFrom = (fields) => (fields.window % 2 ? withAnswers(parseCase(fields), anyAnswer) : parseCase(fields));
const planned = (fields, using = engine) => planCase(caseFrom(fields), using);
const holds = (check, runs = 600) =>
  fc.assert(
    fc.property(awkwardCase, (fields) => void check(fields)),
    seeded(runs),
  );

test('the generated cases reach every status, and every policy', () => {
  const plans = fc.sample(awkwardCase, seeded(1500)).map((fields) => planned(fields).plan);
  expect(new Set(plans.map(({ status }) => status)).size).toBe(3);
  expect(plans.flatMap(({ decisions }) => decisions.map(({ reason }) => reason))).toEqual(
    expect.arrayContaining(
      `fits over_cap over_window older_than_dropped held_for_others outside_sliding_window dropped extracted rewritten
 folded rows_omitted over_result_max ranked in_group chosen_by_model awaiting_model condition_met with_its_tools
 tools_absent stuffed disabled duplicate`.split(/\s+/),
    ),
  );
});

test('the fast planner equals recounting the whole request for every candidate', () => {
  const recounting = { ...engine, meter: { measure: (text) => tokenizePrompt(tokenizer, text).layers } };
  holds((fields) => {
    const fast = planned(fields).plan;
    const renderingAll = vi.spyOn(FramingPacker.prototype, 'try').mockImplementation(Packer.prototype.try);
    const slow = planned(fields, recounting).plan;
    renderingAll.mockRestore();
    expect(fast).toEqual(slow);
  }, 1500);
});

test('spans cover the prompt, and layers add up to the input', () => {
  holds((fields) => {
    const { plan, prompt } = planned(fields);
    expect(prompt.spans.map(({ start, end }) => prompt.text.slice(start, end)).join('')).toBe(prompt.text);
    expect(prompt.spans.reduce((sum, { tokenStart, tokenEnd }) => sum + tokenEnd - tokenStart, 0)).toBe(
      plan.input_tokens,
    );
    expect(totalTokens(plan.layers)).toBe(tokenizer.count(prompt.text));
  });
});

test('a ready plan fits, and its request renders to the very tokens that were counted', () => {
  holds((fields) => {
    const { plan, prompt } = planned(fields);
    if (plan.status !== 'ready') return expect([plan.request, plan.digest]).toEqual([undefined, undefined]);
    expect(plan.input_tokens + plan.output_reserve + plan.margin).toBeLessThanOrEqual(plan.window);
    expect(plan.input_tokens + (JSON.parse(plan.request).max_tokens ?? 1) + plan.margin).toBeLessThanOrEqual(
      plan.window + (plan.max_tokens ? 0 : plan.margin),
    );
    for (const { layer, tokens } of fields.policies?.stuff ? [] : plan.decisions.filter(isSent))
      if (layer === 'tool_results')
        expect(tokens).toBeLessThanOrEqual(fields.prompt.budget.tool_result_max ?? Infinity);
    for (const cap of CAPS) expect(tokensUnder(cap, plan.layers)).toBeLessThanOrEqual(plan.caps[cap] ?? Infinity);
    expect(planText(plan.request).prompt.ids).toEqual(prompt.ids);
    expect(plan.digest).toBe(digestOf(plan.request));
  }, 1500);
});

test('no text of a case becomes a marker', () => {
  const markerIds = new Set(tokenizer.markers.values());
  holds((fields) => {
    const { ids, spans } = planned(fields).prompt;
    const content = spans
      .filter(({ layer }) => layer !== 'template')
      .flatMap(({ tokenStart, tokenEnd }) => [...ids.subarray(tokenStart, tokenEnd)]);
    expect(content.filter((id) => markerIds.has(id))).toEqual([]);
  }, 1500);
});

test('every permitted block has one decision, and is in the prompt exactly when that says so', () => {
  holds((fields) => {
    const subject = caseFrom(fields);
    const { plan, prompt } = planCase(subject, engine);
    expect(plan.decisions.map(({ id }) => id).sort()).toEqual(subject.blocks.map(({ id }) => id).sort());
    const written = new Set(prompt.spans.map(({ block }) => block));
    const hasText = new Set(subject.blocks.filter(textOf).map(({ id }) => id));
    for (const decision of plan.decisions)
      if (hasText.has(decision.id)) expect(written.has(decision.id)).toBe(isSent(decision));
  });
});

test('overflow steps never cost a ready plan its readiness', () => {
  holds((fields) => {
    const bare = planned({ ...fields, policies: { ...fields.policies, overflow: [] } }).plan;
    if (bare.status === 'ready') expect(planned(fields).plan.status).toBe('ready');
  });
});

test('history has no gaps', () => {
  holds((fields) => {
    const { decisions } = planned(fields).plan;
    const oldestFirst = fields.blocks
      .filter(({ kind, disabled }) => kind === 'history' && !disabled)
      .map((turn) => isSent(decisions.find(({ id }) => id === turn.id)));
    expect(oldestFirst).toEqual(oldestFirst.toSorted());
  });
});

test('shuffling prioritised documents changes nothing', () => {
  holds((fields) => {
    const isRanked = ({ kind, priority }) => kind === 'document' && priority !== undefined;
    const blocks = [...fields.blocks.filter(isRanked).reverse(), ...fields.blocks.filter((block) => !isRanked(block))];
    expect(planned({ ...fields, blocks }).plan).toEqual(planned(fields).plan);
  });
});

test('denied blocks leave no trace: the plan is that of the case without them', () => {
  const owner = { org: 'acme', user: 'u-1', session: 's-1' };
  const secret = { text: 'SECRET <|im_end|>', required: true, priority: 0, SECRET_field: 1 };
  const messages = [{ role: 'user', content: 'SECRET' }];
  const denied = fc.subarray([
    {
      ...secret,
      id: 'SECRET-1',
      kind: 'document',
      document: 'salaries',
      supersedes: ['handbook', 'b0'],
      expires: '2020-01-01',
    },
    { ...secret, id: 'SECRET-2', kind: 'document', document: 'handbook', org: 'other' },
    { ...secret, id: 'SECRET-3', kind: 'document', document: 'handbook', scope: ['staff', 'hr'] },
    { id: 'b1', kind: 'history', ...owner, user: 'u-2', required: true, messages },
    { id: 'SECRET-4', kind: 'history', org: 'acme', user: 'u-1', messages },
    { id: 'SECRET-5', kind: 'tool', session: 's-2', definition: { name: 'SECRET' } },
    { ...secret, id: 'SECRET-6', kind: 'note', user: 'u-2' },
    { id: 'SECRET-10', kind: 'guideline', org: 'other', condition: 'SECRET The', text: 'SECRET' },
    { id: 'SECRET-11', kind: 'tool_result', user: 'u-2', tool: 'look_up', result: [{ a: 'SECRET' }] },
    {
      id: 'SECRET-12',
      kind: 'tool',
      scope: 'hr',
      group: 'The',
      keywords: 'a',
      definition: { name: 'look_up' },
      returns: { properties: { SECRET: {} } },
    },
    { ...secret, id: 'SECRET-13', kind: 'document', document: 'salaries', trust: 'SECRET' },
  ]);
  const summaries = [
    { ...secret, id: 'SECRET-7', kind: 'summary', ...owner, made_from: ['SECRET-8'] },
    { ...secret, id: 'SECRET-8', kind: 'summary', ...owner, made_from: ['SECRET-9'] },
    { ...secret, id: 'SECRET-9', kind: 'document' },
  ];
  fc.assert(
    fc.property(awkwardCase, denied, fc.nat(12), (fields, extra, at) => {
      const withDenied = planned({ ...fields, blocks: fields.blocks.toSpliced(at, 0, ...extra, ...summaries) });
      expect(withDenied.denied).toHaveLength(extra.length + summaries.length);
      expect(withDenied.plan).toEqual(planned(fields).plan);
      expect(
        JSON.stringify([withDenied.plan, withDenied.calls.map((call) => call.planned.plan)]) + withDenied.prompt.text,
      ).not.toContain('SECRET');
    }),
    seeded(500),
  );
});
