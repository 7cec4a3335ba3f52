# The `general-multilingual` starter: an open model whose backbone also reads its labels, so that it is one download.
# Data: that of `general`, and passages and public corpora in other languages, from general_corpus.py --multilingual.
# No text in Dutch, Russian or Romanian is among them: those stand for languages that were not trained on.
#   bartner train general-multilingual-starter --train FOLDER_OF_CORPORA --output runs/general-multilingual
model: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
label_encoder: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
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

span_scorer: true
verifier: true
longest_run: 32
verifier_share: 0.25
least_verified: 0.05
threshold: 0.15
attention_dropout: 0
see_layout: true
across_sentences: true
normalize: true
split_particles: true
window_size: 256

lora_rank: 16
lora_alpha: 32
augment: true
max_steps: 1600  # four fifths of an epoch
learning_rate: 7e-4
warmup_steps: 0.04
per_device_train_batch_size: 10
train_sampling_strategy: group_by_length
max_grad_norm: 1
save_steps: 200
seed: 1

corpora:
  "*-facts-*.jsonl": 0.8
  "*-notes-*.jsonl": 0.7
  "*-papers-*.jsonl": 0.5
  "*-press-*.jsonl": 0.7
  clinical-*.jsonl: 0.12
  contracts-*.jsonl: 0.15
  forms-*.jsonl: 0.15
  gaps-*.jsonl: 0.1
  logs-*.jsonl: 0.15
  mail-*.jsonl: 0.15
  medications-*.jsonl: 0.2
  news-*.jsonl: 0.12
  posts-*.jsonl: 0.12
  receipts-*.jsonl: 0.12
  roles-*.jsonl: 0.2
  passages-wider.jsonl: 0.8
  fewnerd_a.jsonl: 0.1
  fewnerd_b.jsonl: 0.08
  redocred-*.jsonl: 0.06
  presidio.jsonl: 0.1
  tab.jsonl: 0.08
  meddocan.jsonl: 0.14
  multiconer2.jsonl: 0.12
  multiconer2_de.jsonl: 0.4
  multiconer2_sv.jsonl: 0.25
  multiconer2_uk.jsonl: 1.5
  multiconer2_es.jsonl: 0.7
  multiconer2_fr.jsonl: 0.6
  multiconer2_it.jsonl: 0.6
  multiconer2_pt.jsonl: 0.5
  multiconer2_fa.jsonl: 0.3
  multiconer2_hi.jsonl: 0.06
  multiconer2_zh.jsonl: 0.08
  uner_*.jsonl: 0.06
