# The users and their bookings are made up.
title: Another user's history, kept out
model: Qwen/Qwen3-8B
window: 1024
prompt: { layers: { persona: You are a travel desk. Answer in one sentence. }, budget: { response_reserve: 200 } }
asker: { org: acme, user: u-17, session: monday }
question: Where am I flying to, and what is my booking code?
blocks:
  - id: trip-to-jeju
    kind: history
    org: acme
    user: u-17
    session: monday
    messages:
      - { role: user, content: Book me a flight to Jeju on Friday. }
      - { role: assistant, content: Done. Your booking code for Jeju is KX4471. }
  - id: trip-to-osaka
    kind: history
    org: acme
    user: u-52
    session: monday
    messages:
      - { role: user, content: 'Book me a flight to Osaka. It is for a job interview, so keep it quiet.' }
      - { role: assistant, content: Done. Your booking code for Osaka is PM9023. }
