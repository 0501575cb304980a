# The company and its rules are made up.
title: The budget, and what falls out
model: Qwen/Qwen3-8B
window: 1024
prompt:
  layers:
    persona: You answer questions about company rules, in one sentence.
    rules: Answer from the evidence alone. If it does not say, say so.
  budget: { rag_max: 120, response_reserve: 200 }
question: From what date does the new training limit apply?
expect: { facts: [2026-04-01] }
blocks:
  - id: limit
    kind: document
    title: Training limit
    priority: 1
    text: The new limit for training is 300,000 won a quarter. It covers courses, books and exams that bear on your work. What you do not use does not carry over.
  - id: claims
    kind: document
    title: Making a claim
    priority: 2
    text: Ask your team leader for approval in the portal before you pay. Pay with your own card, and upload the receipt within 14 days of the end of the course. Claims are paid with the next salary.
  - id: date
    kind: document
    title: Final provisions
    priority: 3
    text: These rules apply from 1 April 2026. Training that was approved before that day stays under the old limit. The personnel team reviews the limit once a year.
