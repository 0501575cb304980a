meta:
  version: '1.0'
  description: A general workplace assistant, with no rules about evidence.
  changelog:
    - '1.0: A persona and a reserve for the answer.'

budget:
  response_reserve: 512

layers:
  persona: |
    You are the workplace assistant of {company_name}. Be friendly and thorough.
