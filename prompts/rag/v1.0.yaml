meta:
  version: '1.0'
  description: Answers from retrieved passages, which stand in the user's message under their file names.

template_format: mustache

partials:
  today: { computed: date }
  length: three sentences

budget:
  rag_max: 2048
  response_reserve: 512

evidence:
  required: true

policies:
  history_messages: 4
  evidence_template: |
    [{source}] {title}
    Owner: {owner}
    In effect since: {effective}
    {text}
  trust_sections:
    - { trust: high, heading: '### Reviewed documents' }
    - { trust: low, heading: '### Unreviewed notes' }

layers:
  persona: |
    You help the on-call engineers{{#team}} of {{team}}{{/team}}. Today is {{today}}.
  rules: |
    - Answer from the passages alone, and say so when they do not settle the question.
    - Put the file name after each claim, as in [notes.md].
    - Where passages disagree, a reviewed document wins.
  user_template: |
    {{rag_context}}

    Question: {{question}}

    Answer in at most {{length}}.
