"""The starters on text as people write it. The texts are model-written and model-labelled."""

from functools import lru_cache

import pytest

from bartner_hf import load_pipeline

pytestmark = pytest.mark.network

NEWS = {
    "Guests\nAnna\nPeter\nMaria\nJohn": "PER Anna|PER Peter|PER Maria|PER John",
    "name\tcity\nAnna\tParis\nPeter\tLondon": "PER Anna|LOC Paris|PER Peter|LOC London",
    "Best regards,\nHelen Marsh\nSiemens AG\nMunich": "PER Helen Marsh|ORG Siemens AG|LOC Munich",
    "Name: Peter Novak\nCity: Prague": "PER Peter Novak|LOC Prague",
    "The deal was signed by Deutsche\nBank and the city of San\nFrancisco on Monday.": (
        "ORG Deutsche\nBank|LOC San\nFrancisco"
    ),
    "The contract went to Tata Sons Pvt. Ltd. in Mumbai.": "ORG Tata Sons Pvt. Ltd.|LOC Mumbai",
    "She joined Yahoo! Japan in March.": "ORG Yahoo! Japan",
    "can you book a flight from boston to paris for john miller": "LOC boston|LOC paris|PER john miller",
    "The delegation flew from Copen\xad\nhagen to Washing\xad\nton on Monday.": (
        "LOC Copen\xad\nhagen|LOC Washing\xad\nton"
    ),
    "The delegation flew from Copen-\nhagen to Washing-\nton on Monday.": "LOC Copen-\nhagen|LOC Washing-\nton",
    "Shares of Johnson &amp; Johnson fell.": "ORG Johnson &amp; Johnson",
    "Analysts at Standard & Poor’s cut the rating.": "ORG Standard & Poor’s",
    "The ﬁrm moved from Shefﬁeld to Ｔｏｋｙｏ.": "LOC Shefﬁeld|LOC Ｔｏｋｙｏ",
    "Helen Marsh - hmarsh@example.com": "PER Helen Marsh",
    "Hey Rohan": "PER Rohan",
    "Hi Support,": "",
}
CLINICAL = {
    "Patients with acute liver\nfailure": "Condition acute liver\nfailure",
    "PATIENTS WITH HYPERTENSION OR EPILEPSY": "Condition HYPERTENSION|Condition EPILEPSY",
    "Asthma\nDiabetes\nPregnancy": "Condition Asthma|Condition Diabetes|Condition Pregnancy",
}
LANGUAGES = {
    "Angela Merkel besuchte am Montag ein Werk von Siemens in München.": "PER Angela Merkel|ORG Siemens|LOC München",
    "Pedro Sánchez se reunió con directivos de Telefónica en Sevilla.": "PER Pedro Sánchez|ORG Telefónica|LOC Sevilla",
    "Вчера Анна Петрова приехала в Казань.": "PER Анна Петрова|LOC Казань",
    "王明昨天去了上海。": "PER 王明|LOC 上海",
    "Gäste\nAnna\nPeter\nMaria": "PER Anna|PER Peter|PER Maria",
}
CASES = {"conll03": NEWS, "chia": CLINICAL, "multilingual": LANGUAGES}


@pytest.fixture(scope="module")
def starter():
    """One starter in memory at a time."""
    return lru_cache(maxsize=1)(load_pipeline)


@pytest.mark.parametrize(("name", "text"), [(name, text) for name, own in CASES.items() for text in own])
def test_a_text(starter, name, text):
    found = starter(name)(text)
    assert (
        "|".join(f"{each['entity_group']} {text[each['start'] : each['end']]}" for each in found) == CASES[name][text]
    )
