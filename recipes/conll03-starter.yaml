# The `conll03` starter: an adapter over BART-base for people, organisations and places in English news.
# Data: Tjong Kim Sang and De Meulder 2003; the Reuters text comes from NIST, for research.
#   bartner train conll03-starter --train FOLDER_OF_SPLITS --output runs/conll03
model: facebook/bart-base
labels:
  PER: person
  ORG: organization
  LOC: location
  MISC: miscellaneous
expected_counts:
  train: {records: 14041, entities: 23499}
  dev: {records: 3250, entities: 5942}
  test: {records: 3453, entities: 5648}

decoder_layers: 2
feed_encoder_state: true
monotonic_pointers: true
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0

lora_rank: 32
lora_alpha: 32
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1

stages:
  - recut_fraction: 0.25
    fold_capitals: true
    num_train_epochs: 5
    learning_rate: 6e-4
    eval_steps: 2195
    seed: 1
  - &second
    span_scorer: true
    verifier: true
    fold_case: true
    see_layout: true
    across_sentences: true
    normalize: true
    augment: true
    num_train_epochs: 3
    learning_rate: 6e-4
    eval_strategy: "no"
    save_steps: 200
    seed: 1
  - <<: *second
    verifier_share: 0  # on dev the draft alone scores as well, and the decoder is then never run
    threshold: 0.6
    num_train_epochs: 4
    learning_rate: 5e-4
    seed: 2
    earlier_share: 0.5
