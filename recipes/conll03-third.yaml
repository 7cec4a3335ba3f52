# The last stage of the `conll03` starter, which is the mean of this stage's weights and the second's.
# Data: Tjong Kim Sang and De Meulder 2003; the Reuters text comes from NIST, for research.
#   cp runs/conll03-second/adapter.safetensors conll03-second.safetensors    # from the recipe conll03-second
#   bartner train conll03-third --train FOLDER_OF_SPLITS --output runs/conll03-third
#   python average.py conll03-second.safetensors runs/conll03-third/adapter.safetensors conll03.safetensors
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
verifier_share: 0  # on dev the draft alone scores as well, and the decoder is then never run
threshold: 0.6
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0
fold_case: true
see_layout: true
across_sentences: true
normalize: true

lora_rank: 32
lora_alpha: 32
warm_start: conll03-second.safetensors
augment: true
num_train_epochs: 4
learning_rate: 5e-4
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
eval_strategy: "no"
save_steps: 200
seed: 2
