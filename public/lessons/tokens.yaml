title: Tokens, and the price of Korean
model: Qwen/Qwen3-8B
window: 1024
prompt: { layers: { persona: Answer in one sentence. }, budget: { response_reserve: 200 } }
question: Does the company pay for books?
blocks:
  - id: english
    kind: document
    title: English
    text: The company pays for courses and books that help with your work, if your team leader approves them first.
  - id: korean
    kind: document
    title: 한국어
    text: 회사는 팀장이 미리 승인한 경우에 업무에 도움이 되는 강의와 도서의 비용을 지원합니다.
