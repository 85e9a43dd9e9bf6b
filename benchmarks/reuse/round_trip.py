"""A way of rewording that training never saw: into German by T5, and back by Flan-T5.

The first run needs torch and transformers, and takes some minutes. The result is cached.
"""

import json
import random

from training.datasets import CACHE
from training.reuse.reworded_cases import (
    Case,
    chatgpt_essays,
    inserted,
    model_essays,
    sentence_runs,
    split_sentences,
    student_essays,
)

CACHED = CACHE / "round-trip.json"
LEGS = (
    ("google-t5/t5-small", "translate English to German: "),
    ("google/flan-t5-base", "Translate German to English: "),
)
PROMPTS = 25
_BATCH, _MOST_TOKENS = 50, 80


def round_trip_cases() -> list[Case]:
    """Five sentences of ChatGPT's essay on a `dev` prompt, in the student's essay."""
    sources, hosts, chance = chatgpt_essays(), student_essays(), random.Random(0)
    prompts = sorted({essay.prompt for essay in model_essays("dev")})[:PROMPTS]
    runs = {prompt: sentence_runs(sources[prompt]) for prompt in prompts}
    passages = {prompt: split_sentences(chance.choice(run)) for prompt, run in runs.items() if run}
    changed = round_trip(sorted({each for passage in passages.values() for each in passage}))
    return [
        Case(at, sources[at], *inserted(" ".join(map(changed.get, passage)), hosts[at], chance))
        for at, passage in passages.items()
    ]


def round_trip(sentences: list[str]) -> dict[str, str]:
    known = json.loads(CACHED.read_text("utf-8")) if CACHED.exists() else {}
    if texts := (new := sorted(set(sentences) - known.keys(), key=len)):
        for name, instruction in LEGS:
            texts = _generate(name, [instruction + text for text in texts])
        known |= dict(zip(new, texts, strict=True))
        CACHED.write_text(json.dumps(known), "utf-8")
    return known


def _generate(name: str, prompts: list[str]) -> list[str]:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSeq2SeqLM.from_pretrained(name)
    answers = []
    for first in range(0, len(prompts), _BATCH):
        batch = tokenizer(prompts[first : first + _BATCH], padding=True, return_tensors="pt")
        longest = min(_MOST_TOKENS, batch["input_ids"].shape[1] * 3 // 2)
        tokens = model.generate(**batch, max_new_tokens=longest, do_sample=False, num_beams=1)
        answers += tokenizer.batch_decode(tokens, skip_special_tokens=True)
    return answers
