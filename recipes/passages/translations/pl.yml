labels:
  per: osoba, nazwa osoby
  full: imię i nazwisko
  first: imię
  last: nazwisko
  co: firma, spółka
  org: organizacja, instytucja
  loc: miejsce, lokalizacja
  city: miasto, miejscowość
  country: kraj, państwo
  addr: adres
  zip: kod pocztowy
  date: data
  time: godzina
  money: kwota, suma pieniędzy
  phone: numer telefonu, telefon
  fax: faks, numer faksu
  email: adres e-mail, e-mail
  url: strona internetowa, URL
  job: zawód, stanowisko
  product: produkt, towar
  age: wiek
  id: numer identyfikacyjny, identyfikator
  acct: numer konta
  card: numer karty
  user: nazwa użytkownika, login
  pw: hasło
  key: klucz API, token dostępu
  ip: adres IP
  hospital: szpital
  customer: klient, nabywca
  seller: sprzedawca, dostawca
  order: numer zamówienia
  invoice: numer faktury
  ordered: data zamówienia, data zakupu
  due: termin płatności
  total: suma, kwota do zapłaty
  subtotal: kwota netto
  tax: podatek, VAT
  party: strona umowy
  effective: data wejścia w życie
  juris: prawo właściwe
  patient: pacjent
  doctor: lekarz
  dob: data urodzenia
  admitted: data przyjęcia
  discharged: data wypisu
  dis: choroba, rozpoznanie
  drug: lek
  prob: problem zdrowotny
  sym: objaw
  dose: dawka
  freq: częstotliwość
  measure: miara, wielkość
  nat: narodowość
  language: język
  event: wydarzenie
  work: dzieło, tytuł utworu
attributes:
  n: zaprzeczony, nieobecny
  u: niepewny, podejrzenie
  h: przebyty, w przeszłości
  y: hipotetyczny
  f: rodzinny, w rodzinie
relations:
  dose: dawka
  freq: częstotliwość
  employer: pracuje w, pracodawca
  lives: mieszka w
  based: ma siedzibę w
  in: leży w
  born: urodził się w, miejsce urodzenia
  spouse: małżonek
  founded: założył
  studied: studiował na
  killed: zabił
  parent: należy do
  wrote: napisał, autor
