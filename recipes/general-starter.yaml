# The `general` starter, an open model, which takes its labels at run time.
# Data: model-labelled passages and public corpora, gathered by general_corpus.py.
#   bartner train general-starter --train FOLDER_OF_CORPORA --output runs/general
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
warmup_steps: 0.04
per_device_train_batch_size: 12
train_sampling_strategy: group_by_length
max_grad_norm: 1
save_steps: 300

stages:
  - corpora:
      passages.jsonl: 1
      fewnerd_a.jsonl: 0.2
      fewnerd_b.jsonl: 0.15
      multiconer2.jsonl: 0.2
      wfb.jsonl: 0.34
      snips-AddToPlaylist.jsonl: 0.03
      snips-BookRestaurant.jsonl: 0.05
      snips-GetWeather.jsonl: 0.03
      snips-PlayMusic.jsonl: 0.06
      snips-RateBook.jsonl: 0.03
      snips-SearchCreativeWork.jsonl: 0.05
      snips-SearchScreeningEvent.jsonl: 0.03
      hwu64.jsonl: 0.05
      presidio.jsonl: 0.15
      btc.jsonl: 0.03
      maccrobat.jsonl: 0.05
      bionlp13cg.jsonl: 0.03
      bc5cdr.jsonl: 0.03
      chia.jsonl: 0.05
      tac.jsonl: 0.06
    discontinuous_repeats: 1
    num_train_epochs: 3
    learning_rate: 7e-4
    seed: 1
  - corpora:
      passages-wider.jsonl: 1
      multiconer2.jsonl: 0.08
      presidio.jsonl: 0.1
      tac.jsonl: 0.05
    discontinuous_repeats: 2
    num_train_epochs: 1
    learning_rate: 3e-4
    seed: 2
    earlier_share: 0.5
  - corpora:  # close labels, identifiers, attributes and relations
      clinical-*.jsonl: 0.5
      contracts-*.jsonl: 0.6
      duties-*.jsonl: 0.6
      forms-*.jsonl: 0.6
      gaps-*.jsonl: 0.6
      logs-*.jsonl: 0.6
      mail-*.jsonl: 0.6
      medications-*.jsonl: 0.6
      news-*.jsonl: 0.6
      pairs-*.jsonl: 0.6
      posts-*.jsonl: 0.6
      receipts-*.jsonl: 0.6
      roles-*.jsonl: 0.6
      shorthand-*.jsonl: 0.6
      states-*.jsonl: 0.6
      redocred-nouns.jsonl: 0.18
      redocred-verbs.jsonl: 0.18
      maccrobat.jsonl: 0.12
      chia.jsonl: 0.04
      tab.jsonl: 0.15
      meddocan.jsonl: 0.025
      passages-wider.jsonl: 0.5
      multiconer2.jsonl: 0.08
      fewnerd_a.jsonl: 0.03
      fewnerd_b.jsonl: 0.02
      presidio.jsonl: 0.1
      btc.jsonl: 0.025
      tac.jsonl: 0.04
    longest_run: 32
    window_size: 256
    per_device_train_batch_size: 10
    discontinuous_repeats: 1
    num_train_epochs: 1
    learning_rate: 4.5e-4
    head_learning_rate: 7e-4
    warmup_steps: 0.02
    seed: 4
    earlier_share: 0.25
