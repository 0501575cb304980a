meta:
  version: '1.0'
  description: Picks up to {limit} of the {choices} whose condition a {question} meets. It is also given {earlier}.

template_format: mustache

budget:
  response_reserve: 256

layers:
  persona: |
    You decide which conditions a message meets. You do not answer it.
  rules: |
    Conditions, each after its name:
    {{choices}}

    Reply with JSON of the form {"choice": ["NAME"]}: at most {{limit}} names, or none if no condition is met.
  user_template: |
    {{#earlier}}
    Earlier messages, for context only:
    {{earlier}}

    {{/earlier}}
    Message:
    {{question}}
