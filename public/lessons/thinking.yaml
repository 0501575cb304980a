title: Thinking, and its cost
model: Qwen/Qwen3-8B
window: 4096
thinking: false
prompt:
  layers: { persona: Reply with the number alone. }
  budget: { response_reserve: 256, thinking_reserve: 1536 }
question: A course costs 240 dollars. It is 15% off, and the company pays two thirds of the rest. How many dollars do I pay?
expect: { facts: ['68'] }
