# The patterns of each kind of slot, parted by ¶. slots.py describes them.
labels: {name: full, first: first;per, last: last;per, formal: full, initialled: per, co: co, shop: co, bank: bank, hospital: hospital,
  school: school, city: city, state: state, country: country, street: street, zip: zip, addr: addr, block: addr, date: date,
  longdate: date, legaldate: date, monthday: date, month: date, year: date, time: time, money: money, sum: money, num: money, phone: phone, fax: fax, email: email,
  url: url, job: job, product: product, item: product, ip: ip, mac: mac, user: user, pw: pw, key: key, card: card, iban: iban, acct: acct,
  ssn: ssn, passport: passport, licence: licence, plate: plate, vin: vin, mrn: mrn, taxid: taxid, caseno: caseno, age: age, dis: dis, sym: sym,
  drug: drug, dose: dose, route: route, freq: freq, dur: dur, proc: proc, lab: test, finding: dis, host: host, term: dur, law: juris}
locales: en_US ¶ en_US ¶ en_GB ¶ en_AU ¶ en_CA ¶ en_IN ¶ en_IE ¶ en_NZ
name locales: en_US ¶ en_US ¶ en_US ¶ en_GB ¶ en_GB ¶ en_IN ¶ en_IE ¶ en_NZ ¶ en_NG ¶ en_KE ¶ es_MX ¶ de_DE ¶ fr_FR ¶ it_IT ¶ pt_BR ¶ pl_PL ¶ sv_SE ¶ tr_TR ¶ fi_FI ¶ no_NO ¶ id_ID
months: January February March April May June July August September October November December
name: >-
  {`given`|first} {`family`|last} ¶ {`given`|first} {`family`|last} ¶ {`given`|first} {`family`|last} ¶ {`given`|first} {`family`|last} ¶
  {`given`|first} <^.~^~`first_name`> {`family`|last} ¶ {`given`|first} {`family`<~~-`last_name`>|last}
formal: >-
  {`family`|last}, {`given`|first} ¶ {`family upper`|last}, {`given upper`|first}< ^~> ¶ {`given`|first} {`family upper`|last} ¶
  {`given`|first} {`family`|last} ¶ {`given upper`|first} {`family upper`|last}
initialled: '`given initial`. {`family`|last} ¶ {`given`|first} `family initial`. ¶ `given initial`.^. {`family`|last}'
first: '`given`'
last: '`family`'
brand: >-
  `last_name` ¶ `last_name` ¶ `last_name` & `last_name` ¶ <North~Blue~Iron~Silver~Bright~Oak~Red~Clear~Stone~Ever~Sun~Fair><gate~field~wave~bridge~line~peak~water~brook~leaf~path> ¶
  <Nov~Ax~Ver~Lum~Cort~Zen~Alt~Quant~Omn~Sol~Vel><ara~ion~ex~ica~eon~ora~ify~aris~tek> ¶ ^^^ ¶ <Golden~Pacific~United~Summit~Royal~Eastern~Green~First> <Harbor~Crest~Valley~Star~Lotus~Arrow~Coast>
co: >-
  $brand <Logistics~Systems~Holdings~Foods~Pharmaceuticals~Engineering~Capital~Media~Technologies~Trading~Consulting~Energy~Labs~Industries~Supplies><, Inc.~ Inc.~ Ltd~ LLC~, LLC~ Limited~ GmbH~ Pty Ltd~ Corp.~ plc~ Corporation~ Pte. Ltd.~, L.P.~~> ¶
  $brand <Inc.~Ltd.~LLP~Group~AG~S.A.~& Co.~Company~Corporation~Partners~International>
shop: >-
  $brand <Hardware~Bakery~Mart~Pharmacy~Cafe~Stationery~Restaurant~Supermarket~Auto Parts~Books~Grill~Trading~Kitchen~Electrical~Mini Market~Home & Garden><~~ Ltd~ LLC~ Co.~ Pte Ltd~ Pvt. Ltd.~ (UK) Ltd~ Enterprise~ Inc> ¶
  `first_name`'s <Diner~Deli~Pizza~Flowers~Corner Shop~Noodle House>
