"""Train the part-of-speech tagger on text that spaCy has tagged."""

import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import torch

from handshift.languages.english.tagger import FORMAT, SPELLING_BUCKETS, TAGS, token_codes
from handshift.languages.english.tokens import TokenCoder, level, tokenize
from handshift.models.archive import pack_words, save_arrays
from training.convolution import ConvolutionStack, half, one_cycle
from training.datasets import corpus_arguments, read_works

# Blogs have the widest modern vocabulary; the stories' spacing is damaged.
WORDS = {"blogs": 1_500_000, "stories": 100_000}
OTHER_WORDS = 500_000
VOCABULARY, WINDOW, BATCH, EPOCHS, WORD_DROPOUT = 30_000, 64, 96, 5, 0.05


def sample_paragraphs(corpora: list[Path]) -> list[list[str]]:
    chosen = []
    shuffler = random.Random(0)
    for path in corpora:
        works = list(read_works(path))
        paragraphs = [paragraph for work in works for paragraph in work.paragraphs]
        shuffler.shuffle(paragraphs)
        wanted = WORDS.get(works[0].genre, OTHER_WORDS)
        while paragraphs and wanted > 0:
            chosen.append(tokenize(level(paragraphs.pop())))
            wanted -= len(chosen[-1])
    shuffler.shuffle(chosen)
    return [tokens for tokens in chosen if tokens]


def teacher_tags(paragraphs: list[list[str]], python: str, model: str) -> list[int]:
    tagged = subprocess.run(
        [python, "-I", Path(__file__).with_name("teacher.py"), model],
        input="\n".join(map(json.dumps, paragraphs)),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    numbers = {name: number for number, name in enumerate(TAGS)}
    lines = map(json.loads, tagged.stdout.splitlines())
    return [numbers.get(name, numbers["SYM"]) for names in lines for name in names]


def main() -> None:
    parser = corpus_arguments(__doc__, "tagger.npz")
    parser.add_argument("--teacher-python", default=sys.executable, help="a Python with spaCy")
    parser.add_argument("--teacher", default="en_core_web_sm")
    options = parser.parse_args()
    paragraphs = sample_paragraphs(options.corpora)
    tags = torch.tensor(teacher_tags(paragraphs, options.teacher_python, options.teacher))
    tokens = [token.strip() for paragraph in paragraphs for token in paragraph]
    common = Counter(token.lower() for token in tokens).most_common(VOCABULARY)
    words = [word for word, count in common if count > 2]
    vocabulary = {word: row for row, word in enumerate(words, 1)}
    codes = torch.from_numpy(TokenCoder(lambda token: token_codes(token, vocabulary))(tokens))

    torch.manual_seed(0)
    stack = ConvolutionStack(SPELLING_BUCKETS + len(words) + 1, 48, 96, (1, 1, 2))
    output = torch.nn.Linear(96, len(TAGS))
    optimizer = torch.optim.AdamW([*stack.parameters(), *output.parameters()], 6e-3, fused=True)
    steps = EPOCHS * len(tokens) // (WINDOW * BATCH) + 1
    schedule = one_cycle(optimizer, steps)
    for step in range(steps):
        places = torch.randint(len(tokens) - WINDOW, (BATCH, 1)) + torch.arange(WINDOW)
        batch = codes[places]
        batch[..., 0][torch.rand(places.shape) < WORD_DROPOUT] = SPELLING_BUCKETS
        scores = output(stack(batch))
        loss = torch.nn.functional.cross_entropy(scores.flatten(0, 1), tags[places].flatten())
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        if step % 200 == 0:
            agreement = np.mean((scores.argmax(2) == tags[places]).numpy())
            print(f"step {step} of {steps}: agrees with the teacher on {agreement:.1%}", flush=True)
    arrays = {"output": half(output.weight.T), "output_bias": half(output.bias)}
    save_arrays(options.output, *FORMAT, stack.arrays() | arrays | {"words": pack_words(words)})


if __name__ == "__main__":
    main()
