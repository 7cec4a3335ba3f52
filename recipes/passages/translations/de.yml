labels:
  per: Person, Name
  full: vollständiger Name, Vor- und Nachname
  first: Vorname
  last: Nachname, Familienname
  co: Firma, Unternehmen
  org: Organisation, Einrichtung
  loc: Ort, Ortsname
  city: Stadt
  country: Land, Staat
  addr: Adresse, Anschrift
  zip: Postleitzahl, PLZ
  date: Datum
  time: Uhrzeit
  money: Geldbetrag, Betrag
  phone: Telefonnummer, Telefon
  fax: Faxnummer, Fax
  email: E-Mail-Adresse, E-Mail
  url: Webseite, URL
  job: Beruf, Berufsbezeichnung
  product: Produkt, Artikel
  age: Alter
  id: Kennnummer, Identifikationsnummer
  acct: Kontonummer
  card: Kreditkartennummer
  user: Benutzername
  pw: Passwort, Kennwort
  key: API-Schlüssel, Zugriffstoken
  ip: IP-Adresse
  hospital: Krankenhaus, Klinik
  customer: Kunde, Käufer
  seller: Verkäufer, Händler
  order: Bestellnummer, Auftragsnummer
  invoice: Rechnungsnummer, Belegnummer
  ordered: Bestelldatum, Kaufdatum
  due: Fälligkeitsdatum, Zahlungsfrist
  total: Gesamtbetrag, Endsumme
  subtotal: Nettobetrag, Zwischensumme
  tax: Mehrwertsteuer, Steuerbetrag
  party: Vertragspartei, Vertragspartner
  effective: Vertragsbeginn, Datum des Inkrafttretens
  juris: anwendbares Recht
  patient: Patient, Patientenname
  doctor: Arzt
  dob: Geburtsdatum
  admitted: Aufnahmedatum
  discharged: Entlassungsdatum
  dis: Krankheit, Diagnose
  drug: Medikament, Arzneimittel
  prob: medizinisches Problem, Befund
  sym: Symptom, Beschwerde
  dose: Dosis, Dosierung
  freq: Häufigkeit
  measure: Messwert, Mengenangabe
  nat: Nationalität, Staatsangehörigkeit
  language: Sprache
  event: Ereignis, Veranstaltung
  work: Werk, Werktitel
attributes:
  n: verneint, negiert
  u: unsicher, Verdacht
  h: früher, in der Vorgeschichte
  y: hypothetisch
  f: Familie, Familienanamnese
relations:
  dose: Dosis
  freq: Häufigkeit
  employer: arbeitet bei, Arbeitgeber
  lives: wohnt in, Wohnort
  based: hat Sitz in, Firmensitz
  in: liegt in
  born: geboren in, Geburtsort
  spouse: verheiratet mit
  founded: gründete
  studied: studierte an
  killed: tötete
  parent: gehört zu, Tochterfirma von
  wrote: schrieb, Autor von
