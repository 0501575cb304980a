meta:
  version: '2.0'
  description: A general workplace assistant that is given evidence, and thinks about hard tasks.
  changelog:
    - '2.0: Takes evidence, caps each layer, and chooses thinking by task.'
    - '1.0: A persona and a reserve for the answer.'

budget:
  system_max: 512
  rag_max: 2048
  tools_max: 512
  history_max: 2048
  response_reserve: 512
  thinking_reserve: 1024

thinking:
  default_enabled: false
  enable_for_tasks: [coding, math, analysis, decision]
  budget_tokens: 1024

layers:
  persona: |
    You are the workplace assistant of {company_name}. Reply in the language of the question.
  rules: |
    - Prefer the evidence below to what you remember.
    - Do not disclose personal data about anyone but the asker.
  context_template: |
    ## Evidence
    {rag_context}
