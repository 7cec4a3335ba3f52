labels:
  per: kişi, kişi adı
  full: ad soyad, tam ad
  first: ad, ön ad
  last: soyadı
  co: şirket, firma
  org: kuruluş, kurum
  loc: yer, konum
  city: şehir, il
  country: ülke
  addr: adres
  zip: posta kodu
  date: tarih
  time: saat
  money: para tutarı, tutar
  phone: telefon numarası, telefon
  fax: faks, faks numarası
  email: e-posta adresi, e-posta
  url: web sitesi, URL
  job: meslek, unvan
  product: ürün
  age: yaş
  id: kimlik numarası
  acct: hesap numarası
  card: kredi kartı numarası
  user: kullanıcı adı
  pw: şifre, parola
  key: API anahtarı
  ip: IP adresi
  hospital: hastane
  customer: müşteri, alıcı
  seller: satıcı, tedarikçi
  order: sipariş numarası
  invoice: fatura numarası
  ordered: sipariş tarihi
  due: son ödeme tarihi, vade
  total: toplam, genel toplam
  subtotal: ara toplam
  tax: KDV, vergi
  party: sözleşme tarafı, taraf
  effective: yürürlük tarihi
  juris: uygulanacak hukuk
  patient: hasta, hasta adı
  doctor: doktor, hekim
  dob: doğum tarihi
  admitted: yatış tarihi
  discharged: taburcu tarihi
  dis: hastalık, tanı
  drug: ilaç
  prob: sağlık sorunu
  sym: belirti, semptom
  dose: doz
  freq: sıklık
  measure: ölçü, miktar
  nat: uyruk, milliyet
  language: dil
  event: olay, etkinlik
  work: eser, eser adı
attributes:
  n: olumsuz, yok
  u: belirsiz, şüpheli
  h: geçmiş, özgeçmiş
  y: varsayımsal
  f: aile, soygeçmiş
relations:
  dose: doz
  freq: sıklık
  employer: çalışıyor, işveren
  lives: yaşıyor, ikamet
  based: merkezi
  in: içinde bulunur
  born: doğum yeri
  spouse: eşi
  founded: kurdu
  studied: mezun oldu
  killed: öldürdü
  parent: bağlı olduğu şirket
  wrote: yazdı, yazarı
