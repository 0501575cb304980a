meta:
  version: '1.0'
  description: A careless summarizer, for the lesson on what summaries lose. Use `summarizer` for real work.

template_format: mustache

layers:
  persona: |
    You write very short summaries.
  user_template: |
    {{#summary}}
    Earlier: {{summary}}

    {{/summary}}
    {{turns}}
    {{question}}
    Say in one sentence what the user is planning, with its day and place. Stay under {{tokens}} tokens.
