# CADEC's adverse drug reactions, with the settings of Yan et al. 2021. They report F1 70.64.
# Data: Karimi et al. 2015, from CSIRO's data portal, in the split of Dai et al. 2020.
#   bartner train cadec --train FOLDER_OF_SPLITS --output runs/cadec
model: facebook/bart-large
labels:
  ADR: adverse drug reaction
expected_counts:
  train: {records: 5340, entities: 4428}
  dev: {records: 1097, entities: 898}
  test: {records: 1160, entities: 990}

representation: word
newline_ends_sentence: true
num_beams: 4

num_train_epochs: 30
learning_rate: 2e-5
warmup_steps: 0.01
per_device_train_batch_size: 16
weight_decay: 0.01
max_grad_norm: 0
max_grad_value: 5
