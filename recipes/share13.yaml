# ShARe 2013, with the settings of Yan et al. 2021. They report F1 79.69.
# Data: licensed, from PhysioNet, prepared with the scripts of Dai et al. 2020 in their inline format.
#   bartner train share13 --train FOLDER_OF_SPLITS --output runs/share13
model: facebook/bart-large
labels:
  Disorder: disorder
# Not run on the real corpus, so it has no expected_counts. Check the label names with `bartner inspect`.

representation: word
pointer_mlp: false
num_beams: 4

num_train_epochs: 30
learning_rate: 2e-5
warmup_steps: 0.01
per_device_train_batch_size: 16
weight_decay: 0.01
max_grad_norm: 0
max_grad_value: 5
