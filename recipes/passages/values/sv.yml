locales: sv_SE
name locales: sv_SE
months: januari februari mars april maj juni juli augusti september oktober november december
co: '`company` ¶ `last_name`s <Bygg~Åkeri~Teknik> AB'
shop: '`last_name`s <Bageri~Järnhandel~Livs~Café>'
hospital: '`city` <lasarett~sjukhus~vårdcentral> ¶ Karolinska ¶ Sahlgrenska'
school: <Lunds~Uppsala~Umeå~Stockholms> universitet
city: '`city`'
country: Sverige ¶ Norge ¶ Danmark ¶ Finland ¶ Tyskland
street: '`street_name` `number 1 90`<~B~, lgh 1102>'
region: '{### ##|zip} $city'
addr: $street, $region
block: $street\n$region
date: '`day %Y-%m-%d` ¶ `day %e %B %Y` ¶ `day %e/%n %Y`'
time: 1#<:~.><0~3>#
money: '`number 20 990` <kr~SEK~kronor> ¶ `number 1 40` ###,00 kr'
num: '`number 1 900`,#0'
phone: '`phone_number` ¶ 07#-### ## ##'
job: ingenjör ¶ lärare ¶ säljchef ¶ ekonom ¶ elektriker
  ¶ sjuksköterska ¶ utvecklare ¶ kock ¶ projektledare
product: kaffebryggare ¶ dammsugare ¶ cykel ¶ skrivare ¶ vinterjacka
item: Mellanmjölk ¶ Kanelbulle ¶ Bryggkaffe ¶ Smör ¶ Batterier
dis: diabetes ¶ hypertoni ¶ lunginflammation ¶ förmaksflimmer ¶ KOL ¶ tjocktarmscancer ¶ astma ¶ hjärtsvikt ¶ stroke
  ¶ gikt ¶ benskörhet ¶ depression ¶ njursvikt ¶ Parkinsons sjukdom
sym: feber ¶ hosta ¶ illamående ¶ andnöd ¶ yrsel ¶ huvudvärk ¶ bröstsmärta ¶ kräkningar ¶ diarré
  ¶ hjärtklappning ¶ klåda ¶ trötthet ¶ ryggsmärta ¶ frossa
drug: metformin ¶ enalapril ¶ Trombyl ¶ Alvedon ¶ omeprazol ¶ Waran
  ¶ atorvastatin ¶ Levaxin ¶ prednisolon ¶ sertralin
dose: <5~20~40~100~500> mg
freq: dagligen ¶ två gånger dagligen ¶ till natten ¶ vid behov
fax: '`phone_number` ¶ 07#-### ## ##'
longdate: '`day %Y-%m-%d` ¶ `day %e %B %Y` ¶ `day %e/%n %Y`'
