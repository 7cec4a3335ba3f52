labels:
  per: व्यक्ति, व्यक्ति का नाम
  full: पूरा नाम
  first: पहला नाम
  last: उपनाम, कुलनाम
  co: कंपनी
  org: संगठन, संस्था
  loc: स्थान, जगह
  city: शहर
  country: देश
  addr: पता
  zip: पिन कोड
  date: तारीख, दिनांक
  time: समय
  money: धनराशि, रकम
  phone: फ़ोन नंबर, मोबाइल नंबर
  fax: फैक्स नंबर
  email: ईमेल पता, ईमेल
  url: वेबसाइट
  job: पेशा, पद
  product: उत्पाद, सामान
  age: उम्र, आयु
  id: पहचान संख्या
  acct: खाता संख्या
  card: कार्ड नंबर
  user: उपयोगकर्ता नाम
  pw: पासवर्ड
  key: एपीआई कुंजी
  ip: आईपी पता
  hospital: अस्पताल
  customer: ग्राहक, खरीदार
  seller: विक्रेता
  order: ऑर्डर नंबर
  invoice: बिल नंबर, चालान संख्या
  ordered: ऑर्डर की तारीख
  due: भुगतान की अंतिम तिथि
  total: कुल राशि
  subtotal: उप-योग
  tax: कर, जीएसटी
  party: अनुबंध का पक्ष
  effective: प्रभावी तिथि
  juris: लागू कानून
  patient: मरीज़, रोगी
  doctor: डॉक्टर, चिकित्सक
  dob: जन्म तिथि
  admitted: भर्ती की तारीख
  discharged: छुट्टी की तारीख
  dis: बीमारी, रोग
  drug: दवा
  prob: स्वास्थ्य समस्या
  sym: लक्षण
  dose: खुराक
  freq: आवृत्ति
  measure: माप, मात्रा
  nat: राष्ट्रीयता
  language: भाषा
  event: घटना, आयोजन
  work: कृति, रचना
attributes:
  n: नकारा गया, अनुपस्थित
  u: अनिश्चित, संदिग्ध
  h: पुराना, पहले का
  y: काल्पनिक
  f: पारिवारिक
relations:
  dose: खुराक
  freq: आवृत्ति
  employer: में काम करता है, नियोक्ता
  lives: में रहता है, निवास
  based: मुख्यालय
  in: में स्थित
  born: जन्म स्थान
  spouse: जीवनसाथी
  founded: स्थापना की
  studied: से पढ़ाई की
  killed: हत्या की
  parent: मूल कंपनी
  wrote: लिखा, के लेखक
