# The first stage of the `conll03` starter. conll03-second.yaml goes on from its adapter file.
# Data: Tjong Kim Sang and De Meulder 2003; the Reuters text comes from NIST, for research.
#   bartner train conll03-starter --train FOLDER_OF_SPLITS --output runs/conll03-first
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
recut_fraction: 0.25

decoder_layers: 2
feed_encoder_state: true
monotonic_pointers: true
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0
fold_capitals: true

lora_rank: 32
lora_alpha: 32
num_train_epochs: 5
learning_rate: 6e-4
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
eval_steps: 2195
seed: 1
