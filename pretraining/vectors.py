"""Makes the table of word vectors, from a sentence encoder that reads each word alone."""

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer
from wordfreq import top_n_list

from constraints.general.vectors import FILE, unit

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WORDS, SIZE = 40_000, 160  # A byte a number, so that the table takes 6.4 MB.
BATCH = 500


def make_vectors() -> None:
    """Write the vectors of the commonest English words."""
    words = [w for w in top_n_list("en", 2 * WORDS) if w.isascii() and w.isalpha()][:WORDS]
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER)
    batches = []
    with torch.inference_mode():
        for start in range(0, len(words), BATCH):
            tokens = tokenizer(words[start : start + BATCH], padding=True, return_tensors="pt")
            states = encoder(**tokens).last_hidden_state * tokens["attention_mask"][..., None]
            batches.append(states.sum(axis=1).numpy())
    vectors = unit(np.vstack(batches))
    vectors -= vectors.mean(axis=0)
    _, axes = np.linalg.eigh(vectors.T @ vectors)
    vectors = vectors @ axes[:, ::-1][:, :SIZE]
    table = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
    np.savez(FILE, words=np.frombuffer(" ".join(words).encode(), np.uint8), table=table)
