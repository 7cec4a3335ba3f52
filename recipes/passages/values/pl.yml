locales: pl_PL
name locales: pl_PL
months: stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia
co: '`company` ¶ $brand <Sp. z o.o.~S.A.>'
shop: <Piekarnia~Apteka~Sklep~Restauracja> `last_name`
hospital: Szpital <Wojewódzki~Uniwersytecki~Miejski> <im. Kopernika~nr 2~św. Anny>
school: <Uniwersytecie Jagiellońskim~Politechnice Gdańskiej~Uniwersytecie Warszawskim>
city: '`city`'
incity: Warszawie ¶ Krakowie ¶ Łodzi ¶ Poznaniu ¶ Gdańsku ¶ Lublinie ¶ Katowicach ¶ Berlinie
country: Polsce ¶ Czechach ¶ Austrii ¶ Hiszpanii
street: '<ul.~al.> `street_name` `number 1 120`<~/#~ m. ##>'
region: '{##-###|zip} $city'
addr: $street, $region
block: $street\n$region
date: '`day %d.%m.%Y` ¶ `day %e %B %Y` ¶ `day %Y-%m-%d`'
time: 1#:<0~3>#
money: '`number 2 990`,## <zł~PLN> ¶ `number 1 40` ### zł'
num: '`number 1 300`,##'
phone: '`phone_number`'
job: inżynier ¶ nauczycielka ¶ kierownik ¶ księgowa ¶ elektryk
  ¶ pielęgniarka ¶ programista ¶ kucharz ¶ kierowca
product: ekspres do kawy ¶ odkurzacz ¶ laptop ¶ rower ¶ czajnik ¶ monitor
item: Chleb ¶ Mleko 2% ¶ Masło ¶ Woda mineralna ¶ Kawa
dis: cukrzyca ¶ nadciśnienie ¶ zapalenie płuc ¶ migotanie przedsionków ¶ POChP ¶ rak jelita grubego ¶ astma ¶ udar mózgu
  ¶ padaczka
  ¶ osteoporoza ¶ depresja ¶ niewydolność nerek ¶ stwardnienie rozsiane ¶ choroba Parkinsona
sym: gorączka ¶ kaszel ¶ nudności ¶ duszność ¶ zawroty głowy ¶ ból głowy ¶ ból w klatce piersiowej ¶ wymioty ¶ biegunka
  ¶ kołatanie serca ¶ świąd ¶ osłabienie ¶ zgaga ¶ bezsenność
drug: metformina ¶ ramipryl ¶ Polocard ¶ ibuprofen ¶ paracetamol ¶ amoksycylina
  ¶ atorwastatyna ¶ Euthyrox ¶ prednizon ¶ sertralina
dose: <5~20~40~100~500> mg
freq: raz dziennie ¶ 2x dziennie ¶ co 8 godzin ¶ na noc
fax: '`phone_number`'
longdate: '`day %d.%m.%Y` ¶ `day %e %B %Y` ¶ `day %Y-%m-%d`'
