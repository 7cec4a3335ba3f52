locales: es_ES ¶ es_ES ¶ es_MX ¶ es_CO
name locales: es_ES ¶ es_ES ¶ es_MX ¶ es_CO
months: enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
name: '{`given`|first} {`family` `last_name`|last} ¶ {`given`|first} {`family`|last}'
co: '`company` ¶ <Transportes~Construcciones~Laboratorios> `last_name`<, S.L.~ S.A.~ S.A. de C.V.>'
shop: <Farmacia~Ferretería~Supermercados~Bar~Panadería> `last_name`<~ S.L.>
hospital: Hospital <Universitario~General~Clínico> de $city ¶ Clínica San `first_name` ¶ Centro de Salud `last_name`
school: Universidad de $city
city: '`city es_ES` ¶ <Madrid~Sevilla~Bogotá~Monterrey~Lima~Buenos Aires~Bilbao~Valparaíso>'
country: España ¶ México ¶ Colombia ¶ Francia ¶ Argentina ¶ Perú ¶ Alemania ¶ Chile
street: '`street_address es_ES` ¶ <C/~Calle~Avda.~Plaza> `last_name`, `number 1 120`<~, 3º B~, bajo>'
region: '{#####|zip} $city'
addr: $street, $region
block: $street\n$region
date: '`day %d/%m/%Y` ¶ `day %e de %B de %Y` ¶ `day %d-%m-%y`'
time: 1#:<0~3>#
money: '`number 2 990`,## <€~euros> ¶ $`number 1 40`.### ¶ `number 50 900` pesos'
num: '`number 1 300`,##'
phone: '`phone_number es_ES` ¶ 9## ### ### ¶ 6########'
job: ingeniera ¶ profesor ¶ gerente ¶ contable ¶ electricista ¶ directora comercial
  ¶ enfermero ¶ programadora ¶ cocinero ¶ abogada ¶ jefe de obra ¶ arquitecta
product: cafetera ¶ lavadora ¶ impresora ¶ bicicleta eléctrica ¶ chaqueta de cuero ¶ silla de oficina ¶ PlayStation 5
item: Leche entera ¶ Barra de pan ¶ Café con leche ¶ Aceite de oliva ¶ Tornillos ¶ Agua 1,5L
dis: diabetes ¶ HTA ¶ neumonía ¶ fibrilación auricular ¶ EPOC ¶ cáncer de colon ¶ asma ¶ insuficiencia cardíaca ¶ ictus
  ¶ enfermedad de Crohn ¶ tuberculosis ¶ apendicitis
  ¶ gota ¶ osteoporosis ¶ depresión ¶ insuficiencia renal ¶ esclerosis múltiple ¶ enfermedad de Parkinson ¶ hipotiroidismo
sym: fiebre ¶ tos ¶ náuseas ¶ disnea ¶ mareo ¶ cefalea ¶ dolor torácico ¶ vómitos ¶ diarrea ¶ pérdida de peso ¶ dolor abdominal
  ¶ palpitaciones ¶ prurito ¶ astenia ¶ lumbalgia ¶ escalofríos ¶ acidez ¶ insomnio
drug: metformina ¶ enalapril ¶ AAS ¶ ibuprofeno ¶ omeprazol ¶ Sintrom ¶ paracetamol ¶ amoxicilina
  ¶ atorvastatina ¶ levotiroxina ¶ apixabán ¶ prednisona ¶ sertralina ¶ tramadol
dose: <5~20~40~100~500~2,5> mg
freq: cada 8 horas ¶ al día ¶ dos veces al día ¶ c/12 h ¶ por la noche
fax: '`phone_number es_ES` ¶ 9## ### ### ¶ 6########'
longdate: '`day %d/%m/%Y` ¶ `day %e de %B de %Y` ¶ `day %d-%m-%y`'
formal: '{`given`|first} {`family` `last_name`|last} ¶ {`given`|first} {`family`|last}'
