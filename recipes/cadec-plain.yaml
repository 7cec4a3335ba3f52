# CADEC's adverse drug reactions with the paper's own architecture over BART-base, and a schedule for two CPU cores.
# The corpus (Karimi et al. 2015) comes from CSIRO's data portal; the split is that of Dai et al. 2020.
#   bartner train cadec-plain --train FOLDER_OF_SPLITS --output runs/cadec-plain
model: facebook/bart-base
labels:
  ADR: adverse drug reaction

attention_dropout: 0
activation_dropout: 0
newline_ends_sentence: true  # a post has one sentence a line
num_beams: 4

lora_rank: 32
lora_alpha: 32
num_train_epochs: 6
learning_rate: 6e-4
warmup_steps: 0.03
per_device_train_batch_size: 16
max_grad_norm: 1
eval_steps: 501
seed: 1
