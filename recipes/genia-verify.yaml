# GENIA's five types of nested entity: LoRA over BART-base, drafted and verified.
# Data: Kim et al. 2003, from the GENIA project; annotations CC BY 3.0.
#   bartner train genia-verify --train FOLDER_OF_SPLITS --output runs/genia-verify
model: facebook/bart-base
labels:
  DNA: DNA
  RNA: RNA
  protein: protein
  cell_line: cell line
  cell_type: cell type
expected_counts:
  train: {records: 15023, entities: 45153}
  dev: {records: 1669, entities: 5365}
  test: {records: 1854, entities: 5506}

decoder_layers: 2
feed_encoder_state: true
monotonic_pointers: true
span_scorer: true
verifier: true
longest_run: 16
pointer_dropout: 0.1
attention_dropout: 0
activation_dropout: 0

lora_rank: 32
lora_alpha: 32
num_train_epochs: 2
learning_rate: 8e-4
warmup_steps: 0.04
per_device_train_batch_size: 16
max_grad_norm: 1
eval_strategy: "no"
save_steps: 100
seed: 1
