# The first stage of the `chia` starter. chia-second.yaml goes on from its adapter file.
# Data: Chia (Kury et al. 2020), trial eligibility criteria in brat format, split by trial.
#   bartner train chia-starter --train FOLDER_OF_SPLITS --output runs/chia-first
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
newline_ends_sentence: true  # a line is a criterion

lora_rank: 28
lora_alpha: 28
num_train_epochs: 4
learning_rate: 8e-4
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
eval_steps: 1260
load_best_model_at_end: false
seed: 1
