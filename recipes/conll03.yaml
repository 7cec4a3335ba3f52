# CoNLL-2003 English, with the settings of Yan et al. 2021. They report F1 93.24,
# trained on train + dev with the epoch chosen on test; this recipe trains on train and chooses on dev.
# Data: Tjong Kim Sang and De Meulder 2003; the Reuters text comes from NIST, for research.
#   bartner train conll03 --train FOLDER_OF_SPLITS --output runs/conll03
model: facebook/bart-large
labels:
  PER: person
  ORG: organization
  LOC: location
  MISC: miscellaneous
expected_counts:
  train: {records: 14041, entities: 23499}
  dev: {records: 3250, entities: 5942}
  test: {records: 3453, entities: 5648}

representation: word
num_beams: 1

num_train_epochs: 30
learning_rate: 1e-5
warmup_steps: 0.01
per_device_train_batch_size: 16
weight_decay: 0.01
max_grad_norm: 0
max_grad_value: 5
