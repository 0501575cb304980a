title: From context length to GPUs
model: Qwen/Qwen3-14B
window: 32768
prompt: { layers: { persona: Answer in one sentence. }, budget: { response_reserve: 1024 } }
question: Why does a longer conversation need more GPU memory?
