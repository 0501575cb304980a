import { describe, expect, test } from 'vitest';
import { parseCase } from '../case/case';
import { tool, turn } from '../testing/blocks';
import {
  caseOf,
  decisionsOf,
  engine,
  messagesSent,
  planOf,
  planText,
  problemFrom,
  withAnswers,
} from '../testing/engine';
import { planCase } from './engine';

const TOOLS = [
  tool('listClusters', 'Lists Redis clusters.', { group: 'redis', keywords: ['레디스'] }),
  tool('flush_cluster', 'Empties a cache.', { group: 'redis' }),
  tool('list_buckets', 'Lists storage buckets.', { group: 'object-storage' }),
  tool('get_weather', '도시의 날씨를 조회한다.', { group: 'go' }),
  tool('search', 'Searches the guides.'),
];
const NOTES = { id: 'notes', kind: 'guideline', group: 'Redis', text: 'Flushing cannot be undone.' };
const offered = ({ plan }) => (JSON.parse(plan.request).tools ?? []).map((each) => each.function.name);
const select = (question, policies, fields) => planOf({ question, blocks: [NOTES, ...TOOLS], policies, ...fields });

describe('tools', () => {
  test.each([
    ['Is Redis up?', ['listClusters', 'flush_cluster', 'search']],
    ['레디스는 괜찮나요?', ['listClusters', 'flush_cluster', 'search']],
    ['Redis가 느려요', ['listClusters', 'flush_cluster', 'search']],
    ['How good is object storage?', ['list_buckets', 'search']],
    ['Show my buckets', ['list_buckets', 'search']],
    ['Hello', ['search']],
  ])('by group: %s', (question, names) => {
    expect(offered(select(question, { tool_selection: 'group' })).sort()).toEqual(names.toSorted());
  });

  test('by rank, so that a cap drops the least relevant', () => {
    const policies = { tool_selection: 'lexical', tool_limit: 2 };
    expect(offered(select('list the buckets', policies))).toEqual(['list_buckets', 'listClusters']);
    expect(offered(select('list the buckets', policies, { budget: { tools_max: 40 } }))).toEqual(['list_buckets']);
    expect(offered(select('서울 날씨가 어때?', policies))).toEqual(['get_weather']);
    expect(offered(select('부산은?', policies, { blocks: [...TOOLS, turn('t', '서울 날씨 알려줘')] }))).toEqual([
      'get_weather',
    ]);
    expect(select('안녕', policies).plan.notices).toMatchObject([{ code: 'no_tool_matches' }]);
  });

  test('one that is required, or has been called, is always offered', () => {
    const steps = [
      { role: 'assistant', tool_calls: [{ function: { name: 'flush_cluster' } }] },
      { role: 'tool', content: 'ok' },
    ];
    const blocks = [...TOOLS.slice(0, 4), { ...TOOLS[4], required: true }];
    expect(offered(select('Hello', { tool_selection: 'lexical', tool_limit: 1 }, { steps, blocks }))).toEqual([
      'search',
      'flush_cluster',
    ]);
  });

  test('a product’s notes come only with its tools', () => {
    expect(decisionsOf(select('Is Redis up?', { tool_selection: 'group' })).notes).toBe('with_its_tools');
    expect(decisionsOf(select('Show my buckets', { tool_selection: 'group' })).notes).toBe('tools_absent');
    expect(decisionsOf(select('Is Redis up?', {}, { budget: { tools_max: 0 } })).notes).toBe('tools_absent');
  });

  describe('by a model', () => {
    const subject = caseOf({ blocks: TOOLS, policies: { tool_selection: 'model' } });

    test('until it has chosen, nothing stands in for it', () => {
      expect(planCase(subject, engine).plan).toMatchObject({
        status: 'insufficient_evidence',
        request: undefined,
        notices: [{ code: 'selection_pending' }],
      });
    });

    test.each([
      '{"choice": ["search", "list_buckets"]}',
      '```json\n["search", "LIST_BUCKETS"]\n```',
      '- search\n- list_buckets',
    ])('%j', (answer) => {
      expect(
        offered(
          planCase(
            withAnswers(subject, () => answer),
            engine,
          ),
        ),
      ).toEqual(['search', 'list_buckets']);
    });

    test.each(['{"choice": ["invented"]}', 'I would search.', '{}'])('%j is a failure', (answer) => {
      expect(problemFrom(() => withAnswers(subject, () => answer)).code).toBe('helper_bad_answer');
    });
  });
});

