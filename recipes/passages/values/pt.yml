locales: pt_BR ¶ pt_BR ¶ pt_PT
name locales: pt_BR ¶ pt_BR ¶ pt_PT
months: janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
name: '{`given`|first} {`family` `last_name`|last} ¶ {`given`|first} {`family`|last}'
co: '`company` ¶ `last_name` <Transportes~Engenharia~Alimentos> <Ltda.~S.A.~Lda>'
shop: <Padaria~Farmácia~Supermercado~Restaurante> `last_name`<~ Ltda>
hospital: Hospital <São~Santa> `first_name` ¶ Hospital Geral de $city
school: Universidade de $city
city: '`city pt_PT` ¶ <São Paulo~Lisboa~Recife~Curitiba~Belo Horizonte~Luanda~Salvador~Campinas>'
country: Portugal ¶ Angola ¶ Moçambique ¶ Espanha ¶ Cabo Verde ¶ França ¶ Brasil
street: '<Rua~Av.~Travessa~Alameda> `first_name` `last_name`, `number 1 1900`<~, apto ##~, 2.º Esq.>'
region: '{<#####-###~####-###>|zip} $city'
addr: $street, $region
block: $street\n$region
date: '`day %d/%m/%Y` ¶ `day %e de %B de %Y` ¶ `day %d-%m-%y`'
time: 1#<h~:><0~3>#
money: R$ `number 2 990`,## ¶ `number 2 990`,## € ¶ `number 50 900` reais
num: '`number 1 300`,##'
phone: '`phone_number` ¶ (##) 9####-####'
job: engenheira ¶ professor ¶ gerente ¶ contadora ¶ eletricista ¶ diretor comercial
  ¶ enfermeiro ¶ programadora ¶ cozinheiro ¶ advogada ¶ motorista ¶ arquiteta
product: geladeira ¶ cafeteira ¶ impressora ¶ furadeira ¶ cadeira de escritório ¶ PlayStation 5
item: Pão francês ¶ Leite integral ¶ Café ¶ Arroz 5kg ¶ Água mineral ¶ Pilhas AA
dis: diabetes ¶ HAS ¶ pneumonia ¶ fibrilação atrial ¶ DPOC ¶ câncer de cólon ¶ asma ¶ insuficiência cardíaca ¶ AVC ¶ dengue
  ¶ doença de Chagas
  ¶ gota ¶ osteoporose ¶ depressão ¶ insuficiência renal ¶ esclerose múltipla ¶ doença de Parkinson ¶ hipotireoidismo
sym: febre ¶ tosse ¶ náuseas ¶ falta de ar ¶ tontura ¶ cefaleia ¶ dor no peito ¶ vômitos ¶ diarreia ¶ perda de peso
  ¶ palpitações ¶ prurido ¶ cansaço ¶ lombalgia ¶ calafrios ¶ azia ¶ insônia
drug: metformina ¶ losartana ¶ AAS ¶ dipirona ¶ omeprazol ¶ paracetamol ¶ amoxicilina
  ¶ sinvastatina ¶ levotiroxina ¶ rivaroxabana ¶ prednisona ¶ sertralina ¶ tramadol
dose: <5~20~40~100~500~2,5> mg
freq: de 8/8h ¶ ao dia ¶ duas vezes ao dia ¶ à noite ¶ se necessário
fax: '`phone_number` ¶ (##) 9####-####'
longdate: '`day %d/%m/%Y` ¶ `day %e de %B de %Y` ¶ `day %d-%m-%y`'
formal: '{`given`|first} {`family` `last_name`|last} ¶ {`given`|first} {`family`|last}'
