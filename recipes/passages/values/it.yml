locales: it_IT
name locales: it_IT
months: gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
co: '`company` ¶ `last_name` <Trasporti~Costruzioni~Impianti> <S.r.l.~S.p.A.>'
shop: <Bar~Farmacia~Trattoria~Ferramenta> `last_name`
hospital: <Ospedale~Policlinico> San `first_name` ¶ Ospedale di $city
school: Università di $city
city: '<Verona~Bari~Genova~Parma~Lecce~Trento~Perugia~Roma~Milano~Napoli~Torino~Bologna~Firenze~Palermo>'
country: Italia ¶ Francia ¶ Svizzera ¶ Germania ¶ Spagna ¶ Austria
street: <Via~Viale~Piazza~Corso> <`first_name` ~>`last_name`<,~> `number 1 150`
region: '{#####|zip} $city'
addr: $street, $region
block: $street\n$region
date: '`day %d/%m/%Y` ¶ `day %e %B %Y` ¶ `day %d.%m.%y`'
time: 1#:<0~3>#
money: '`number 2 990`,## <€~euro> ¶ € `number 1 40`.###,00'
num: '`number 1 300`,##'
phone: '`phone_number` ¶ 0# #### #### ¶ 3## #######'
job: ingegnere ¶ insegnante ¶ impiegata ¶ commercialista ¶ elettricista ¶ direttrice vendite
  ¶ infermiere ¶ programmatrice ¶ cuoco ¶ avvocato ¶ magazziniere ¶ architetto
product: lavatrice ¶ stampante ¶ macchina da caffè ¶ giacca di pelle ¶ bicicletta ¶ PlayStation 5
item: Cappuccino ¶ Pane ¶ Latte intero ¶ Pizza margherita ¶ Acqua naturale ¶ Pile AA
dis: diabete ¶ ipertensione ¶ polmonite ¶ fibrillazione atriale ¶ BPCO ¶ tumore del colon ¶ asma ¶ scompenso cardiaco ¶
  ictus ¶ morbo di Crohn ¶ epilessia
  ¶ gotta ¶ osteoporosi ¶ depressione ¶ insufficienza renale ¶ sclerosi multipla ¶ morbo di Parkinson ¶ ipotiroidismo
sym: febbre ¶ tosse ¶ nausea ¶ dispnea ¶ vertigini ¶ cefalea ¶ dolore toracico ¶ vomito ¶ diarrea ¶ calo ponderale
  ¶ palpitazioni ¶ prurito ¶ astenia ¶ lombalgia ¶ brividi ¶ pirosi ¶ insonnia
drug: metformina ¶ ramipril ¶ Cardioaspirina ¶ Tachipirina ¶ omeprazolo ¶ Lasix ¶ amoxicillina
  ¶ atorvastatina ¶ Eutirox ¶ apixaban ¶ prednisone ¶ sertralina ¶ tramadolo
dose: <5~20~40~100~500~2,5> mg
freq: al giorno ¶ due volte al giorno ¶ ogni 8 ore ¶ la sera ¶ al bisogno
fax: '`phone_number` ¶ 0# #### #### ¶ 3## #######'
longdate: '`day %d/%m/%Y` ¶ `day %e %B %Y` ¶ `day %d.%m.%y`'