describe('guidelines', () => {
  const blocks = [
    {
      id: 'delete',
      kind: 'guideline',
      condition: '사용자가 서버를 삭제하는 방법을 물어보면',
      content: 'Mention the database backup.',
    },
    {
      id: 'query',
      kind: 'guideline',
      condition: '사용자가 DB에 어떻게 쿼리하는지 물어보면',
      text: 'Suggest the console.',
    },
    { id: 'refund', kind: 'guideline', condition: 'The user asks for a refund', text: 'Ask for the order number.' },
  ];
  const chosen = (question) =>
    planOf({ question, blocks })
      .plan.decisions.filter(({ outcome }) => outcome === 'kept')
      .map(({ id }) => id);

  test.each([
    ['VM 삭제하는 법 알려줘', ['delete']],
    ['DB 쿼리는 어디서 하나요?', ['query']],
    ['Can I be refunded?', ['refund']],
    ['How do I make a database backup for a user?', []],
    ['사용자 추가하는 방법을 알려줘', []],
  ])('are chosen from their conditions alone: %s', (question, ids) => expect(chosen(question)).toEqual(ids));

  test('go in as a tool call and its result, or in the system message with a warning', () => {
    expect(messagesSent(planOf({ question: 'A refund?', blocks })).slice(2)).toEqual([
      {
        role: 'assistant',
        content: '',
        tool_calls: [
          { id: 'call_guidelines', type: 'function', function: { name: 'get_guidelines', arguments: '{}' } },
        ],
      },
      { role: 'tool', content: 'Ask for the order number.', tool_call_id: 'call_guidelines' },
    ]);
    const inSystem = planOf({ question: 'A refund?', blocks, policies: { guidelines_in: 'system' } });
    expect(messagesSent(inSystem).map(({ content }) => content)).toEqual([
      'You help.\n\nAsk for the order number.',
      'A refund?',
    ]);
    expect(inSystem.plan.notices).toMatchObject([{ code: 'guidelines_in_system', severity: 'warning' }]);
  });

  test('a model sees only the conditions', () => {
    const subject = withAnswers(caseOf({ blocks, policies: { guideline_selection: 'model' } }), (_step, request) => {
      expect(JSON.stringify(request)).toContain('asks for a refund');
      expect(JSON.stringify(request)).not.toContain('order number');
      return '{"choice": ["query"]}';
    });
    expect(decisionsOf(planCase(subject, engine))).toEqual({
      delete: 'not_chosen',
      query: 'chosen_by_model',
      refund: 'not_chosen',
    });
  });
});

