labels:
  per: persona, nombre de persona
  full: nombre completo, nombre y apellidos
  first: nombre de pila
  last: apellido, apellidos
  co: empresa, compañía
  org: organización, institución
  loc: lugar, ubicación
  city: ciudad, localidad
  country: país
  addr: dirección, domicilio
  zip: código postal
  date: fecha
  time: hora
  money: importe, cantidad de dinero
  phone: teléfono, número de teléfono
  fax: fax, número de fax
  email: correo electrónico, email
  url: sitio web, URL
  job: profesión, cargo
  product: producto, artículo
  age: edad
  id: número de identificación, identificador
  acct: número de cuenta
  card: número de tarjeta
  user: nombre de usuario, usuario
  pw: contraseña
  key: clave de API, token de acceso
  ip: dirección IP
  hospital: hospital, centro sanitario
  customer: cliente, comprador
  seller: vendedor, proveedor
  order: número de pedido
  invoice: número de factura
  ordered: fecha del pedido, fecha de compra
  due: fecha de vencimiento
  total: total, importe total
  subtotal: subtotal, base imponible
  tax: IVA, impuesto
  party: parte contratante, parte
  effective: fecha de entrada en vigor, fecha de inicio
  juris: ley aplicable, jurisdicción
  patient: paciente, nombre del paciente
  doctor: médico
  dob: fecha de nacimiento
  admitted: fecha de ingreso
  discharged: fecha de alta
  dis: enfermedad, diagnóstico
  drug: medicamento, fármaco
  prob: problema médico, problema de salud
  sym: síntoma
  dose: dosis
  freq: frecuencia
  measure: medida, cantidad
  nat: nacionalidad
  language: idioma, lengua
  event: evento, acontecimiento
  work: obra, título de una obra
attributes:
  n: negado, ausente
  u: incierto, posible
  h: antecedente, pasado
  y: hipotético
  f: familiar, antecedente familiar
relations:
  dose: dosis
  freq: frecuencia
  employer: trabaja en, empleador
  lives: vive en, residencia
  based: tiene sede en, sede
  in: está en, situado en
  born: nació en, lugar de nacimiento
  spouse: casado con, cónyuge
  founded: fundó
  studied: estudió en
  killed: mató a
  parent: filial de, pertenece a
  wrote: escribió, autor de
