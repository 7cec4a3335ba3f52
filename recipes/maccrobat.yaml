# MACCROBAT's entities, attributes and relations, from its brat files: LoRA over DistilRoBERTa.
# The corpus is by Caufield et al. 2019, in our own split of 156, 21 and 23 case reports.
#   bartner train maccrobat --train FOLDER_OF_SPLITS --output runs/maccrobat
model: distilbert/distilroberta-base

span_scorer: true
verifier: true
longest_run: 12
attention_dropout: 0

lora_rank: 32
lora_alpha: 32
num_train_epochs: 3
learning_rate: 1e-3
warmup_steps: 0.04
per_device_train_batch_size: 16
train_sampling_strategy: group_by_length
max_grad_norm: 1
eval_strategy: "no"
save_steps: 200
seed: 1
