# What `bartner train` uses when it is given no recipe: the settings that did best on dev here, for any corpus.
#   bartner train default --train annotations/ --output runs/mine --learning_rate 4e-4
model: facebook/bart-base

decoder_layers: 2
feed_encoder_state: true
monotonic_pointers: true
span_scorer: true
verifier: true
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0

fold_case: true
see_layout: true
across_sentences: true
normalize: true

lora_rank: 32
lora_alpha: 32
augment: true
discontinuous_repeats: 3
num_train_epochs: 10
learning_rate: 8e-4
warmup_steps: 0.04
