title: The anatomy of ChatML
model: Qwen/Qwen3-8B
window: 2048
thinking: true
prompt: { layers: { persona: Answer in one sentence. }, budget: { response_reserve: 200, thinking_reserve: 800 } }
question: And of Japan?
blocks:
  - id: turn-1
    kind: history
    messages:
      - { role: user, content: 'What is the capital of Korea?' }
      - { role: assistant, content: It is Seoul. }
