locales: tr_TR
name locales: tr_TR
months: Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık
co: '`last_name` <İnşaat~Gıda~Lojistik~Tekstil> <A.Ş.~Ltd. Şti.~San. ve Tic. A.Ş.>'
shop: '`last_name` <Market~Eczanesi~Lokantası~Kırtasiye>'
hospital: $city <Devlet~Şehir~Eğitim ve Araştırma> Hastanesi
school: $city Üniversitesi
city: Ankara ¶ Bursa ¶ Antalya ¶ Konya ¶ Adana ¶ İstanbul ¶ Trabzon ¶ Samsun ¶ Van ¶ Malatya
country: Türkiye ¶ Almanya ¶ Fransa ¶ İtalya
street: <Cumhuriyet~Yeni~Fatih~Bahçelievler> Mah. `last_name` <Cad.~Sok.> No:`number 1 120`<~ D:#>
region: '{#####|zip} $city'
addr: $street, $region
block: $street\n$region
date: '`day %d.%m.%Y` ¶ `day %e %B %Y` ¶ `day %d/%m/%Y`'
time: 1#:<0~3>#
money: '`number 20 990`,## TL ¶ ₺`number 1 40`.###'
num: '`number 1 900`,#0'
phone: '`phone_number` ¶ 05## ### ## ##'
job: mühendis ¶ öğretmen ¶ satış müdürü ¶ muhasebeci ¶ avukat
  ¶ hemşire ¶ yazılımcı ¶ aşçı ¶ şoför
product: çamaşır makinesi ¶ elektrikli süpürge ¶ kulaklık ¶ yazıcı ¶ deri ceket
item: Ekmek ¶ Süt 1L ¶ Çay ¶ Ayran ¶ Beyaz peynir
dis: diyabet ¶ hipertansiyon ¶ zatürre ¶ KOAH ¶ kolon kanseri ¶ astım ¶ kalp yetmezliği ¶ inme ¶ epilepsi
  ¶ gut ¶ osteoporoz ¶ depresyon ¶ böbrek yetmezliği ¶ Parkinson hastalığı
sym: ateş ¶ öksürük ¶ bulantı ¶ nefes darlığı ¶ baş dönmesi ¶ baş ağrısı ¶ göğüs ağrısı ¶ kusma ¶ ishal
  ¶ çarpıntı ¶ kaşıntı ¶ halsizlik ¶ bel ağrısı ¶ uykusuzluk
drug: metformin ¶ ramipril ¶ Coraspin ¶ Parol ¶ amoksisilin
  ¶ atorvastatin ¶ levotiroksin ¶ prednizolon ¶ sertralin
dose: <5~20~40~100~500> mg
freq: günde bir kez ¶ 2x1 ¶ sabah akşam ¶ 8 saatte bir
fax: '`phone_number` ¶ 05## ### ## ##'
longdate: '`day %d.%m.%Y` ¶ `day %e %B %Y` ¶ `day %d/%m/%Y`'
