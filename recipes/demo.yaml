# A first run: a few minutes on demo.jsonl, whose sentences are model-written and model-labelled.
# They follow a dozen patterns, so the result shows how the package works and is of no use on real text.
model: facebook/bart-base
labels:
  Symptom: symptom
  Body: body part
  Drug: drug

decoder_layers: 2
feed_encoder_state: true

freeze_embeddings: true
max_steps: 160
eval_steps: 160
logging_steps: 20
learning_rate: 2e-4
per_device_train_batch_size: 8
save_only_model: true
