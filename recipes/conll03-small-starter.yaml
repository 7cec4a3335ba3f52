# The `conll03-small` starter: an adapter over MiniLM-L6, trained on CoNLL-2003 and on text that `conll03` labels.
# Data: Tjong Kim Sang and De Meulder 2003; the Reuters text comes from NIST, for research.
# The unlabelled text is Wikipedia's: 3,090 sentences of Few-NERD (Ding et al. 2021), without its annotations.
#   bartner train conll03-small-starter --train FOLDER_OF_SPLITS --unlabelled TEXTS.jsonl --output runs/conll03-small
model: sentence-transformers/all-MiniLM-L6-v2
teacher: conll03
labels:
  PER: person
  ORG: organization
  LOC: location
  MISC: miscellaneous
expected_counts:
  train: {records: 14041, entities: 23499}
  dev: {records: 3250, entities: 5942}
  test: {records: 3453, entities: 5648}

see_case: true
span_scorer: true
verifier: true
verifier_share: 0  # on dev the draft alone scores as well, and the decoder is then never run
decoder_layers: 1
longest_run: 12
attention_dropout: 0
see_layout: true
across_sentences: true
normalize: true

lora_rank: 64
lora_alpha: 64
augment: true
num_train_epochs: 5
learning_rate: 1e-3
warmup_steps: 0.04
per_device_train_batch_size: 24
train_sampling_strategy: group_by_length
max_grad_norm: 1
eval_strategy: "no"
save_steps: 400
seed: 1
