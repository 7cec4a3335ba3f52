labels:
  per: person, personnamn
  full: fullständigt namn
  first: förnamn
  last: efternamn
  co: företag, bolag
  org: organisation
  loc: plats, ort
  city: stad
  country: land
  addr: adress, postadress
  zip: postnummer
  date: datum
  time: klockslag, tid
  money: belopp, penningsumma
  phone: telefonnummer, telefon
  fax: faxnummer, fax
  email: e-postadress, e-post
  url: webbplats, URL
  job: yrke, befattning
  product: produkt, vara
  age: ålder
  id: id-nummer, identifikationsnummer
  acct: kontonummer
  card: kortnummer
  user: användarnamn
  pw: lösenord
  key: API-nyckel
  ip: IP-adress
  hospital: sjukhus
  customer: kund, köpare
  seller: säljare, leverantör
  order: ordernummer
  invoice: fakturanummer
  ordered: orderdatum, köpdatum
  due: förfallodatum
  total: totalbelopp, summa att betala
  subtotal: nettobelopp, delsumma
  tax: moms
  party: avtalspart, part
  effective: ikraftträdandedatum, startdatum
  juris: tillämplig lag
  patient: patient
  doctor: läkare
  dob: födelsedatum
  admitted: inskrivningsdatum
  discharged: utskrivningsdatum
  dis: sjukdom, diagnos
  drug: läkemedel, medicin
  prob: medicinskt problem
  sym: symtom
  dose: dos
  freq: frekvens
  measure: mått, mängd
  nat: nationalitet
  language: språk
  event: händelse, evenemang
  work: verk, titel på verk
attributes:
  n: negerad, förnekad
  u: osäker, misstänkt
  h: tidigare
  y: hypotetisk
  f: familj, ärftlighet
relations:
  dose: dos
  freq: frekvens
  employer: arbetar på, arbetsgivare
  lives: bor i
  based: har säte i
  in: ligger i
  born: född i
  spouse: gift med
  founded: grundade
  studied: studerade vid
  killed: dödade
  parent: ägs av, dotterbolag till
  wrote: skrev, författare till
