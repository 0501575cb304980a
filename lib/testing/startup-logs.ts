// vLLM's start-up lines, with the figures of public logs.

/** Qwen3.6-27B on two A100s. */
export const HYBRID_LOG = `(APIServer pid=1) INFO 08-13 11:31:26 [api_utils.py:273] non-default args: {'model': 'Qwen/Qwen3.6-27B', 'max_model_len': 65536, 'tensor_parallel_size': 2}
(EngineCore pid=2) INFO 08-13 11:32:08 [core.py:121] Initializing a V1 LLM engine (v0.27.1) with config: model='Qwen/Qwen3.6-27B', max_seq_len=65536, tensor_parallel_size=2, pipeline_parallel_size=1, quantization=None, kv_cache_dtype=auto, enable_prefix_caching=False
(Worker_TP0 pid=3) INFO 08-13 11:33:39 [weight_utils.py:829] Prefetching checkpoint files (num_threads=8, block_size=16777216 bytes)
(Worker_TP0 pid=3) INFO 08-13 11:34:43 [gpu_model_runner.py:5405] Model loading took 25.69 GiB memory and 65.362530 seconds
(Worker_TP0 pid=3) INFO 08-13 11:34:43 [interface.py:911] Setting attention block size to 784 tokens to ensure that attention page size is >= mamba page size.
(Worker_TP0 pid=3) INFO 08-13 11:39:03 [gpu_worker.py:563] Available KV cache memory: 44.73 GiB
(EngineCore pid=2) INFO 08-13 11:39:03 [kv_cache_utils.py:2235] GPU KV cache size: 1,407,894 tokens
(EngineCore pid=2) INFO 08-13 11:39:03 [kv_cache_utils.py:2236] Maximum concurrency for 65,536 tokens per request: 21.48x
(Worker_TP0 pid=3) INFO 08-13 11:39:21 [gpu_worker.py:789] Free memory on device (78.1/79.25 GiB) on startup. Desired GPU memory utilization is (0.92, 72.91 GiB).
`;

/** Qwen3-14B on an L40S. */
export const DENSE_LOG = `(APIServer pid=1) INFO 09-20 10:00:00 [api_utils.py:273] non-default args: {'model': 'Qwen/Qwen3-14B'}
(EngineCore pid=2) INFO 09-20 10:00:09 [core.py:121] Initializing a V1 LLM engine (v0.29.0) with config: model='Qwen/Qwen3-14B', max_seq_len=40960, tensor_parallel_size=1, pipeline_parallel_size=1, quantization=None, kv_cache_dtype=auto, enable_prefix_caching=True
(EngineCore pid=2) INFO 09-20 10:00:10 [weight_utils.py:829] Prefetching checkpoint files (num_threads=8, block_size=16777216 bytes)
(EngineCore pid=2) INFO 09-20 10:00:30 [model_runner.py:404] Model loading took 27.52 GiB memory and 20.1 seconds
(EngineCore pid=2) INFO 09-20 10:01:00 [gpu_worker.py:625] Available KV cache memory: 11.06 GiB
(EngineCore pid=2) INFO 09-20 10:01:00 [gpu_worker.py:640] The current --gpu-memory-utilization=0.9200 is equivalent to --gpu-memory-utilization=0.9079 without CUDA graph memory profiling. To keep the size, increase --gpu-memory-utilization to 0.9321.
(EngineCore pid=2) INFO 09-20 10:01:00 [kv_cache_utils.py:2032] GPU KV cache size: 72,496 tokens, Maximum concurrency for 40,960 tokens per request: 1.77x
`;

export const cacheMetrics = (blocks, engines = 1) =>
  [
    '# TYPE vllm:cache_config_info gauge',
    ...Array.from(
      { length: engines },
      (_, engine) =>
        `vllm:cache_config_info{block_size="16",cache_dtype="auto",enable_prefix_caching="True",engine="${engine}",gpu_memory_utilization="0.9",num_gpu_blocks="${blocks}",num_gpu_blocks_override="None"} 1.0`,
    ),
    'vllm:num_requests_running{engine="0",model_name="chat"} 7.0',
  ].join('\n');
