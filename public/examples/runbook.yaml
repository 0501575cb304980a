# Retrieved passages go into the user's message through a mustache template,
# under their file names and by trust. One is a duplicate and one has
# expired, and a sliding window keeps four messages. The service is made up
# for this example.
format: 1
title: 'Runbook: passages in the user’s message'
model: Qwen/Qwen3-8B
window: 4096
prompt: rag@1.0
variables: { team: the mail service }
now: 2026-05-21T03:40:00Z
question: Is it safe to restart the sender while that queue is draining?
expect: { facts: [pause the queue] }

blocks:
  - id: runbook#restart
    kind: document
    source: runbook.md
    title: Restarting the sender
    owner: Mail team
    effective: 2026-03-02
    trust: high
    priority: 1
    text: Pause the queue before you restart the sender. A mail that is in flight during a restart is sent a second time.

  - id: chat#812
    kind: document
    source: oncall-chat.txt
    trust: low
    priority: 2
    text: I just restarted it under load last week and nobody complained.

  - id: wiki#restart
    kind: document
    source: wiki-export.md
    title: Sender (copy)
    trust: low
    priority: 3
    text: |-
      Pause the queue before you restart the sender.
      A mail that is in flight during a restart is sent a second time.

  - id: limits#bulk
    kind: document
    source: limits.md
    title: Sending rates
    owner: Mail team
    trust: high
    priority: 4
    text: The bulk queue drains at 600 mails a minute. Password resets have a queue of their own, and are never held up by it.

  - id: freeze#april
    kind: document
    source: freeze.md
    title: Change freeze
    trust: high
    expires: 2026-04-30
    priority: 5
    text: No service may be restarted during the April migration.

  - id: turn-1
    kind: history
    messages:
      - { role: user, content: I was paged for slow mail delivery. Where do I start? }
      - { role: assistant, content: Look at the length of each queue first. }

  - id: turn-2
    kind: history
    messages:
      - { role: user, content: 'The bulk queue holds 42,000 mails.' }
      - { role: assistant, content: 'At 600 a minute, that takes 70 minutes to drain [limits.md].' }

  - id: turn-3
    kind: history
    messages:
      - { role: user, content: The sender's memory keeps growing too. }
      - { role: assistant, content: The passages say nothing about its memory. }
