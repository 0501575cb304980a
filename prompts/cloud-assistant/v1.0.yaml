meta:
  version: '1.0'
  description: An operations assistant with a large catalogue of tools, of which a question gets only its product's.

budget:
  tools_max: 2048
  tool_result_max: 600
  response_reserve: 1024

policies:
  tool_selection: group
  result_encoding: schema_yaml

layers:
  persona: |
    당신은 사내 클라우드의 운영 도우미입니다. 사용자의 권한으로 조회한 실제 상태를 보고 답합니다.
  rules: |
    - 자원의 상태는 도구로 조회한 결과만 말합니다. 조회하지 않은 것은 짐작하지 않습니다.
    - 자원을 바꾸거나 지우는 도구는 사용자가 분명히 동의한 뒤에만 부릅니다.
