# OntoNotes 5 English without the New Testament part, with the settings of Yan et al. 2021. They report F1 90.38.
# Data: licensed, LDC2013T19, as CoNLL-2012 columns.
#   bartner train ontonotes --train FOLDER_OF_SPLITS --output runs/ontonotes
model: facebook/bart-large
labels:
  PERSON: person
  NORP: nationality or religious or political group
  FAC: facility
  ORG: organization
  GPE: country or city or state
  LOC: location
  PRODUCT: product
  EVENT: event
  WORK_OF_ART: work of art
  LAW: law
  LANGUAGE: language
  DATE: date
  TIME: time
  PERCENT: percent
  MONEY: money
  QUANTITY: quantity
  ORDINAL: ordinal
  CARDINAL: cardinal
# Not run on the real corpus, so it has no expected_counts. Check the label names with `bartner inspect`.

representation: word
num_beams: 1

num_train_epochs: 30
learning_rate: 1e-5
warmup_steps: 0.01
per_device_train_batch_size: 16
weight_decay: 0.01
max_grad_norm: 0
max_grad_value: 5