bank: $brand <Bank~Savings Bank~Credit Union~Building Society> ¶ Barclays ¶ Wells Fargo ¶ HSBC ¶ Chase ¶ Santander ¶ Bank of `city`
hospital: >-
  <`city`~`last_name`~St. `first_name`'s~Mercy~Riverside~Mount `last_name`> <General Hospital~Medical Center~Clinic~Memorial Hospital~Royal Infirmary~Health Centre~Children's Hospital~Family Practice~Nursing Home~Cancer Institute~Med Ctr~Memorial~General> ¶
  Mayo Clinic ¶ Johns Hopkins ¶ Mass General ¶ UCSF ¶ Mount Sinai ¶ Guy's Hospital ¶ Kaiser Permanente
school: <`city`~`last_name`> <High School~University~College~Primary School~Academy~Institute of Technology> ¶ University of `city`
city: >-
  `city` ¶ `city en_IN` ¶ `city de_DE` ¶ `city es_ES` ¶ <Leeds~Denver~Toronto~Perth~Chicago~Glasgow~Austin~Cork~Nairobi~Lyon~Osaka~San Diego~New York~Boston> ¶
  <Seattle~Bristol~Atlanta~Lagos~Madrid~Los Angeles~Manchester~Houston~Dublin~Auckland~Cape Town~Miami~Lisbon~Salt Lake City~London>
state: '`state en_US`'
law: '`state en_US` ¶ `state en_US` ¶ <Delaware~New York~California~Texas~Massachusetts>'
country: '`country en_US` ¶ <Canada~Germany~India~France~Brazil~Japan~Spain~Kenya~Australia~Mexico~Italy~Poland~Ireland>'
street: >-
  `street_address en_US` ¶ `number 1 240` `last_name` <Road~Street~Lane~Close~Avenue~Rd~St~Ave~Way~Drive~Blvd> ¶
  <Unit~Flat~Suite~Shop~Lot~No.> `number 1 60`<^~~>, `number 1 900` <`last_name`~High~Station~Market~Mill~Harbour~Park> <Road~Street~Parade~Crescent> ¶
  `number 10 9999` <N~S~E~W~North~West> <Main~Oak~5th~42nd~Lake~Elm> <St~Ave~Street><~, Apt #^~, Suite #00> ¶ <PO~P.O.> Box `number 10 9999`
