# CADEC's adverse drug reactions with BART-base, sized for two CPU cores.
# The corpus (Karimi et al. 2015) comes from CSIRO's data portal; the split is that of Dai et al. 2020.
#   bartner train cadec-base --train FOLDER_OF_SPLITS --output runs/cadec-base
model: facebook/bart-base
labels:
  ADR: adverse drug reaction

decoder_layers: 2
feed_encoder_state: true
newline_ends_sentence: true  # a post has one sentence a line
num_beams: 4

freeze_embeddings: true
num_train_epochs: 4
learning_rate: 1e-4
warmup_steps: 0.06
per_device_train_batch_size: 16
max_grad_norm: 1
seed: 1
