# The last stage of the `chia` starter, an adapter over BART-base for nested and discontinuous clinical entities.
# Data: Chia (Kury et al. 2020), trial eligibility criteria in brat format, split by trial.
#   cp runs/chia-first/adapter.safetensors chia-first.safetensors    # from the recipe chia-starter
#   bartner train chia-second --train FOLDER_OF_SPLITS --output runs/chia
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
verifier: true
discontinuous_power: 0.5
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0
fold_case: true
see_layout: true
across_sentences: true
normalize: true

lora_rank: 28
lora_alpha: 28
warm_start: chia-first.safetensors
augment: true
num_train_epochs: 4
learning_rate: 7e-4
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
eval_strategy: "no"
save_steps: 200
seed: 1
