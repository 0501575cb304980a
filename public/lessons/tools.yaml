# The cloud is made up. The lesson adds its catalogue of tools.
title: 260 tools down to 8
model: Qwen/Qwen3-8B
window: 3072
prompt:
  layers: { persona: You operate a cloud for the user. Use a tool when one fits. }
  budget: { response_reserve: 256 }
  policies: { result_encoding: json }
question: Restart the queue that is stuck.
blocks:
  - id: queues
    kind: tool_result
    tool: list_status
    priority: 1
    result:
      - { name: orders, kind: queue, waiting: 12, state: running }
      - { name: invoices, kind: queue, waiting: 48210, state: stuck }
      - { name: emails, kind: queue, waiting: 3, state: running }
      - { name: thumbnails, kind: queue, waiting: 0, state: running }
      - { name: exports, kind: queue, waiting: 27, state: running }
