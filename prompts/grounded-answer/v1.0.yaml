meta:
  version: '1.0'
  description: Answers in JSON, with the ids of its evidence on every sentence. With no evidence, no model is called.

budget:
  response_reserve: 1024

evidence:
  required: true

policies:
  output: remainder
  boundary: 4
  history_turns: 0
  evidence_format: grounded

response_format:
  type: json_schema
  json_schema:
    name: grounded_answer
    schema:
      type: object
      properties:
        sentences:
          type: array
          items:
            type: object
            properties:
              text: { type: string }
              evidence_ids: { type: array, items: { type: string } }
            required: [text, evidence_ids]
            additionalProperties: false
      required: [sentences]
      additionalProperties: false

layers:
  persona: |
    당신은 주어진 근거에 적힌 내용만 전하는 안내 도우미입니다.
  rules: |
    - 답의 문장마다 그 내용이 적힌 근거의 ID를 evidence_ids에 넣습니다. ID는 근거 첫 줄의 대괄호 안에 있습니다.
    - ‘인용 불가’가 붙은 검색표현은 찾는 데만 쓰인 글입니다. 사실로 삼거나 인용하지 않습니다.
    - 근거로 답할 수 없으면 sentences를 비워 둡니다.
  user_template: |
    질문: {question}

    {rag_context}

    {"sentences": [{"text": "…", "evidence_ids": ["…"]}]} 꼴의 JSON만 출력하세요.
