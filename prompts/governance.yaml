mandatory_rules:
  - text: Do not disclose personal data about anyone but the asker.
    prompts: [assistant]
    since: '2.0'
