labels:
  per: pessoa, nome de pessoa
  full: nome completo
  first: primeiro nome, nome próprio
  last: sobrenome, apelido
  co: empresa, companhia
  org: organização, instituição
  loc: local, lugar
  city: cidade, município
  country: país
  addr: endereço, morada
  zip: CEP, código postal
  date: data
  time: hora, horário
  money: valor monetário, quantia
  phone: telefone, número de telefone
  fax: fax, número de fax
  email: e-mail, endereço de e-mail
  url: site, URL
  job: profissão, cargo
  product: produto, artigo
  age: idade
  id: número de identificação, identificador
  acct: número da conta
  card: número do cartão
  user: nome de usuário, utilizador
  pw: senha, palavra-passe
  key: chave de API, token de acesso
  ip: endereço IP
  hospital: hospital, unidade de saúde
  customer: cliente, comprador
  seller: vendedor, fornecedor
  order: número do pedido, número da encomenda
  invoice: número da nota fiscal, número da fatura
  ordered: data do pedido, data da compra
  due: data de vencimento
  total: total, valor total
  subtotal: subtotal
  tax: imposto, IVA
  party: parte contratante, parte
  effective: data de início da vigência, data de entrada em vigor
  juris: lei aplicável
  patient: paciente, nome do doente
  doctor: médico
  dob: data de nascimento
  admitted: data de internação, data de admissão
  discharged: data de alta
  dis: doença, diagnóstico
  drug: medicamento, remédio
  prob: problema médico, problema de saúde
  sym: sintoma
  dose: dose, dosagem
  freq: frequência
  measure: medida, quantidade
  nat: nacionalidade
  language: idioma, língua
  event: evento, acontecimento
  work: obra, título de obra
attributes:
  n: negado, ausente
  u: incerto, suspeito
  h: antecedente, passado
  y: hipotético
  f: familiar, histórico familiar
relations:
  dose: dose
  freq: frequência
  employer: trabalha em, empregador
  lives: mora em, residência
  based: tem sede em, sede
  in: fica em, localizado em
  born: nasceu em, local de nascimento
  spouse: casado com, cônjuge
  founded: fundou
  studied: estudou em
  killed: matou
  parent: subsidiária de, pertence a
  wrote: escreveu, autor de
