from datasets import Dataset

from bartner_hf import load_pipeline
from bartner_hf.inference.features import with_entities


def test_map_keeps_one_type_when_the_first_rows_have_no_entities(checkpoint):
    ner = load_pipeline(checkpoint)
    dataset = Dataset.from_dict({"text": ["Nothing happened."] * 4 + ["left knee pain, swelling and stiffness"]})
    features = with_entities(dataset.features)
    tagged = dataset.map(lambda batch: {"entities": ner(batch["text"])}, batched=True, batch_size=2, features=features)
    assert tagged.features == features
    assert list(tagged["entities"]) == [[]] * 4 + [ner(dataset[4]["text"])]
    assert tagged[4]["entities"][2]["spans"] == [[0, 9], [16, 24]]
