"""Prints the ids that vLLM's own request handling and Python transformers give to each request, for each model.

usage: transformers_ids.py REQUESTS.jsonl MODEL_FOLDER...
The output is a line of JSON for each model: a list with each request's ids, or null where the template refuses it.
"""

import json
import os
import sys
from types import SimpleNamespace

os.environ["VLLM_LOGGING_LEVEL"] = "CRITICAL"

from transformers import AutoTokenizer
from vllm.entrypoints.openai.chat_completion.protocol import ChatCompletionRequest
from vllm.renderers import hf

# All that vLLM asks of a model when a request has only text.
TEXT_MODEL = SimpleNamespace(
    multimodal_config=None, enable_prompt_embeds=False, allowed_local_media_path="", allowed_media_domains=None
)


def rendered(tokenizer, template, line):
    request = ChatCompletionRequest.model_validate(json.loads(line))
    content_format = hf._detect_content_format(template, default="string")
    messages = hf.parse_chat_messages(request.messages, TEXT_MODEL, content_format)[0]
    if any(message["role"] == "developer" for message in messages) and not hf._detect_developer_role_support(template):
        messages = hf._consolidate_system_messages(hf._convert_developer_to_system(messages))
    effort = request.reasoning_effort
    settings = {"reasoning_effort": effort, "enable_thinking": effort != "none"} if effort else {}
    try:
        return tokenizer.apply_chat_template(
            messages,
            chat_template=template,
            tools=[tool.model_dump() for tool in request.tools] if request.tools else None,
            add_generation_prompt=request.add_generation_prompt,
            continue_final_message=request.continue_final_message,
            tokenize=False,
            **{**settings, **(request.chat_template_kwargs or {})},
        )
    except Exception:
        return None


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as requests:
        lines = requests.readlines()
    for folder in sys.argv[2:]:
        tokenizer = AutoTokenizer.from_pretrained(folder)
        texts = [rendered(tokenizer, tokenizer.chat_template, line) for line in lines]
        print(json.dumps([None if text is None else tokenizer.encode(text, add_special_tokens=False) for text in texts]))
