"""A stand-in for the sentence encoder of links: a table of random vectors, in which a few words are synonyms."""

from itertools import product
from string import ascii_lowercase, digits

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

SYNONYMS = [("kidney", "renal"), ("liver", "hepatic")]


def save(folder):
    pieces = [*ascii_lowercase, *digits, *map("".join, product(ascii_lowercase, repeat=2))]
    names = ["[UNK]", *(word for pair in SYNONYMS for word in pair), *pieces, *(f"##{each}" for each in pieces)]
    tokenizer = Tokenizer(models.WordPiece({name: number for number, name in enumerate(names)}, unk_token="[UNK]"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.BertNormalizer(), pre_tokenizers.Whitespace()
    tokenizer.save(str(folder / "tokenizer.json"))
    table = np.random.default_rng(0).normal(size=(len(names), 64)).astype(np.float32)
    for one, other in SYNONYMS:
        table[names.index(other)] = table[names.index(one)]
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "encoder",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, None)],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(table, "table")],
    )
    (folder / "onnx").mkdir()
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, folder / "onnx/model_quantized.onnx")
    return folder
