# The `multilingual` starter: an adapter over a multilingual encoder for people, organisations and places.
# Data: Universal NER (Mayhew et al. 2024) in four languages, and some English, gathered by multilingual_corpus.py.
#   bartner train multilingual-starter --train FOLDER_OF_SPLITS --output runs/multilingual
model: google-bert/bert-base-multilingual-cased
labels:
  PER: person
  ORG: organization
  LOC: location

encoder_layers: 8
span_scorer: true
verifier: true
longest_run: 20
pointer_dropout: 0.1
attention_dropout: 0
see_layout: true
across_sentences: true
normalize: true

lora_rank: 32
lora_alpha: 32
augment: true
num_train_epochs: 1
learning_rate: 8e-4
warmup_steps: 0.04
per_device_train_batch_size: 6
max_grad_norm: 1
eval_strategy: "no"
save_steps: 300
seed: 1
