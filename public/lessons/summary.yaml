# The conversation is made up.
title: A summary that loses a correction
model: Qwen/Qwen3-8B
window: 1024
prompt:
  layers: { persona: You help to plan a team event. Answer in one sentence. }
  budget: { history_max: 100, response_reserve: 200 }
  policies:
    overflow: [summarize]
    summary_recent_turns: 1
    summary_max: 60
    helper_prompts: { summarize: builtin/brief-summarizer@1.0 }
question: For how many people should I order lunch?
expect: { facts: [['26', twenty-six]] }
blocks:
  - id: turn-1
    kind: history
    messages:
      - { role: user, content: 'I am planning a team workshop for 18 people on Friday, at the Old Mill.' }
      - { role: assistant, content: 'A workshop for 18 people on Friday at the Old Mill. What do you need first?' }
  - id: turn-2
    kind: history
    messages:
      - { role: user, content: 'A programme for the 18 of us, with talks in the morning and group work after lunch.' }
      - { role: assistant, content: 'Three talks from nine, lunch at noon, and three groups of six until five.' }
  - id: turn-3
    kind: history
    messages:
      - { role: user, content: 'We also need a projector and a flip chart for each group.' }
      - { role: assistant, content: 'The Old Mill has a projector. I will add the flip charts to the list.' }
  - id: correction
    kind: history
    title: The correction
    messages:
      - { role: user, content: 'Oh, and make that 26. Is there parking?' }
      - { role: assistant, content: 'Yes, there is free parking behind the mill.' }
  - id: turn-5
    kind: history
    messages:
      - { role: user, content: 'Good. Can the kitchen do vegetarian dishes?' }
      - { role: assistant, content: 'Yes, if you order two days ahead.' }
