# Adverse reactions in US drug labels, as raw text: all the weights of a small encoder, drafted and verified.
# Data: the training set of TAC 2017's ADR track (Roberts et al. 2017), in brat format, split by drug.
#   bartner train tac-adr --train FOLDER_OF_SPLITS --output runs/tac-adr
model: sentence-transformers/all-MiniLM-L6-v2
labels:
  AdverseReaction: adverse reaction
  Severity: severity
  Factor: factor
  DrugClass: drug class
  Negation: negation
  Animal: animal

span_scorer: true
verifier: true
longest_run: 48  # a list's last item can lie far from the words that it shares
attention_dropout: 0

freeze_embeddings: true
discontinuous_repeats: 1
made_up_lists: 0.05
num_train_epochs: 2
learning_rate: 2e-4
warmup_steps: 0.04
per_device_train_batch_size: 8
eval_strategy: "no"
save_steps: 500
seed: 1
