import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { parseCase } from '../case/case';
import { messagesOf } from '../chat/conversation';
import { TemplateFormat } from '../chat/template-format';
import { longAwkwardCase, seeded } from '../testing/arbitraries';
import { caseOf, engine } from '../testing/engine';
import { templateText } from '../testing/models';
import { AbridgingPacker } from './abridging-packer';
import { planCase } from './engine';
import { Packer } from './packer';

afterEach(() => vi.restoreAllMocks());

function outcomeOf(subject) {
  try {
    return planCase(subject, engine).plan;
  } catch (error) {
    if (!error.problem) throw error;
    return error.problem;
  }
}

function onWholeRequests(subject) {
  const whole = vi.spyOn(AbridgingPacker.prototype, 'try').mockImplementation(Packer.prototype.try);
  const outcome = outcomeOf(subject);
  whole.mockRestore();
  return outcome;
}

const turns = (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: `turn-${index}`,
    kind: 'history',
    messages: [
      { role: 'user', content: `How many days of leave are left to someone who has already taken ${index} of them?` },
      { role: 'assistant', content: `${500 - index}.` },
    ],
  }));

test.each(['qwen3_coder', 'qwen3_5_think', 'phi3_5'])('%s plans long cases as it does on whole requests', (name) => {
  fc.assert(
    fc.property(longAwkwardCase, (fields) => {
      const subject = parseCase({ ...fields, chat_template: templateText(name) });
      expect(outcomeOf(subject)).toEqual(onWholeRequests(subject));
    }),
    seeded(25),
  );
});

test.each([
  ['numbers its messages', '{% for m in messages %}{{ loop.index }} {{ m.content }}\n{% endfor %}'],
  [
    'changes once it has many',
    '{% for m in messages %}{{ m.content }}\n{% endfor %}{% if messages|length > 150 %}Long.{% endif %}',
  ],
  [
    'refuses a request without its middle',
    `{% if '99' in messages|last|string and messages|length > 6 and '403' not in messages[-6].content %}{{ raise_exception('Gap') }}{% endif %}
{% for m in messages %}{{ m.content }}\n{% endfor %}`,
  ],
])('so does a template that %s', (_, chat_template) => {
  const subject = caseOf({ chat_template, question: '99?', blocks: turns(100) });
  const plan = outcomeOf(subject);
  expect(plan.status).toBe('ready');
  expect(plan).toEqual(onWholeRequests(subject));
});

test('ten times the turns make the template print about ten times the messages', () => {
  const render = vi.spyOn(TemplateFormat.prototype, 'render');
  const printed = (count) => {
    render.mockClear();
    planCase(caseOf({ chat_template: templateText('phi3_5'), blocks: turns(count) }), engine);
    return render.mock.calls.reduce((sum, [{ messages }]) => sum + messagesOf(messages).length, 0);
  };
  expect(printed(500) / printed(50)).toBeLessThan(12);
});
