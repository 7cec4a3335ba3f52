"""Tagging in ONNX Runtime. `model`, `pipeline` and `tokenizer` need no torch, and go into an exported folder."""
