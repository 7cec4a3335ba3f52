# CADEC's adverse drug reactions: LoRA over a BART-large, drafted and verified.
# The corpus (Karimi et al. 2015) comes from CSIRO's data portal; the split is that of Dai et al. 2020.
#   bartner train cadec-large --train FOLDER_OF_SPLITS --output runs/cadec-large
model: facebook/bart-large-mnli
labels:
  ADR: adverse drug reaction

decoder_layers: 2
feed_encoder_state: true
monotonic_pointers: true
span_scorer: true
verifier: true
discontinuous_power: 0.5
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0
newline_ends_sentence: true  # a post has one sentence a line
fold_capitals: true

lora_rank: 32
lora_alpha: 32
discontinuous_repeats: 3
num_train_epochs: 4
learning_rate: 5e-4
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
eval_strategy: "no"
save_steps: 200
seed: 1
