# The baseline of `tac-adr`: the design of `cadec-fast`, with the search and the vote, on the same corpus and schedule.
#   bartner train tac-search --train FOLDER_OF_SPLITS --output runs/tac-search
model: facebook/bart-base
labels:
  AdverseReaction: adverse reaction
  Severity: severity
  Factor: factor
  DrugClass: drug class
  Negation: negation
  Animal: animal

decoder_layers: 2
feed_encoder_state: true
monotonic_pointers: true
span_scorer: true
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0
fold_capitals: true

lora_rank: 32
lora_alpha: 32
discontinuous_repeats: 3
num_train_epochs: 2
learning_rate: 8e-4
warmup_steps: 0.04
per_device_train_batch_size: 8
eval_strategy: "no"
save_steps: 500
seed: 1
