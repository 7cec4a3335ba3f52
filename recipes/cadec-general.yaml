# CADEC's adverse drug reactions: the adapter of the starter `general`, trained further.
# The corpus (Karimi et al. 2015) comes from CSIRO's data portal; the split is that of Dai et al. 2020.
#   bartner train cadec-general --train FOLDER_OF_SPLITS --output runs/cadec-general
model: general
labels:
  ADR: adverse drug reaction
newline_ends_sentence: true  # a post has one sentence a line

lora_rank: 32
lora_alpha: 32
discontinuous_repeats: 1
num_train_epochs: 2
learning_rate: 3e-4
earlier_share: 0.15
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
eval_strategy: "no"
save_steps: 200
seed: 1
