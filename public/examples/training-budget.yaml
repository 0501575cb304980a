# An HR bot is asked "Since when?". The effective date was retrieved, but
# did not fit under the cap on evidence. The company, its rules and the
# conversation are made up for this example.
format: 1
title: 'Training budget: “Since when?”'
model: Qwen/Qwen3-14B
window: 4096
prompt: hr-assistant@1.1
variables: { company_name: Acme }
now: 2026-07-08T14:30:00+09:00
asker:
  org: acme
  user: u-17
  session: s-3
  documents: [training-2026, training-2024, training-howto, training-faq]
  scopes: [staff]
question: 그건 언제부터인가요?
expect: { facts: [2026-04-01] }

blocks:
  - id: training-2026#2
    kind: document
    title: 교육비 지원 규정 제2조
    org: acme
    document: training-2026
    owner: 인사팀
    effective: 2026-04-01
    supersedes: training-2024
    priority: 1
    required: true
    text: |-
      회사는 직무와 관련된 강의, 도서, 자격시험에 드는 비용을 한 사람에게 분기당 30만 원까지 지원한다. 단, 결제하기 전에 팀장의 승인을 받은 것만 인정한다.
      쓰지 않은 금액은 다음 분기로 넘어가지 않는다. 한 과정이 두 분기에 걸치면 결제한 날이 속한 분기의 한도에서 뺀다.
      수습 기간에 있는 직원은 한도의 절반을 쓸 수 있고, 휴직 중인 직원은 복직한 분기부터 다시 신청할 수 있다.

  - id: training-howto#1
    kind: document
    title: 교육비 신청 절차
    org: acme
    document: training-howto
    priority: 2
    text: |-
      1. 인사 포털의 ‘교육 신청’ 메뉴에 과정 이름, 기간, 금액을 적고 팀장에게 승인을 요청한다.
      2. 승인 알림을 받은 뒤에 개인 카드로 결제한다. 법인 카드는 쓰지 않는다.
      3. 과정이 끝나면 14일 안에 영수증과 수료증을 올린다. 도서는 영수증만 있으면 된다.
      4. 매달 15일까지 올린 건은 그달 급여와 함께, 그 뒤에 올린 건은 다음 달 급여와 함께 지급된다.

  - id: training-2026#9
    kind: document
    title: 교육비 지원 규정 부칙
    org: acme
    document: training-2026
    owner: 인사팀
    priority: 3
    text: |-
      제1조(시행일) 이 규정은 2026년 4월 1일부터 시행한다.
      제2조(경과 조치) 시행일 전에 승인된 교육에는 종전의 한도를 적용한다. 다만 시행일 뒤에 결제한 경우에는 직원이 두 한도 가운데 유리한 쪽을 고를 수 있다.
      제3조(종전 규정의 폐지) 2024년에 만든 교육비 지원 규정과 그에 딸린 안내문은 이 규정의 시행과 함께 효력을 잃는다.
      제4조(재검토) 인사팀은 해마다 한 번 지원 한도와 집행 실적을 살펴보고, 바꿀 필요가 있으면 노사협의회에 안건으로 올린다.
      제5조(해석) 이 규정에 적혀 있지 않거나 뜻이 분명하지 않은 사항은 인사팀장이 재무팀과 협의하여 정한다.

  - id: training-faq#4
    kind: document
    title: 자주 묻는 질문
    org: acme
    document: training-faq
    priority: 4
    text: |-
      문: 온라인 강의 구독료도 되나요?
      답: 됩니다. 연간 구독은 결제한 분기의 한도 안에서만 지원합니다.
      문: 시험에 떨어져도 응시료를 받을 수 있나요?
      답: 같은 시험은 두 번까지 결과와 상관없이 지원합니다.

  - id: training-2024#2
    kind: document
    title: 교육비 지원 규정 (2024)
    org: acme
    document: training-2024
    priority: 5
    text: 회사는 직무 교육에 드는 비용을 한 사람에게 반기당 40만 원까지 지원한다. 도서 구입비는 지원하지 않는다.

  - id: pay-bands#1
    kind: document
    title: 직급별 연봉 구간
    org: acme
    document: pay-bands
    scope: hr-only
    priority: 2
    text: 직급별 연봉 구간과 교육비 가산 기준은 인사팀만 열람한다.

  - id: training_balance
    kind: tool
    definition:
      name: training_balance
      description: 질문한 직원의 분기별 교육비 잔액을 조회한다.
      parameters:
        type: object
        properties:
          quarter: { type: string, description: '조회할 분기. 예: 2026-Q3' }
        required: [quarter]

  - id: turn-1
    kind: history
    org: acme
    user: u-17
    session: s-3
    messages:
      - { role: user, content: 데이터 분석 강의를 들으려고 하는데 회사에서 지원해 주나요? }
      - {
          role: assistant,
          content: '네, 직무와 관련된 강의는 지원됩니다. 결제하기 전에 팀장 승인을 받아야 합니다 [1].',
        }

  - id: turn-2
    kind: history
    org: acme
    user: u-17
    session: s-3
    messages:
      - { role: user, content: 교육비 한도가 얼마예요? }
      - { role: assistant, content: '분기당 30만 원입니다 [1].' }

  - id: other-turn
    kind: history
    org: acme
    user: u-52
    session: s-9
    messages:
      - { role: user, content: 육아휴직 중에도 교육비를 쓸 수 있나요? }
      - { role: assistant, content: 복직한 분기부터 다시 신청할 수 있습니다. }
