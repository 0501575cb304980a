import { describe, expect, test } from 'vitest';
import { engine, tokenizer } from '../testing/engine';
import { queryOf } from './rank';
import { statementsOf } from './sentences';

const statements = (text) => statementsOf(text).map((range) => text.slice(...range));
const half = (text, question) =>
  engine.extractor.toTokens(text, queryOf(question), Math.floor(tokenizer.count(text) / 2));

describe('sentences', () => {
  test.each([
    [['Dr. Kim paid $3.50 to Acme Inc. on Monday.', 'J. R. Lee did not, e.g. by card.']],
    [['2026. 4. 1.부터 적용한다.', '한도는 1.5배다.', '“끝났다.” 라고 그가 말했다.']],
    [['It ends at 28.5°E.', 'This is new.', 'Is it?', 'Yes!']],
  ])('%j', (sentences) => expect(statements(sentences.join(' '))).toEqual(sentences));

  test.each([
    [['请先提交申请。', '他说：“好。”', '可以吗？']],
    [['申請は不要です。', '本当ですか？']],
    [['승인한다.', '기록한다.']],
  ])('with no spaces: %j', (sentences) => expect(statements(sentences.join(''))).toEqual(sentences));

  test('a list has an item a line, and a wrapped line is no sentence', () => {
    expect(statements('Steps\n1. Open it\n2. Close it')).toEqual(['Steps', '1. Open it', '2. Close it']);
    expect(statements('The allowance is paid together with the next\nsalary. Done.')).toHaveLength(2);
  });

  test.each([
    '교육비를 지원한다. 단, 승인받은 경우에 한한다.',
    '교육비를 지원한다.\n- 다만 수습 직원은 제외한다.',
    '교육비를 지원한다. 그러나 도서는 지원할 수 있는 항목이 아니다.',
    '교육비를 지원한다. 단, 승인받은 경우에 한한다.'.normalize('NFD'),
    'Refunds are free. However, opened items are excluded. Except for faulty ones.',
    'Refunds were free. However, they did not cover opened items.',
    '公司报销培训费。但是，须事先获得批准。',
    '研修費を支給します。ただし、事前の承認が必要です。',
    'Die Kosten werden erstattet. Jedoch nur mit Beleg.',
  ])('an exception stays with its rule: %j', (text) => expect(statements(text)).toEqual([text]));

  test.each([
    '그는 출마했다. 그러나 낙선했다.',
    'He ran. However, he was beaten.',
    '단체 할인이 있다. 단체는 열 명부터다.',
  ])('a turn in a story is no exception: %j', (text) => expect(statements(text)).toHaveLength(2));
});

const CHINESE =
  '公司总部位于杭州，成立于二零零九年。食堂每天中午十一点半开门，提供四种套餐。员工每年可以报销三千元的培训费用。但是，报销前必须得到部门经理的批准。地下停车场共有两百个车位，需要提前登记。年假为十五天，可以分次使用。健身房在五楼，周末不开放。访客应在前台领取临时门卡。';
const JAPANESE =
  '本社は福岡にあり、二〇一一年に設立されました。社員食堂は十一時半に開き、四種類の定食があります。研修費は年間五万円まで会社が負担します。ただし、事前に上司の承認が必要です。駐車場は地下にあり、利用には登録が必要です。有給休暇は年に二十日あります。図書室は三階にあり、週末は閉まっています。来客は受付でカードを受け取ります。';

test.each([
  [CHINESE, '培训费用可以报销多少？', ['三千元', '部门经理的批准']],
  [CHINESE, '停车场有多少车位？', ['两百个']],
  [CHINESE, '年假有几天？', ['十五天']],
  [CHINESE, '健身房在几楼？', ['五楼']],
  [CHINESE, '访客去哪里领门卡？', ['前台']],
  [CHINESE, '食堂什么时候开门？', ['十一点半']],
  [JAPANESE, '研修費はいくらまで出ますか？', ['五万円', '上司の承認']],
  [JAPANESE, '有給休暇は何日ですか？', ['二十日']],
  [JAPANESE, '図書室はどこにありますか？', ['三階']],
  [JAPANESE, '来客はどこでカードをもらいますか？', ['受付']],
  [JAPANESE, '社員食堂はいつ開きますか？', ['十一時半']],
  [JAPANESE, '本社はどこですか？', ['福岡']],
])('half of a passage keeps the answer to question %#', (text, question, answers) => {
  const { text: extract, tokens, kept } = half(text, question);
  for (const answer of answers) expect(extract).toContain(answer);
  expect(tokens).toBe(tokenizer.count(extract));
  expect(tokens).toBeLessThanOrEqual(tokenizer.count(text) / 2);
  expect(kept.map((range) => text.slice(...range)).join('')).toBe(extract);
  expect(kept.flat()).toEqual(kept.flat().toSorted((a, b) => a - b));
  expect(statements(text)).toEqual(expect.arrayContaining(statements(extract)));
});

test('a follow-up finds its subject in the question before it', () => {
  const text =
    '식당은 11시에 연다. 주차장은 지하에 있다. 교육비 규정은 2026년 4월 1일에 시행한다. 휴가 규정은 2020년 1월 1일에 시행한다.';
  expect(engine.extractor.toTokens(text, queryOf('그건 언제부터인가요?', ['교육비 한도는?']), 26).text).toContain(
    '교육비',
  );
});

test('a share never costs the most relevant sentence, and a hard limit never cuts one', () => {
  const text = 'Hello. The restart of the sender takes about four minutes on every host that has a full queue. Bye.';
  expect(engine.extractor.toShare(text, queryOf('How long does a restart take?'), 0.3).text).toMatch(
    /^The restart.*queue\.$/,
  );
  expect(engine.extractor.toTokens('One long sentence with no end', queryOf('end'), 3)).toBeUndefined();
});

test('a long run of stops is one sentence', () => {
  expect(statementsOf('.'.repeat(400_000))).toEqual([[0, 400_000]]);
});
