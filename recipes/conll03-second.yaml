# The second stage of the `conll03` starter, an adapter over BART-base for people, organisations and places in English news.
# Data: Tjong Kim Sang and De Meulder 2003; the Reuters text comes from NIST, for research.
#   cp runs/conll03-first/adapter.safetensors conll03-first.safetensors    # from the recipe conll03-starter
#   bartner train conll03-second --train FOLDER_OF_SPLITS --output runs/conll03-second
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
span_scorer: true
verifier: true
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0
fold_case: true
see_layout: true
across_sentences: true
normalize: true

lora_rank: 32
lora_alpha: 32
warm_start: conll03-first.safetensors
augment: true
num_train_epochs: 3
learning_rate: 6e-4
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
eval_strategy: "no"
save_steps: 200
seed: 1
