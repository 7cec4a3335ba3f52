"""Taggers to hold the pointer model against: a perceptron, BERT-MLP and BERT-CRF."""
