model: example/tiny-bart
train: corpus.jsonl
dev_fraction: 0.0
discontinuous_repeats: 1
labels:
  Finding: pain
  Part: null
  Place: Oslo
expected_counts:
  train:
    entities: 14
    records: 8
representation: span
decoder_layers: 1
feed_encoder_state: true
monotonic_pointers: true
span_scorer: true
pointer_mlp: false
pointer_alpha: 0.7
dropout: 0.1
newline_ends_sentence: true
fold_capitals: true
window_size: 48
window_overlap: 12
freeze_embeddings: true
max_grad_value: 5.0
num_train_epochs: 10
per_device_train_batch_size: 4
per_device_eval_batch_size: 64
warmup_steps: 0.06
weight_decay: 0.01
logging_steps: 1.0
save_total_limit: 2
report_to: none
learning_rate: 0.01
max_steps: 4
save_strategy: 'no'
seed: 3
