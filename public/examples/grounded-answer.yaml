# Chunks are numbered with their ids and pages. One was found through a
# search expression, which is sent along and may not be cited. The answer
# may take all that the input leaves of the window. The manual is made up
# for this example.
format: 1
title: 'Grounded answer: an id on every sentence'
model: Qwen/Qwen3-14B
window: 16384
prompt: grounded-answer@1.0
question: 실험실 바닥에 산을 쏟았을 때 어떻게 해야 하나요?
expect: { facts: [중화제] }

blocks:
  - id: lab_0412
    kind: document
    document: lab-manual
    pages: 12
    priority: 1
    text: |-
      산성 물질 유출
      - 주변 사람을 내보내고 환기 장치를 켠다.
      - 보안경과 내산 장갑을 낀 뒤, 가장자리에서 안쪽으로 중화제를 뿌린다.
      - 단, 1리터가 넘으면 직접 치우지 말고 안전관리실(내선 4100)에 알린다.

  - id: lab_0977
    kind: document
    document: lab-checklist
    pages: [2, 3]
    priority: 2
    text: '| 피부 접촉 시 비상 샤워 15분 이상 | □ 숙지 □ 교육 필요 |'
    found_by:
      id: expr_2210
      text: 산이 몸에 튀면 비상 샤워기로 15분 넘게 씻어야 한다.

  - id: lab_0430
    kind: document
    document: lab-manual
    pages: 14
    priority: 3
    text: 유출물을 닦은 흡착포는 노란색 지정 폐기물 통에 버리고, 그날 안에 사고 보고서를 낸다.