describe('tool results', () => {
  const rows = Array.from({ length: 30 }, (_, n) => ({ n }));

  test('say whose they are and of when, follow the question, and take their schema from the tool', () => {
    const returns = { required: ['n'], properties: { n: { type: 'integer', description: 'Open tickets' } } };
    const result = {
      id: 'r',
      kind: 'tool_result',
      tool: 'count',
      arguments: { q: 1 },
      user: 'u',
      fetched_at: '2026-07-08 14:30',
      result: { n: 2 },
    };
    const fields = {
      asker: { user: 'u' },
      blocks: [tool('count', '', { returns }), result],
      policies: { result_encoding: 'schema_yaml' },
    };
    const [, , call, reply] = messagesSent(planOf(fields));
    expect(call.tool_calls[0]).toMatchObject({
      id: reply.tool_call_id,
      function: { name: 'count', arguments: '{"q": 1}' },
    });
    expect(reply.content).toBe(
      'user=u fetched_at=2026-07-08T14:30:00\n# Schema\nn!: integer // Open tickets\n# Data\n"n": 2',
    );
    expect(planOf({ ...fields, asker: { user: 'other' } }).plan.tool_results).toEqual([]);
  });

  test('are cut to the cap, among an agent’s steps too', () => {
    const steps = [
      { role: 'assistant', tool_calls: [{ function: { name: 'f' } }] },
      { role: 'tool', content: JSON.stringify(rows) },
    ];
    const planned = planOf({
      steps,
      blocks: [{ id: 'r', kind: 'tool_result', result: rows }],
      budget: { tool_result_max: 60 },
    });
    expect(planned.plan.decisions).toMatchObject([{ outcome: 'compressed', reason: 'rows_omitted' }]);
    expect(planned.prompt.text.match(/\(30 rows, \d+ omitted\)/g)).toHaveLength(2);
    expect(planned.plan.tool_results.map(({ id, tool: name }) => [id, name])).toEqual([
      ['r', 'r'],
      [':steps', 'f'],
    ]);
  });

  test.each(['{ id: r, kind: tool_result, result: { id: 1234567890123456789, price: 1.50 } }'])(
    'a long id keeps its digits',
    (block) => {
      const yaml = `model: Qwen3-8B\nprompt: { layers: { persona: x } }\nquestion: q\nblocks: [${block}]`;
      const json =
        '{"model": "Qwen3-8B", "prompt": {"layers": {"persona": "x"}}, "question": "q", "blocks": [{"id": "r", "kind": "tool_result", "result": {"id": 1234567890123456789, "price": 1.5}}]}';
      for (const text of [yaml, json])
        expect(planText(text).prompt.text).toContain('{"id": "1234567890123456789", "price": 1.5}');
    },
  );
});

test('blocks that release 0.1 stored as unknown kinds open whole', () => {
  const stored = [
    { id: 'g', kind: 'guideline', extra: { condition: 'refunds', content: 'Be kind.', mine: 1 } },
    { id: 'r', kind: 'tool_result', text: 'Done.', extra: { tool: 'f', fetched_at: 'yesterday', content: 'Other.' } },
    { id: 'odd', kind: 'Guideline', text: { a: 1 }, extra: { condition: ['x'] } },
  ];
  const subject = caseOf({ blocks: stored });
  expect(subject.blocks).toEqual([
    { id: 'g', kind: 'guideline', condition: 'refunds', text: 'Be kind.', extra: { mine: 1 } },
    { id: 'r', kind: 'tool_result', result: 'Done.', tool: 'f', extra: { fetched_at: 'yesterday', content: 'Other.' } },
    { id: 'odd', kind: 'guideline', text: '{"a":1}', extra: { condition: ['x'] } },
  ]);
  expect(parseCase(subject)).toEqual(subject);
});

describe('thinking by task', () => {
  const prompt = {
    layers: { persona: 'x' },
    thinking: { default_enabled: false, enable_for_tasks: ['수학', '코딩', '논리 추론', '복잡한 분석'] },
  };
  const thinks = (task, fields) =>
    planCase(
      withAnswers(caseOf({ prompt, ...fields }), () => task),
      engine,
    ).plan.thinking;

  test('follows the prompt’s list, in English or Korean', () => {
    expect(
      ['greeting', 'factual', 'summary', 'coding', 'math', 'Analysis.', 'decision'].map((task) => thinks(task)),
    ).toEqual([false, false, false, true, true, true, false]);
    expect(thinks('{"choice": "decision"}', { prompt: { layers: { persona: 'x' } }, thinking: 'by task' })).toBe(true);
  });

  test('is the default, with a warning, until the task is known', () => {
    expect(planOf({ prompt }).plan).toMatchObject({
      status: 'ready',
      thinking: false,
      notices: [{ code: 'helper_pending' }],
      helpers: [{ step: 'classify', prompt: 'classifier@1.0' }],
    });
  });

  test.each([
    [{ question: 'Why? /think' }, true],
    [{ thinking: false }, false],
    [{ policies: { task: '코딩' } }, true],
  ])('asks no model with %j', (fields, thinking) => {
    expect(planOf({ prompt, ...fields })).toMatchObject({ calls: [], plan: { thinking } });
  });

  test('an answer that is no task is a failure', () => {
    expect(problemFrom(() => thinks('poetry')).code).toBe('helper_bad_answer');
  });
});
