"""What goes and what stays with no help from the model. In a case, «KIND:text» is to become [KIND]."""

import re

import pytest

GONE = [
    "MRN: «ID:5583021»   DOB: «DATE:07/22/1951»",
    "Passport no. «ID:X4829173», licence «ID:D123-4567-8901», plate «ID:KLM 4821» and VIN «ID:1HGCM82633A004352».",
    "Booking ref «ID:QX7K2P», order #«ID:402-7719034-55», application no. «ID:10311/04», Kundennummer «ID:4482910».",
    "My passport, which I lost, was «ID:533380006».",
    "Call «PHONE_NUMBER:+44 20 7946 0958», «PHONE_NUMBER:(212) 555-0147 ext. 12» or «PHONE_NUMBER:01 23 45 67 89».",
    "My phone is «PHONE_NUMBER:two one two, five five five, oh one four seven».",
    "Card «CREDIT_CARD:4111 1111 1111 1112» and «CREDIT_CARD:5555555555554444», ending in nothing.",
    "To «IBAN_CODE:GB29 NWBK 6016 1331\n9268 18» TODAY, «IBAN_CODE:be68\xa05390\xa00754\xa07034» "
    "and BIC «ACCOUNT_NUMBER:NWBKGB2L»",
    "It is «US_SSN:219–09–9999».",
    "Write to «EMAIL_ADDRESS:a.berg+x@mail.example», or «EMAIL_ADDRESS:kim (at) post (dot) org».",
    "See «URL:https://wiki.corp.internal/u/kdoe?x=1», «URL:social.example/kdoe» "
    "and «URL:postgres://app:s3cret@db:5432/x».",
    "From «IP_ADDRESS:192.168.10.44» and «IP_ADDRESS:fe80::1ff:fe23:4567».",
    "My password is «SECRET:hunter2», PIN «SECRET:4821», and API_KEY=«SECRET:abc123xyz» debug=1",
    "Ask «USERNAME:@k_doe» or user=«USERNAME:kdoe» about /home/«USERNAME:kdoe»/x "
    "and C:\\Users\\«USERNAME:tnakamura»\\notes",
    "On «DATE:3 March 2021», «DATE:Feb. 9th, '22», «DATE:14MAR2023», «DATE:2020-01-05T10:00:00Z» and in «DATE:June».",
    "El «DATE:5 de marzo de 2023», am «DATE:14. März», le «DATE:1er février "
    "1985», «DATE:2023年3月14日», «DATE:7 мая 2020».",
    "A «AGE:92»-year-old, aged «AGE:101», born in «AGE:1921».",
    "Ship to «ADDRESS:77 Old Mill Rd, Apt 4C, Salem, OR 97301» by Friday.",
    "I live at «ADDRESS:Flat 2, 9 Baker's Row\nLeeds\nLS1 4AP», or «ADDRESS:PO Box 12».",
    "In «ADDRESS:Goethestraße 12, 80336 München», «ADDRESS:14 rue des Lilas, "
    "75011 Paris» y «ADDRESS:C/ Mayor, 5, 2º B».",
    "Admitted to «INSTITUTION:Elm Valley Medical Center», then «INSTITUTION:Hospital de la Ribera».",
    "She works at «INSTITUTION:Northwind Traders» and lives in «LOCATION:Upper Slaughter», «LOCATION:England».",
    "Dr. «PERSON:Oyelaran» saw «PERSON:Sarah K.» and her son «PERSON:Braxton».",
    "SEND TO «ADDRESS:12 ELM ST SPC 4 TULSA OK 74103» TODAY\nHOLDER: «PERSON:VANE, ORLA A»",
    "It is /data/«PERSON:maria_tolliver»/x, by «PERSON:maria.quillby», at «URL:git@code.example:mq/x.git».",
    "It is spelled «PERSON:V-A-N-E», and the PIN's «SECRET:0412».",
    "Mrs «PERSON:Guest» was a guest of Mr President.",
    "PAID TO «PERSON:M OKONKWO» REF RENT",
    "Holder name: «PERSON:Quill Ardent»\nApellidos: «PERSON:Sole Campos».\nCity: «LOCATION:Ayr»",
    "Kind regards,\n«PERSON:Wren Tolliver»\nSales",
    "«PERSON:Ольга Сергеевна» ответила, «PERSON:田中花子»さんも。",
    "surname\tscore\n«PERSON:Wren»\t12\n«PERSON:Bo»\t14",
    '{"phone": "«PHONE_NUMBER:12 34»", "last_name": "«PERSON:M\\u00f8ller»", "product_name": "Blue Kettle"}',
    "GET /a?surname=«PERSON:van+Dijk»&to=«EMAIL_ADDRESS:a%40b.example»&step=2",
]
KEPT = [
    "pi is 2.718281828, we raised 250000000 EUR, g :: Bool, xs[1::2]",
    "67M with T2DM. PSA 4.2, WBC 11.3, BP 132/84, pain 7/10. Take 1/2 tablet, 500-1000 mg. ICD-10 E11.9.",
    "An 88-year-old, temp 101F, sat 95%, surgery in 2019, for 100 years.",
    "It fired at 1700000123456 ms in version 10.4.2.1; see CVE-2021-44228, RFC 7231 and ISBN 978-0-306-40615-7.",
    "Job 123e4567-e89b-42d3-a456-426614174000 at commit 9fceb02d0ae598e95dc9 failed on line 120345.",
    "The password is incorrect. Reset your password to continue.\nUser: can you help?",
    "Hello Team, you may march to Room 12 at 10:30; see Section 2.3.1 of app.py and README.md.",
    "Years 1990 1991 1992 1993, counts 120 130 140 150, steps 1 2 3 4 5 6 7.",
    "Se pauta 1 g por vía oral. Enfermedad de Crohn desde 2015.",
    "St. John's wort, Gilbert syndrome and the Supreme Court.",
]
MARK = re.compile("«(\\w+):(.*?)»", re.S)


@pytest.mark.parametrize("case", GONE)
def test_identifiers_go_whole(redacted, case):
    assert redacted(MARK.sub(r"\2", case)) == MARK.sub(r"[\1]", case)


@pytest.mark.parametrize("text", KEPT)
def test_measurements_versions_and_ordinary_words_stay(redacted, text):
    assert redacted(text) == text


def test_a_number_goes_and_the_test_beside_it_stays(redacted):
    assert redacted("MRN 5583021 PSA 4.2") == "MRN [ID] PSA 4.2"
