# The model of Yan et al. 2021 over BART-base, with all its weights trained, for any corpus.
#   bartner train paper --train annotations/ --output runs/paper
# The recipes that are named after the paper's corpora have its settings for each, with BART-large.
model: facebook/bart-base

representation: word
feed_encoder_state: false
monotonic_pointers: false
span_scorer: false

num_train_epochs: 10
learning_rate: 5e-5
