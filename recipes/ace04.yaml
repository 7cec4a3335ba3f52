# ACE 2004, with the settings of Yan et al. 2021. They report F1 86.84.
# Data: licensed, LDC2005T09, in the split of Lu and Roth 2015.
#   bartner train ace04 --train FOLDER_OF_SPLITS --output runs/ace04
model: facebook/bart-large
labels:
  PER: person
  ORG: organization
  LOC: location
  FAC: facility
  GPE: geopolitical entity
  VEH: vehicle
  WEA: weapon
# Not run on the real corpus, so it has no expected_counts. Check the label names with `bartner inspect`.

representation: word
num_beams: 1

num_train_epochs: 30
learning_rate: 4e-5
warmup_steps: 0.01
per_device_train_batch_size: 16
weight_decay: 0.01
max_grad_norm: 0
max_grad_value: 5
