# The `chia` starter: an adapter over BART-base for nested and discontinuous clinical entities.
# Data: Chia (Kury et al. 2020), trial eligibility criteria in brat format, split by trial.
#   bartner train chia-starter --train FOLDER_OF_SPLITS --output runs/chia
model: facebook/bart-base
labels:
  Condition: condition
  Qualifier: qualifier
  Value: value
  Drug: drug
  Procedure: procedure
  Temporal: time
  Measurement: measurement
  Person: person
  Observation: observation
  Reference_point: reference
  Negation: negation
  Multiplier: frequency
  Mood: mood
  Device: device
  Visit: visit
expected_counts:
  train: {records: 1574, entities: 31717}

decoder_layers: 2
feed_encoder_state: true
monotonic_pointers: true
span_scorer: true
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0

lora_rank: 28
lora_alpha: 28
num_train_epochs: 4
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
seed: 1

stages:
  - verifier: false
    newline_ends_sentence: true  # a line is a criterion
    learning_rate: 8e-4
    eval_steps: 1260
    load_best_model_at_end: false
  - verifier: true
    discontinuous_power: 0.5
    fold_case: true
    see_layout: true
    across_sentences: true
    normalize: true
    augment: true
    learning_rate: 7e-4
    eval_strategy: "no"
    save_steps: 200
