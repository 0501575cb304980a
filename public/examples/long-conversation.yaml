# A long planning conversation outgrows a small window. Evidence is cut to
# its relevant sentences, old turns are folded into a summary, and thinking
# is chosen by task. One fact that the answer needs is lost on the way. The
# company and the conversation are made up for this example.
format: 1
title: 'Long conversation: making room'
model: Qwen/Qwen3-14B
window: 1440
prompt: assistant@2.1
variables: { company_name: Acme }
now: 2026-09-14T10:20:00+09:00
asker: { org: acme, user: u-31, session: s-8, documents: [venues, travel-policy] }
question: Which of the two venues should we choose, given our budget and who is coming?
thinking: by_task
expect: { facts: [only by stairs, '9,000'] }

budget: { response_reserve: 256, thinking_reserve: 512 }
policies:
  allocation: dynamic
  shares:
    evidence: { min: 200, priority: 2 }
    history: { min: 300, priority: 3 }
  overflow: [extract, summarize, drop_turns]
  summary_recent_turns: 3
  summary_max: 200

blocks:
  - id: venues#lakeside
    kind: document
    title: Lakeside Lodge
    document: venues
    priority: 1
    text: >-
      The Lakeside Lodge venue holds 40 guests and costs $8,200 for two days, meals included. It was a boathouse until
      1998, and still has its slipway. Kayaks can be borrowed from May to October. The meeting hall is on the upper
      floor. However, the hall can be reached only by stairs. The kitchen is known for its trout. Dogs are welcome on the
      terrace. A photographer from the village can be booked through reception.

  - id: venues#mill
    kind: document
    title: The Old Mill
    document: venues
    priority: 2
    text: >-
      The Old Mill venue holds 35 guests and costs $8,900 for two days, meals included. Every room of the venue is
      step-free. The mill wheel was restored by volunteers and turns on Sundays. Bread is baked on the premises, and
      loaves can be ordered to take home. The orchard has eleven kinds of apple. Bicycles are for hire at the station. A
      small museum in the loft shows the history of milling in the valley.

  - id: travel-policy#3
    kind: document
    title: Team events
    document: travel-policy
    priority: 3
    text: >-
      A team event may be booked once a year. Its budget covers the venue and meals. However, travel is paid from the
      department's own account. Receipts are kept for five years. The finance portal closes for maintenance on the first
      Saturday of each month. Alcohol is not reimbursed. Photographs for the intranet need the consent of everyone in
      them.

  - id: turn-1
    kind: history
    org: acme
    user: u-31
    session: s-8
    messages:
      - role: user
        content: "I'm organising the platform team's autumn workshop. Can you help me plan it?"
      - role: assistant
        content: "Gladly. To begin with, tell me how many people are coming, how long it should last, and what you can spend."

  - id: turn-2
    kind: history
    org: acme
    user: u-31
    session: s-8
    messages:
      - role: user
        content: "We are 28 people, it lasts two days, and the budget is $12,000."
      - role: assistant
        content: "That is about $430 a person, which is enough for a venue outside the city with one night's stay and all meals."

  - id: turn-3
    kind: history
    org: acme
    user: u-31
    session: s-8
    messages:
      - role: user
        content: "Correction: finance just cut the budget to $9,000."
      - role: assistant
        content: "Understood, $9,000. That rules out the hotels on the coast, but several country venues are still within reach."

  - id: turn-4
    kind: history
    org: acme
    user: u-31
    session: s-8
    messages:
      - role: user
        content: "One colleague, Dana, uses a wheelchair, so keep that in mind."
      - role: assistant
        content: "I will. The meeting room, the bedrooms and the dining room must all be reachable without stairs."

  - id: turn-5
    kind: history
    org: acme
    user: u-31
    session: s-8
    messages:
      - role: user
        content: "What dates would be best? We have a release on 3 November."
      - role: assistant
        content: "The week after a release is usually busy with fixes, so I suggest 19 and 20 November, a Thursday and a Friday."

  - id: turn-6
    kind: history
    org: acme
    user: u-31
    session: s-8
    messages:
      - role: user
        content: "Good. What should the agenda look like?"
      - role: assistant
        content: "On the first day, a review of the year and the roadmap. On the second, small groups on the three largest open problems, then decisions."

  - id: turn-7
    kind: history
    org: acme
    user: u-31
    session: s-8
    messages:
      - role: user
        content: "Should we hire a bus?"
      - role: assistant
        content: "For 28 people one bus is cheaper than train tickets, and everyone arrives together. Ask for one with a lift."

  - id: turn-8
    kind: history
    org: acme
    user: u-31
    session: s-8
    messages:
      - role: user
        content: "I have narrowed it down to Lakeside Lodge and The Old Mill."
      - role: assistant
        content: "Both are within two hours of the office. I can compare them on price, size and access whenever you like."

  # This summary and the classifier's answer below are the recorded output of the model that they name.
  - id: running-summary
    kind: summary
    title: Summary of the earlier conversation
    org: acme
    user: u-31
    session: s-8
    text: The platform team's autumn workshop is planned for 19 and 20 November, a Thursday and a Friday, with a budget of $9,000. The venue must be accessible for Dana, who uses a wheelchair, and the meeting room, bedrooms, and dining room must all be reachable without stairs.
    made_from:
      - turn-1
      - turn-2
      - turn-3
      - turn-4
      - turn-5
    revisions:
      turn-1: 327926ad714a
      turn-2: 5da4545e08d0
      turn-3: 8e0ba72c3c6a
      turn-4: 6053e54c0440
      turn-5: 9faa9cb6d820
    made_at: 2027-01-02T10:06:45Z
    made_by: HuggingFaceTB/SmolLM2-1.7B-Instruct, summarizer@1.0

model_outputs:
  - key: 78d3ca7a3aadcef8758ed3f28b9ece92afe3b2f21ab42c88366cd546234ba833
    step: classify
    model: HuggingFaceTB/SmolLM2-1.7B-Instruct
    made_at: 2027-01-02T10:06:16Z
    text: '{"choice": "analysis"}'
