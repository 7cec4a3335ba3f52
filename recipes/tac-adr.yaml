# Adverse reactions in US drug labels, as raw text: LoRA over BART-base, drafted and verified.
# Data: the training set of TAC 2017's ADR track (Roberts et al. 2017), in brat format, split by drug.
#   bartner train tac-adr --train FOLDER_OF_SPLITS --output runs/tac-adr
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
verifier: true
longest_run: 48  # a list's last item can lie far from the words that it shares
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0
fold_capitals: true
see_layout: true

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
