meta:
  version: '1.0'
  description: Names the task of a question, so that thinking can be chosen by it. It is given {question} and {earlier}.

template_format: mustache

budget:
  response_reserve: 32

layers:
  persona: |
    You sort messages by the kind of work that they ask for. You do not answer them.
  rules: |
    - greeting: a greeting, thanks or small talk
    - factual: a fact that can be looked up
    - summary: shortening, rewording or translating a text
    - coding: writing, explaining or fixing code
    - math: a calculation or a logic problem
    - analysis: comparing things, or finding a cause
    - decision: choosing between options

    Reply with JSON of the form {"choice": "KIND"}.
  user_template: |
    {{#earlier}}
    Earlier messages, for context only:
    {{earlier}}

    {{/earlier}}
    Message to sort:
    {{question}}
