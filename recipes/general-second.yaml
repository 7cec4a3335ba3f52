# The last stage of the `general` starter, an open model, which takes its labels at run time.
# Data: model-labelled passages and thirteen public corpora, gathered by general_corpus.py.
#   cp runs/general-first/adapter.safetensors general-first.safetensors    # from the recipe general-starter
#   bartner train general-second --train FOLDER_OF_CORPORA --output runs/general
#   python average.py general-first.safetensors runs/general/adapter.safetensors general.safetensors
model: FacebookAI/roberta-base
label_encoder: sentence-transformers/all-mpnet-base-v2
labels:  # for a call that names none
  - person
  - organization
  - location
  - product
  - event
  - date
  - time
  - amount of money
  - phone number
  - email address
  - street address
  - website
corpora:
  passages-wider.jsonl: 1
  multiconer2.jsonl: 0.08
  presidio.jsonl: 0.1
  tac.jsonl: 0.05
discontinuous_repeats: 2

span_scorer: true
verifier: true
longest_run: 14
verifier_share: 0.25
least_verified: 0.05
threshold: 0.15
attention_dropout: 0
fold_case: true
see_layout: true
across_sentences: true
normalize: true
window_size: 128

lora_rank: 32
lora_alpha: 32
augment: true
warm_start: general-first.safetensors
num_train_epochs: 1
learning_rate: 3e-4
warmup_steps: 0.04
per_device_train_batch_size: 12
train_sampling_strategy: group_by_length
max_grad_norm: 1
save_steps: 300
seed: 2
