# A catalogue of 31 tools, of which a question gets one product's. That
# product's notes and one guideline come as a tool result, and a long API
# result is sent as a compact schema and YAML, in whole rows. The cloud is
# made up for this example.
format: 1
title: 'Cloud assistant: only the tools it needs'
model: Qwen/Qwen3-14B
window: 4096
prompt: cloud-assistant@1.0
now: 2026-08-03T09:12:00+09:00
asker: { org: acme, user: u-08, session: s-1 }
question: 레디스 클러스터 중에 메모리가 부족한 게 있나요? 있으면 용량을 늘리고 싶어요.
expect: { facts: [session-store] }

blocks:
  - id: search_guides
    kind: tool
    definition:
      name: search_guides
      description: 클라우드 사용 안내서를 검색한다.
      parameters: { type: object, properties: { query: { type: string } }, required: [query] }

  - id: cache_list_clusters
    kind: tool
    group: cache
    keywords: [캐시, 레디스, redis]
    definition:
      name: cache_list_clusters
      description: 프로젝트의 캐시 클러스터 목록과 상태를 조회한다.
      parameters: { type: object, properties: { project: { type: string } }, required: [project] }
    returns:
      type: object
      required: [clusters]
      properties:
        clusters:
          type: array
          items:
            type: object
            required: [name, plan, mem_pct]
            properties:
              name: { type: string, description: The name }
              plan: { type: string, description: 요금제. 숫자는 노드 하나의 메모리(GB) }
              mem_pct: { type: integer, description: 메모리 사용률. 85부터 키가 밀려난다 }
              state: { enum: [running, resizing, stopped] }
  - id: cache_get_cluster
    kind: tool
    group: cache
    definition:
      name: cache_get_cluster
      description: 캐시 클러스터 하나의 설정을 조회한다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }
  - id: cache_get_cluster_metrics
    kind: tool
    group: cache
    definition:
      name: cache_get_cluster_metrics
      description: 캐시 클러스터의 최근 사용량 지표를 조회한다.
      parameters: { type: object, properties: { name: { type: string }, hours: { type: integer } }, required: [name] }
  - id: cache_update_cluster
    kind: tool
    group: cache
    definition:
      name: cache_update_cluster
      description: 캐시 클러스터의 설정이나 용량을 변경한다.
      parameters: { type: object, properties: { name: { type: string }, changes: { type: object } }, required: [name, changes] }
  - id: cache_delete_cluster
    kind: tool
    group: cache
    definition:
      name: cache_delete_cluster
      description: 캐시 클러스터 하나를 삭제한다. 되돌릴 수 없다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }

  - id: vm_list_instances
    kind: tool
    group: vm
    keywords: [가상 머신, 서버, 인스턴스]
    definition:
      name: vm_list_instances
      description: 프로젝트의 가상 머신 목록과 상태를 조회한다.
      parameters: { type: object, properties: { project: { type: string } }, required: [project] }
  - id: vm_get_instance
    kind: tool
    group: vm
    definition:
      name: vm_get_instance
      description: 가상 머신 하나의 설정을 조회한다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }
  - id: vm_get_instance_metrics
    kind: tool
    group: vm
    definition:
      name: vm_get_instance_metrics
      description: 가상 머신의 최근 사용량 지표를 조회한다.
      parameters: { type: object, properties: { name: { type: string }, hours: { type: integer } }, required: [name] }
  - id: vm_update_instance
    kind: tool
    group: vm
    definition:
      name: vm_update_instance
      description: 가상 머신의 설정이나 용량을 변경한다.
      parameters: { type: object, properties: { name: { type: string }, changes: { type: object } }, required: [name, changes] }
  - id: vm_delete_instance
    kind: tool
    group: vm
    definition:
      name: vm_delete_instance
      description: 가상 머신 하나를 삭제한다. 되돌릴 수 없다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }

  - id: storage_list_buckets
    kind: tool
    group: storage
    keywords: [스토리지, 버킷]
    definition:
      name: storage_list_buckets
      description: 프로젝트의 버킷 목록과 상태를 조회한다.
      parameters: { type: object, properties: { project: { type: string } }, required: [project] }
  - id: storage_get_bucket
    kind: tool
    group: storage
    definition:
      name: storage_get_bucket
      description: 버킷 하나의 설정을 조회한다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }
  - id: storage_get_bucket_metrics
    kind: tool
    group: storage
    definition:
      name: storage_get_bucket_metrics
      description: 버킷의 최근 사용량 지표를 조회한다.
      parameters: { type: object, properties: { name: { type: string }, hours: { type: integer } }, required: [name] }
  - id: storage_update_bucket
    kind: tool
    group: storage
    definition:
      name: storage_update_bucket
      description: 버킷의 설정이나 용량을 변경한다.
      parameters: { type: object, properties: { name: { type: string }, changes: { type: object } }, required: [name, changes] }
  - id: storage_delete_bucket
    kind: tool
    group: storage
    definition:
      name: storage_delete_bucket
      description: 버킷 하나를 삭제한다. 되돌릴 수 없다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }

  - id: database_list_dbs
    kind: tool
    group: database
    keywords: [데이터베이스, DB, MySQL]
    definition:
      name: database_list_dbs
      description: 프로젝트의 데이터베이스 목록과 상태를 조회한다.
      parameters: { type: object, properties: { project: { type: string } }, required: [project] }
  - id: database_get_db
    kind: tool
    group: database
    definition:
      name: database_get_db
      description: 데이터베이스 하나의 설정을 조회한다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }
  - id: database_get_db_metrics
    kind: tool
    group: database
    definition:
      name: database_get_db_metrics
      description: 데이터베이스의 최근 사용량 지표를 조회한다.
      parameters: { type: object, properties: { name: { type: string }, hours: { type: integer } }, required: [name] }
  - id: database_update_db
    kind: tool
    group: database
    definition:
      name: database_update_db
      description: 데이터베이스의 설정이나 용량을 변경한다.
      parameters: { type: object, properties: { name: { type: string }, changes: { type: object } }, required: [name, changes] }
  - id: database_delete_db
    kind: tool
    group: database
    definition:
      name: database_delete_db
      description: 데이터베이스 하나를 삭제한다. 되돌릴 수 없다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }

  - id: dns_list_zones
    kind: tool
    group: dns
    keywords: [도메인, 레코드]
    definition:
      name: dns_list_zones
      description: 프로젝트의 DNS 존 목록과 상태를 조회한다.
      parameters: { type: object, properties: { project: { type: string } }, required: [project] }
  - id: dns_get_zone
    kind: tool
    group: dns
    definition:
      name: dns_get_zone
      description: DNS 존 하나의 설정을 조회한다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }
  - id: dns_get_zone_metrics
    kind: tool
    group: dns
    definition:
      name: dns_get_zone_metrics
      description: DNS 존의 최근 사용량 지표를 조회한다.
      parameters: { type: object, properties: { name: { type: string }, hours: { type: integer } }, required: [name] }
  - id: dns_update_zone
    kind: tool
    group: dns
    definition:
      name: dns_update_zone
      description: DNS 존의 설정이나 용량을 변경한다.
      parameters: { type: object, properties: { name: { type: string }, changes: { type: object } }, required: [name, changes] }
  - id: dns_delete_zone
    kind: tool
    group: dns
    definition:
      name: dns_delete_zone
      description: DNS 존 하나를 삭제한다. 되돌릴 수 없다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }

  - id: balancer_list_balancers
    kind: tool
    group: balancer
    keywords: [로드 밸런서, LB]
    definition:
      name: balancer_list_balancers
      description: 프로젝트의 로드 밸런서 목록과 상태를 조회한다.
      parameters: { type: object, properties: { project: { type: string } }, required: [project] }
  - id: balancer_get_balancer
    kind: tool
    group: balancer
    definition:
      name: balancer_get_balancer
      description: 로드 밸런서 하나의 설정을 조회한다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }
  - id: balancer_get_balancer_metrics
    kind: tool
    group: balancer
    definition:
      name: balancer_get_balancer_metrics
      description: 로드 밸런서의 최근 사용량 지표를 조회한다.
      parameters: { type: object, properties: { name: { type: string }, hours: { type: integer } }, required: [name] }
  - id: balancer_update_balancer
    kind: tool
    group: balancer
    definition:
      name: balancer_update_balancer
      description: 로드 밸런서의 설정이나 용량을 변경한다.
      parameters: { type: object, properties: { name: { type: string }, changes: { type: object } }, required: [name, changes] }
  - id: balancer_delete_balancer
    kind: tool
    group: balancer
    definition:
      name: balancer_delete_balancer
      description: 로드 밸런서 하나를 삭제한다. 되돌릴 수 없다.
      parameters: { type: object, properties: { name: { type: string } }, required: [name] }

  - id: cache-notes
    kind: guideline
    title: 캐시 사용 안내
    group: cache
    text: 요금제를 바꾸면 노드가 하나씩 다시 시작된다. 복제본이 없는 클러스터는 그동안 1분쯤 끊긴다.

  - id: storage-notes
    kind: guideline
    title: 스토리지 사용 안내
    group: storage
    text: 공개 버킷은 보안팀의 승인이 있어야 만들 수 있다.

  - id: before-resizing
    kind: guideline
    condition: 용량을 늘리거나 줄이려고 할 때
    text: 바뀌는 월 요금을 먼저 알려 주고, 진행할지 묻는다.

  - id: before-deleting
    kind: guideline
    condition: 자원을 삭제하려고 할 때
    text: 백업이 있는지 먼저 확인하도록 안내한다.

  - id: cannot-connect
    kind: guideline
    condition: 접속이 안 된다고 할 때
    text: 방화벽 규칙부터 조회해 본다.

  - id: clusters
    kind: tool_result
    priority: 1
    tool: cache_list_clusters
    arguments: { project: shop }
    user: u-08
    fetched_at: 2026-08-03T09:11:58+09:00
    result:
      clusters:
        - { name: session-store, plan: m8, mem_pct: 93, state: running }
        - { name: cart, plan: m4, mem_pct: 81, state: running }
        - { name: search-hints, plan: m16, mem_pct: 74, state: running }
        - { name: rate-limits, plan: m2, mem_pct: 65, state: running }
        - { name: catalogue, plan: m8, mem_pct: 62, state: running }
        - { name: prices, plan: m4, mem_pct: 59 }
        - { name: coupons, plan: m16, mem_pct: 59, state: running }
        - { name: feed, plan: m2, mem_pct: 56, state: running }
        - { name: reviews, plan: m8, mem_pct: 53, state: running }
        - { name: geo, plan: m4, mem_pct: 53, state: running }
        - { name: stock, plan: m16, mem_pct: 50, state: running }
        - { name: banners, plan: m2, mem_pct: 47, state: running }
        - { name: rankings, plan: m8, mem_pct: 47, state: running }
        - { name: tokens, plan: m4, mem_pct: 44, state: running }
        - { name: wishlist, plan: m16, mem_pct: 41, state: running }
        - { name: delivery, plan: m2, mem_pct: 41, state: running }
        - { name: points, plan: m8, mem_pct: 38, state: running }
        - { name: alerts, plan: m4, mem_pct: 35, state: running }
        - { name: ab-tests, plan: m16, mem_pct: 35, state: running }
        - { name: chat-state, plan: m2, mem_pct: 32, state: running }
        - { name: exports, plan: m8, mem_pct: 29, state: running }
        - { name: previews, plan: m4, mem_pct: 29, state: running }
        - { name: sitemap, plan: m16, mem_pct: 26, state: running }
        - { name: sandbox, plan: m2, mem_pct: 23, state: running }
