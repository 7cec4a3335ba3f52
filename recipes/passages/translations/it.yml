labels:
  per: persona, nome di persona
  full: nome completo, nome e cognome
  first: nome di battesimo, nome proprio
  last: cognome
  co: azienda, società
  org: organizzazione, ente
  loc: luogo, località
  city: città, comune
  country: paese, nazione
  addr: indirizzo
  zip: codice postale, CAP
  date: data
  time: ora, orario
  money: importo, somma di denaro
  phone: numero di telefono, telefono
  fax: fax, numero di fax
  email: indirizzo email, email
  url: sito web, URL
  job: professione, qualifica
  product: prodotto, articolo
  age: età
  id: codice identificativo, numero identificativo
  acct: numero di conto
  card: numero di carta di credito
  user: nome utente
  pw: password
  key: chiave API, token di accesso
  ip: indirizzo IP
  hospital: ospedale, struttura sanitaria
  customer: cliente, acquirente
  seller: venditore, fornitore
  order: numero d'ordine
  invoice: numero di fattura
  ordered: data dell'ordine, data di acquisto
  due: data di scadenza
  total: totale, importo totale
  subtotal: imponibile, subtotale
  tax: IVA, imposta
  party: parte contraente, contraente
  effective: data di decorrenza, data di efficacia
  juris: legge applicabile
  patient: paziente, nome del paziente
  doctor: medico
  dob: data di nascita
  admitted: data di ricovero
  discharged: data di dimissione
  dis: malattia, diagnosi
  drug: farmaco, medicinale
  prob: problema medico, problema di salute
  sym: sintomo
  dose: dose, dosaggio
  freq: frequenza
  measure: misura, quantità
  nat: nazionalità
  language: lingua
  event: evento, avvenimento
  work: opera, titolo di un'opera
attributes:
  n: negato, assente
  u: incerto, sospetto
  h: pregresso, passato
  y: ipotetico
  f: familiare, familiarità
relations:
  dose: dose
  freq: frequenza
  employer: lavora per, datore di lavoro
  lives: vive a, residenza
  based: ha sede a, sede
  in: si trova in
  born: nato a, luogo di nascita
  spouse: sposato con, coniuge
  founded: ha fondato
  studied: ha studiato a
  killed: ha ucciso
  parent: controllata da, appartiene a
  wrote: ha scritto, autore di
