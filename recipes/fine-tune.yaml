# What `bartner train` uses when it is given no recipe, and a starter or another trained model to go on from.
# The model keeps its design, and its way of cutting text.
#   bartner train --model general --train annotations/ --output runs/mine
model: general

lora_rank: 32  # with no recipe named, an adapter keeps its own
lora_alpha: 32
augment: true
discontinuous_repeats: 3
dev_fraction: 0.15
num_train_epochs: 8
learning_rate: 5e-4
per_device_train_batch_size: 8
logging_steps: 10
