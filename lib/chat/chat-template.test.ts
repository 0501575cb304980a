import { expect, test } from 'vitest';
import { problemFrom } from '../testing/engine';
import { ChatTemplate } from './chat-template';
import { plain } from './jinja/strings';

const render = (source) =>
  plain(new ChatTemplate(source, {}).render({ messages: [], ending: 'reply' }, () => '2026-03-05T09:07:00+09:00'));

// Each right-hand side is what Jinja 3.1.6 printed, set up by transformers.
test.each([
  [
    '{{ 1.0 }} {{ 4 / 2 }} {{ 7 // 2 }} {{ -7 % 3 }} {{ 2 ** 3 }} {{ true }} {{ none }} [{{ missing }}]',
    '1.0 2.0 3 2 8 True None []',
  ],
  [
    "{{ {'a': [1, none, \"it's\"], 2: (1, 2)} }} {{ ['\\n\\u200b한'] }}",
    "{'a': [1, None, \"it's\"], 2: (1, 2)} ['\\n\\u200b한']",
  ],
  [
    "{{ {'b': '한<', '2': [1.5, {}]} | tojson }} {{ '한' | tojson(ensure_ascii=true) }}",
    '{"b": "한<", "2": [1.5, {}]} "\\ud55c"',
  ],
  [
    "{{ {'b': [1, 2], 'a': []} | tojson(indent=2, sort_keys=true) }} {{ [1, {'a': 2}] | tojson(separators=(',', ':')) }}",
    '{\n  "a": [],\n  "b": [\n    1,\n    2\n  ]\n} [1,{"a":2}]',
  ],
  [
    "[{{ '\\n a \\n'.strip('\\n') }}] [{{ '\\x1c\\x85a\\ufeff' | trim }}] {{ ' a  b c '.split(none, 1) }} {{ 'a,b,c'.rsplit(',', 1) }}",
    "[ a ] [a\ufeff] ['a', 'b c '] ['a,b', 'c']",
  ],
  [
    "{{ '😀ab' | length }} {{ '😀ab'[1:] }} {{ '😀ab'[0] }} {{ 'abc'[::-1] }} {{ [1, 2, 3, 4][-3:-1] }} {{ '😀ab'.find('b') }}",
    '3 ab 😀 cba [2, 3] 2',
  ],
  ['{% set x = 1 %}{% for i in [1, 2] %}{% set x = x + i %}{{ x }}{% endfor %}{{ x }}', '231'],
  [
    '{% set ns = namespace(n=0) %}{% for i in range(9) if i is odd %}{% if i > 5 %}{% break %}{% endif %}{% set ns.n = ns.n + loop.length %}{% endfor %}{{ ns.n }}',
    '12',
  ],
  [
    "{% for i in [] %}a{% else %}b{% endfor %}{% for k, v in {'b': 1, 'A': 2} | dictsort %}{{ k }}{{ v }}{{ loop.cycle('+', '-') }}{% endfor %}",
    'bA2+b1-',
  ],
  [
    '{{ 0 is sameas false }} {{ 6 is divisibleby(3) }} {{ 1 is not in [1] }} {{ missing is iterable }} {{ true is integer }} {{ {} is sequence }}',
    'False True False True False True',
  ],
  [
    "{{ [] or 'x' }} {{ {} and 'y' }} {{ [1] == [1.0] }} {{ {'a': 1} == {'a': 1} }} {{ '' | default('d', true) }} {{ {}.get('a') }}",
    'x {} True True d None',
  ],
  ["{{ {'items': 1}['items'] }} {{ {'items': 1}.items is callable }} {{ none.a is undefined }}", '1 True True'],
  [
    "{{ '<' + ('<' | safe) }} {{ '<' ~ ('<' | safe) }} {{ '%s=%d' % ('a', 1) }} {{ '{}-{k}'.format(1, k=2) }}",
    '&lt;< << a=1 1-2',
  ],
  [
    "{% macro wrap(a, b='!') %}<{{ a }}{{ caller() }}{{ b }}>{% endmacro %}{% call wrap('x') %}y{% endcall %}{% filter upper %}z{% endfilter %}",
    '<xy!>Z',
  ],
  [
    "{{ [{'a': 2}, {'a': 1}, {}] | selectattr('a', 'defined') | map(attribute='a') | sort | join(',') }} {{ ['a', 'A', 'b'] | unique | list }}",
    "1,2 ['a', 'b']",
  ],
  [
    "{{ 'a\\n\\nb' | indent(2) }} {{ 'snake_case x' | title }} {{ '3.7' | int }} {{ 'x' | int(5) }} {{ 'aaa' | replace('a', 'b', 2) }}",
    'a\n\n  b Snake_case X 3 5 bba',
  ],
  ['  {% if true %}\r\n a\r\n  {% endif %}\r\n{# note #}\nb\n', ' a\nb'],
])('prints as Python does: %s', (source, expected) => {
  expect(render(source)).toBe(expected);
});

test('the date is the one given, as it is written', () => {
  expect(render("{{ strftime_now('%a %d %b %Y, %B %-d %H:%M') }}")).toBe('Thu 05 Mar 2026, March 5 09:07');
});

test.each([
  ['{% if true %}', 'template_unreadable'],
  ['{{ 1 + }}', 'template_unreadable'],
  ["{{ raise_exception('No.') }}", 'template_refuses'],
  ['{{ missing.role }}', 'template_failed'],
  ["{{ 'a' + 1 }}", 'template_failed'],
  ['{{ 1 | nonsense }}', 'template_failed'],
  ['{{ messages.append(1) }}', 'template_failed'],
  ["{{ ''.constructor.constructor('return 1')() }}", 'template_failed'],
  ['{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}', 'template_endless'],
  ['{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}', 'template_endless'],
  ['{% macro f(n) %}{% if n %}{{ f(n - 1) }}{{ f(n - 1) }}{% endif %}{% endmacro %}{{ f(80) }}', 'template_endless'],
  ["{% set n = namespace(s='x') %}{% for a in range(99) %}{% set n.s = n.s + n.s %}{% endfor %}", 'template_endless'],
  ['{% set n = namespace(s=[1]) %}{% for a in range(99) %}{% set n.s = n.s + n.s %}{% endfor %}', 'template_endless'],
  [
    '{% set n = namespace(s=1) %}{% for a in range(99) %}{% set n.s = [n.s, n.s] %}{% endfor %}{{ n.s }}',
    'template_endless',
  ],
  [
    '{% set n = namespace(s=1) %}{% for a in range(99) %}{% set n.s = {1: n.s, 2: n.s} %}{% endfor %}{{ n.s | tojson }}',
    'template_endless',
  ],
  ["{{ 'x' * 10 ** 10 }}", 'template_endless'],
  ['{{ range(10 ** 9) }}', 'template_endless'],
])('%s is stopped with %s', (source, code) => {
  expect(problemFrom(() => render(source)).code).toBe(code);
});

test.each([
  ['{% for m in messages %}{{ m.content }}{% endfor %}', false],
  ["{% set rest = messages[1:] %}{% for m in rest %}{% for p in m['content'] | list %}{% endfor %}{% endfor %}", true],
  [
    '{% macro f(c) %}{% for p in c %}{% endfor %}{% endmacro %}{% for m in messages %}{{ f(m.content) }}{% endfor %}',
    true,
  ],
  ['{% macro f(content) %}{% for p in content %}{% endfor %}{% endmacro %}{{ f(tools) }}', false],
])('whether %s takes content as parts: %s', (source, takesParts) => {
  expect(new ChatTemplate(source, {}).takesParts).toBe(takesParts);
});
