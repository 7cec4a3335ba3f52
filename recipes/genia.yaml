# GENIA with five types, with the settings of Yan et al. 2021. They report F1 79.23.
# Data: Kim et al. 2003, from the GENIA project; annotations CC BY 3.0.
#   bartner train genia --train FOLDER_OF_SPLITS --output runs/genia
model: facebook/bart-large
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

representation: span
num_beams: 1

num_train_epochs: 30
learning_rate: 2e-5
warmup_steps: 0.01
per_device_train_batch_size: 16
weight_decay: 0.01
max_grad_norm: 0
max_grad_value: 5
