locales: fr_FR ¶ fr_FR ¶ fr_CA ¶ fr_CH
name locales: fr_FR ¶ fr_FR ¶ fr_CA ¶ fr_CH
months: janvier février mars avril mai juin juillet août septembre octobre novembre décembre
co: '`company` ¶ $brand <Transports~Conseil~Industries> <SAS~SARL~S.A.>'
shop: <Boulangerie~Pharmacie~Brasserie~Quincaillerie> `last_name`
hospital: <CHU~Centre hospitalier> de $city ¶ Clinique Saint-`first_name` ¶ Hôpital `last_name`
school: Université de $city
city: '`city fr_FR` ¶ <Paris~Lyon~Marseille~Genève~Montréal~Lille~Dakar~Nantes~Toulouse>'
country: France ¶ Belgique ¶ Suisse ¶ Allemagne ¶ Italie ¶ Espagne ¶ Tunisie
street: '`street_address fr_FR` ¶ `number 1 90`< bis~> <rue~avenue~boulevard> `last_name`'
region: '{#####|zip} $city'
addr: $street, $region
block: $street\n$region
date: '`day %d/%m/%Y` ¶ `day %e %B %Y` ¶ `day %d.%m.%y`'
time: 1#<h~:><0~3>#
money: '`number 2 990`,## <€~euros~EUR> ¶ `number 1 40` ### €'
num: '`number 1 300`,##'
phone: '`phone_number fr_FR` ¶ 0# ## ## ## ##'
job: ingénieure ¶ enseignant ¶ gérant ¶ comptable ¶ électricien ¶ directrice commerciale
  ¶ aide-soignante ¶ développeur ¶ cuisinier ¶ juriste ¶ chef de projet ¶ architecte
product: cafetière ¶ perceuse ¶ machine à laver ¶ imprimante ¶ veste en cuir ¶ trottinette électrique ¶ PlayStation 5
item: Baguette ¶ Lait demi-écrémé ¶ Café crème ¶ Plat du jour ¶ Eau minérale ¶ Piles AA
dis: diabète ¶ HTA ¶ pneumopathie ¶ fibrillation auriculaire ¶ BPCO ¶ cancer du côlon ¶ asthme ¶ insuffisance cardiaque
  ¶ AVC ¶ maladie de Crohn ¶ phlébite ¶ tuberculose
  ¶ goutte ¶ ostéoporose ¶ dépression ¶ insuffisance rénale ¶ sclérose en plaques ¶ maladie de Parkinson ¶ zona
sym: fièvre ¶ toux ¶ nausées ¶ dyspnée ¶ vertiges ¶ céphalées ¶ douleur thoracique ¶ vomissements ¶ diarrhée ¶ perte de
  poids
  ¶ palpitations ¶ prurit ¶ fatigue ¶ lombalgies ¶ frissons ¶ brûlures d'estomac ¶ insomnie
drug: metformine ¶ ramipril ¶ Kardégic ¶ Doliprane ¶ oméprazole ¶ Lasilix ¶ amoxicilline ¶ Levothyrox
  ¶ atorvastatine ¶ apixaban ¶ prednisone ¶ sertraline ¶ tramadol
dose: <5~20~40~100~500~2,5> mg
freq: matin et soir ¶ par jour ¶ trois fois par jour ¶ le soir ¶ si besoin
fax: '`phone_number fr_FR` ¶ 0# ## ## ## ##'
longdate: '`day %d/%m/%Y` ¶ `day %e %B %Y` ¶ `day %d.%m.%y`'