zip: '`postcode` ¶ `postcode en_US`'
region: >-
  {`city en_US`|city}<,~> {`state_abbr en_US`|state} {`postcode en_US`|zip} ¶ $city, $state {`postcode en_US`|zip} ¶ {`city en_GB`|city}<,~> {`postcode en_GB`|zip} ¶
  {`city en_AU`|city} {`state_abbr en_AU`|state} {####|zip} ¶ {`city en_CA`|city}, {`province_abbr en_CA`|state} {`postcode en_CA`|zip} ¶
  {`city en_IN`|city} <- ~>{######|zip}, {`state en_IN`|state} ¶ {#####|zip} $city<~, $country> ¶ $city $zip, $country
estate: >-
  <`last_name`~Riverside~Westgate~Sunrise~Central> <Industrial Estate~Business Park~Shopping Centre~Plaza~House~Tower~Mall~Retail Park> ¶
  <Ground Floor~Level #~2nd Floor~Block ^>, `last_name` <Building~Court~Complex~Centre>
addr: $street, $region ¶ $street, $region ¶ $street $region ¶ $estate, $street, $region ¶ $street, $city
block: $street\n$region ¶ $street,\n$region ¶ $estate<,~>\n$street<,~>\n$region ¶ $street,\n$estate,\n$region ¶ $street\n$city\n$zip<~\n$country> ¶ $street, $estate,\n$region
date: >-
  `day %d/%m/%Y` ¶ `day %m/%d/%Y` ¶ `day %n/%e/%y` ¶ `day %Y-%m-%d` ¶ `day %d-%m-%Y` ¶ `day %d.%m.%Y` ¶ `day %e %B %Y` ¶ `day %B %e, %Y` ¶ `day %b %e, %Y` ¶
  `day %d %b %Y` ¶ `day %d-%b-%y` ¶ `day %o %B %Y` ¶ `day %B %o, %Y` ¶ `day %d/%m/%y`
longdate: '`day %e %B %Y` ¶ `day %e %B %Y` ¶ `day %B %e, %Y`'
legaldate: '`day %B %e, %Y` ¶ `day %B %e, %Y` ¶ `day %e %B %Y` ¶ `day %o day of %B, %Y` ¶ `day %n/%e/%Y`'
monthday: '`day %B %e` ¶ `day %e %B` ¶ `day %b %o` ¶ `day %o of %B` ¶ `day %n/%e` ¶ `day %e %b`'
month: '`day %B %Y` ¶ `day %b %Y` ¶ `day %m/%Y`'
year: '`number 1960 2025`'
time: '`number 1 12`:<0~1~3~4>#< AM~ PM~pm~am> ¶ <0~1>#:<0~2~5>#<~:3#>'
money: >-
  <$~$~£~€~USD ~EUR ~₹~A$>`number 2 990`<.##~.##~.99~.00~> ¶ <$~£~€>`number 1 40`,###<.##~> ¶ `number 5 900`<.##~> <EUR~USD~GBP~euros~dollars~CHF>
sum: <$~£~€~USD >`number 2 900`,<000~500~#00><~.00> ¶ <$~€~£>`number 1 90`<.#~> million
num: '`number 0 99`.## ¶ `number 1 400`.#0 ¶ `number 1 60`.<00~50~90> ¶ <$~£~€~Rs ~S$>`number 1 300`.##'
phone: &phone '`phone_number` ¶ (###) ###-#### ¶ ###-###-#### ¶ +`number 30 99` ## ### #### ¶ 0#### ###### ¶ 0#-#### #### ¶ +1 ###.###.#### ¶ 07#########'
fax: *phone
domain: '`free_email_domain` ¶ `domain_name en_US` ¶ `domain_name en_GB` ¶ example.<com~org>'
email: '`given ascii`<.~_~>`family ascii`<~~##>@$domain ¶ `given ascii`@$domain ¶ <j~m~a~k>`family ascii`@$domain'
url: >-
  https://<www.~>`domain_name en_US`/`uri_path en_US` ¶ www.`domain_name en_US` ¶ https://`domain_name en_US`/<u~s~view~doc>/`token 8`<~?id=####> ¶
  <linkedin.com/in~github.com~facebook.com>/`given ascii`<-~>`family ascii`
host: <db~api~web~mail~cache~vpn>-<0#~prod~eu#>.`domain_word en_US`.<internal~local~net~io>
ip: '`ipv4` ¶ `ipv4` ¶ `ipv4_private` ¶ `ipv6`'
mac: '`mac_address`'
user: '`user_name en_US` ¶ `given ascii`<_~.~>`family ascii` ¶ `given ascii`<##~_###> ¶ `word en_US`<_~>`word en_US`<##~> ¶ <j~m~s>`family ascii`'
pw: >-
  `token 10` ¶ `word en_US`<##~####><!~?~*~> ¶ <Summer~Winter~Tiger~Blue~Coffee~Welcome~Dragon>20##<!~*~> ¶ `word en_US`-`word en_US`-`word en_US` ¶
  ^`token 4`<!~%~&~*>`token 5` ¶ `first_name en_US`<@~_~!>### ¶ `word en_US``word en_US`#
key: >-
  <sk-~sk_live_~pk_test_~ghp_~glpat-~xoxb-####-~hf_~AIza~key->`token 26` ¶ `hex 32` ¶ AKIA^^#^^^^#^^^^#^^^ ¶ eyJ`token 14`.`token 18`.`token 12` ¶ `token 22`<==~> ¶ `uuid4`
card: '`credit_card_number en_US` ¶ 4### #### #### #### ¶ 5###-####-####-#### ¶ 37## ###### #####'
iban: '`iban en_GB` ¶ `iban de_DE` ¶ DE## #### #### #### #### ## ¶ GB## ^^^^ #### #### #### ## ¶ `iban fr_FR`'
acct: '######## ¶ ########## ¶ ###-######-# ¶ ^^-####### ¶ ####-####-##'
ssn: '###-##-#### ¶ ###-##-#### ¶ ######### ¶ ### ## ####'
passport: '^######## ¶ ######### ¶ ^^#######'
licence: '^###-####-#### ¶ ^####### ¶ ^^^^^######^^#^^ ¶ ########'
plate: '^^## ^^^ ¶ #^^^### ¶ ^^^-#### ¶ ^-^^ ### ¶ ^^ ## ^^ ####'
vin: '#^^^^##^#^^######'
mrn: '####### ¶ ##-##-##-## ¶ ^######## ¶ ^^-###### ¶ ###-###-### ¶ 000######'
taxid: '##-####### ¶ GB ### #### ## ¶ DE######### ¶ ############ ¶ ##^^^^^####^#Z#'
caseno: '#####/## ¶ #:##-cv-0#### ¶ CR-20##-#### ¶ ^^ ###/## ¶ 20##-^^-#####'
code: '###### ¶ ^^-###### ¶ ^^^####### ¶ ####-#### ¶ ^#^#^^## ¶ 20##-0#### ¶ ########## ¶ ^###-##-^^ ¶ ^^/20##/#### ¶ ^#####'
ord: <ORD-~SO~PO-~W~A-~>#####<#~##~> ¶ ###-#######-####### ¶ $code
inv: <INV-~INV~IN/~CS~R>#####<#~> ¶ 20##-#### ¶ $code
track: 1Z###^^########### ¶ ^^#########<GB~US~DE> ¶ 94## #### #### #### ¶ JD############
n: '`number 1 9`'
nn: '`number 10 99`'
age: '`number 18 99` ¶ `number 2 95`'
term: <two (2)~three (3)~five (5)~two~3~ten> years ¶ <twelve (12)~eighteen (18)~24~six> months ¶ one (1) year
job: >-
  software engineer ¶ nurse ¶ accountant ¶ Sales Manager ¶ teacher ¶ Chief Financial Officer ¶ electrician ¶ Head of Procurement ¶ data analyst ¶ bus driver ¶ Office Manager ¶
  pharmacist ¶ architect ¶ Account Executive ¶ chef ¶ paralegal ¶ Operations Director ¶ social worker ¶ welder ¶ Project Coordinator ¶ Vice President ¶ graphic designer
product: >-
  <Aero~Nova~Pro~Eco~Ultra~Flex~Terra~Zen><Brew~Fit~Sound~Clean~Lite~Max~Desk~Cam> <#00~X#~Mini~Plus~#><~ blender~ headphones~ vacuum~ monitor~ kettle~ router> ¶
  <cordless drill~standing desk~espresso machine~air purifier~hiking boots~office chair~baby monitor~electric toothbrush~rain jacket~laser printer~garden hose~memory foam mattress> ¶
  <iPhone 14~Galaxy S23~Kindle Paperwhite~ThinkPad T14~Pixel 8~PlayStation 5~AirPods Pro~MacBook Air~Fitbit Charge 6~Roomba i7~Instant Pot Duo> ¶
  <oak~leather~wireless~ceramic~stainless steel~wool~folding~LED> <bookshelf~backpack~keyboard~frying pan~desk lamp~blanket~bike rack~speaker>
item: >-
  <Whole Milk 2L~Bananas~Sourdough Loaf~Flat White~Chicken Wrap~Iced Tea~Basmati Rice 5kg~Eggs 12pk~Diet Cola~Veg Soup~Fish & Chips~Caesar Salad~Fried Noodles~Mineral Water> ¶
  <A4 Paper 80gsm~Ball Pen Blue~Masking Tape~AA Batteries~PVC Pipe 20mm~Wood Screws~LED Bulb 9W~Dish Soap~Paint Brush~Unleaded 95~Shampoo 400ml~USB-C Cable~Bin Liners>
dis: >-
  <IBS~PCOS~BPH~PVD~ESRD~RA~SLE~T1DM~ADHD~PTSD~HFpEF~SVT~URI~ARDS~MRSA~C. diff~NASH~AAA~SBO~OA~CLL~NSCLC> ¶
  <psoriasis~bronchitis~otitis media~sinusitis~sciatica~schizophrenia~osteoporosis~cataracts~malaria~influenza~leukemia~emphysema~endometriosis~obesity~anxiety disorder> ¶
  <sickle cell disease~cystic fibrosis~celiac disease~chronic kidney disease~sleep apnea~pancreatic cancer~heart attack~high blood pressure~deep vein thrombosis~renal failure~spinal stenosis~Graves' disease~hip fracture~acute coronary syndrome> ¶
  <hypertension~HTN~DM2~type 2 diabetes~COPD~CHF~CAD~CKD~AFib~atrial fibrillation~asthma~GERD~OSA~hyperlipidemia~HLD~hypothyroidism~depression~epilepsy~gout~osteoarthritis> ¶
  <pneumonia~PE~DVT~MI~stroke~CVA~TIA~UTI~sepsis~appendicitis~cellulitis~pancreatitis~AKI~NSTEMI~meningitis~endocarditis~cholecystitis~GI bleed~diverticulitis~pyelonephritis> ¶
  <colon cancer~lung cancer~melanoma~lymphoma~prostate cancer~tuberculosis~hepatitis C~lupus~Crohn's disease~Parkinson's disease~multiple sclerosis~glaucoma~anemia~cirrhosis~dementia> ¶
  <coronary artery disease~congestive heart failure~pulmonary embolism~myocardial infarction~rheumatoid arthritis~bipolar disorder~kidney stones~peptic ulcer disease~migraine~aortic stenosis~diabetes~heart disease>
sym: >-
  <malaise~myalgias~arthralgias~rigors~tinnitus~vertigo~hoarseness~epistaxis~hematemesis~bloating~heartburn~jaundice~edema~tingling~seizures~drowsiness~anorexia~swelling> ¶
  <runny nose~double vision~urinary frequency~loss of appetite~difficulty swallowing~chest tightness~flank pain~memory loss~slurred speech~productive cough~black stools~calf pain~facial droop~ear pain~muscle cramps~vaginal discharge> ¶
  <fever~chills~nausea~vomiting~diarrhea~cough~headache~dizziness~fatigue~rash~syncope~palpitations~dysuria~hematuria~melena~wheezing~constipation~numbness~confusion~hemoptysis> ¶
  <chest pain~shortness of breath~abdominal pain~weight loss~night sweats~back pain~blurred vision~sore throat~leg swelling~loss of consciousness~joint pain~neck stiffness~dyspnea on exertion> ¶
  <SOB~CP~N/V~DOE~HA~LOC~abd pain~PND~BRBPR~orthopnea~dyspnea~weakness~bleeding~pruritus~dysphagia~insomnia~diaphoresis~tremor~lightheadedness>
finding: >-
  <pleural effusion~pneumothorax~consolidation~acute fracture~hydronephrosis~intracranial hemorrhage~lymphadenopathy~free air~bowel obstruction~cardiomegaly~atelectasis> ¶
  <pulmonary edema~mass effect~abscess~ascites~mitral regurgitation~pericardial effusion~metastatic disease~focal infiltrate~wall motion abnormality~dysplasia~thrombus~malignancy>
drug: >-
  <clopidogrel~simvastatin~albuterol~fluoxetine~morphine~digoxin~ciprofloxacin~tamsulosin~lamotrigine~empagliflozin~methotrexate~diazepam~cephalexin~carvedilol~montelukast~lithium~folic acid~Lipitor~Ozempic~Xarelto~Synthroid~NTG> ¶
  <metformin~lisinopril~atorvastatin~amlodipine~omeprazole~warfarin~apixaban~furosemide~prednisone~amoxicillin~sertraline~gabapentin~levothyroxine~metoprolol succinate~ibuprofen~ceftriaxone> ¶
  <ASA~HCTZ~APAP~Lasix~Eliquis~Tylenol~Zofran~Keppra~Augmentin~Lantus~Plavix~Bactrim~Coumadin~Norvasc~vanc~MTX~Zosyn~KCl> ¶
  <Losartan~Pantoprazole~Tramadol~Doxycycline~Insulin glargine~Ramipril~Bisoprolol~Oxycodone~Azithromycin~Spironolactone~Quetiapine~Allopurinol~Naproxen~Paracetamol~Enoxaparin>
dose: <5~10~20~25~40~50~81~100~250~500~2.5~12.5~0.5><mg~ mg~ mg> ¶ <1 g~2g~75 mcg~10 units~20 mEq~5 mL~1,000 mg~2 tablets>
route: PO ¶ PO ¶ po ¶ IV ¶ by mouth ¶ orally ¶ SC ¶ IM ¶ p.o. ¶ subcut ¶ intravenously
freq: daily ¶ BID ¶ TID ¶ qHS ¶ q6h ¶ q8h PRN ¶ twice daily ¶ once a day ¶ b.i.d. ¶ every 12 hours ¶ at bedtime ¶ qAM ¶ weekly ¶ QID ¶ three times a day ¶ nocte ¶ bd ¶ as needed
dur: '`number 2 14` days ¶ <two~three~six~4> weeks ¶ <3~six> months ¶ one week'
proc: <appendectomy~CABG~cholecystectomy~hysterectomy~PCI~knee replacement~hernia repair~dialysis~tonsillectomy~C-section~lap chole~TKR~cardioversion~chemotherapy~stent placement>
lab: <WBC~Hgb~HbA1c~creatinine~Cr~troponin~INR~TSH~BNP~CRP~ALT~lactate~platelets~Na~eGFR~D-dimer~LDL~ferritin>
