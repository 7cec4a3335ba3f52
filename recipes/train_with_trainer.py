"""Training in plain Python: `python train_with_trainer.py FOLDER_OF_SPLITS OUTPUT [BACKBONE]`."""

import sys

from transformers import TrainingArguments, set_seed

from bartner_hf import BartForPointerNER, BartNerProcessor, BartNerTrainer, load_corpus


def main(folder: str, output: str, backbone: str = "facebook/bart-base") -> None:
    set_seed(1)
    corpus = load_corpus(folder)
    labels = sorted({entity["label"] for entities in corpus["train"]["entities"] for entity in entities})
    model = BartForPointerNER.from_bart(backbone, labels=labels)
    arguments = TrainingArguments(
        output,
        num_train_epochs=3,
        learning_rate=5e-5,
        warmup_steps=0.06,
        per_device_train_batch_size=16,
        eval_strategy="epoch",
        save_strategy="epoch",
        load_best_model_at_end=True,
        metric_for_best_model="f1",
    )
    trainer = BartNerTrainer(
        model,
        arguments,
        train_dataset=corpus["train"],
        eval_dataset=corpus["dev"],
        processing_class=BartNerProcessor.for_model(model),
    )
    trainer.train()
    trainer.save_model()


if __name__ == "__main__":
    main(*sys.argv[1:])
