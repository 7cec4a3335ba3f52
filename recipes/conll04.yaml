# CoNLL04's entities and relations: LoRA over RoBERTa-base. The relations need no setting.
# The corpus is by Roth and Yih 2004, in its usual split of 922, 231 and 288 sentences.
#   bartner train conll04 --train FOLDER_OF_SPLITS --output runs/conll04
model: FacebookAI/roberta-base

span_scorer: true
verifier: true
longest_run: 12
attention_dropout: 0
across_sentences: true
window_overlap: 128  # a relation reaches as far as two windows overlap

lora_rank: 32
lora_alpha: 32
num_train_epochs: 8
learning_rate: 7e-4
warmup_steps: 0.04
per_device_train_batch_size: 10
train_sampling_strategy: group_by_length
max_grad_norm: 1
eval_strategy: "no"
save_steps: 200
seed: 1
