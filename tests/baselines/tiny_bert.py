"""A tiny BERT with random weights, in whose vocabulary many words have several subwords."""

import string

import torch
from transformers import BertConfig, BertModel, BertTokenizer

from tests import tiny


def save_encoder(folder):
    pieces = [*string.ascii_letters, *string.digits, *string.punctuation]
    words = [word for document in tiny.DOCUMENTS for word in document.text.split() if word.isalpha()]
    names = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *pieces, *(f"##{piece}" for piece in pieces)]
    vocabulary = {name: number for number, name in enumerate(dict.fromkeys([*names, *(word[:4] for word in words)]))}
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=64, **sizes)).save_pretrained(folder)
    BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained(folder)
    return folder
