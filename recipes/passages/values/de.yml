locales: de_DE ¶ de_DE ¶ de_AT ¶ de_CH
name locales: de_DE ¶ de_DE ¶ de_AT ¶ de_CH ¶ tr_TR
months: Januar Februar März April Mai Juni Juli August September Oktober November Dezember
co: '`company` ¶ $brand <Logistik~Bau~Technik~Pharma> <GmbH~AG~GmbH & Co. KG>'
shop: <Bäckerei~Apotheke~Getränkemarkt~Gasthaus~Elektro> `last_name`<~ GmbH~ e.K.>
hospital: <Klinikum~Universitätsklinikum~Kreiskrankenhaus> `city de_DE` ¶ St.-`first_name`-Hospital ¶ Charité
school: <Universität~Hochschule~TU> `city de_DE`
city: '`city` ¶ <Berlin~München~Wien~Zürich~Köln~Hamburg>'
country: Deutschland ¶ Österreich ¶ Frankreich ¶ Polen ¶ Italien ¶ Spanien ¶ Japan ¶ Kanada
street: '`street_address`'
region: '{`postcode`|zip} $city'
addr: $street, $region
block: $street\n$region
date: '`day %d.%m.%Y` ¶ `day %e. %B %Y` ¶ `day %d.%m.%y` ¶ `day %e.%n.%Y`'
time: 1#:<0~3>#
money: '`number 2 990`,## <€~EUR~Euro> ¶ `number 1 40`.### € ¶ CHF `number 5 900`.##'
num: '`number 1 300`,##'
phone: '`phone_number` ¶ 0### / #######'
job: Ingenieurin ¶ Lehrer ¶ Geschäftsführer ¶ Buchhalterin ¶ Elektriker ¶ Vertriebsleiterin
  ¶ Krankenpfleger ¶ Softwareentwicklerin ¶ Koch ¶ Steuerberater ¶ Lagerist ¶ Architektin
product: Kaffeemaschine ¶ Bohrmaschine ¶ Waschmaschine ¶ Stehlampe ¶ Winterjacke ¶ PlayStation 5 ¶ Matratze ¶ Tastatur
item: Vollmilch 1L ¶ Brezel ¶ Mineralwasser ¶ Butter ¶ Schrauben 4x40 ¶ Cappuccino
dis: Diabetes mellitus ¶ Hypertonie ¶ Pneumonie ¶ Vorhofflimmern ¶ KHK ¶ Lungenembolie ¶ Asthma ¶ Darmkrebs ¶ Herzinsuffizienz
  ¶ Morbus Crohn ¶ Schlaganfall ¶ Epilepsie
  ¶ Gicht ¶ Osteoporose ¶ Depression ¶ COPD ¶ Niereninsuffizienz ¶ Multiple Sklerose ¶ Prostatakarzinom ¶ Gürtelrose
sym: Fieber ¶ Husten ¶ Übelkeit ¶ Atemnot ¶ Schwindel ¶ Kopfschmerzen ¶ Brustschmerzen ¶ Erbrechen ¶ Durchfall ¶ Nachtschweiß
  ¶ Gewichtsverlust
  ¶ Herzrasen ¶ Juckreiz ¶ Müdigkeit ¶ Rückenschmerzen ¶ Schüttelfrost ¶ Sodbrennen ¶ Appetitlosigkeit
drug: Metformin ¶ Ramipril ¶ ASS ¶ Ibuprofen ¶ Pantoprazol ¶ Marcumar ¶ Bisoprolol ¶ Amoxicillin ¶ Novalgin
  ¶ Simvastatin ¶ L-Thyroxin ¶ Apixaban ¶ Prednisolon ¶ Sertralin ¶ Candesartan
dose: <5~20~40~100~500~2,5> mg
freq: 1-0-1 ¶ täglich ¶ zweimal täglich ¶ 1-0-0 ¶ bei Bedarf ¶ abends
fax: '`phone_number` ¶ 0### / #######'
longdate: '`day %d.%m.%Y` ¶ `day %e. %B %Y` ¶ `day %d.%m.%y` ¶ `day %e.%n.%Y`'
