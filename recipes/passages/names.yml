# The names that the passages in contrasts/ use, each with its wordings. The first wording is the plainest.
labels:
  per: person, name, person name, people, individual, name of a person, PER
  full: full name, complete name, first and last name, person's full name
  first: first name, given name, forename, firstname
  last: last name, surname, family name, lastname
  co: company, company name, business, firm, corporation
  org: organization, organisation, institution, organization name, ORG
  bank: bank, bank name, financial institution
  hospital: hospital, healthcare facility, hospital or clinic, medical facility
  school: school, educational institution, school or university
  loc: location, place, place name, geographic location, LOC
  city: city, town, city or town, city name
  state: state, state or province, province
  country: country, nation, country name
  addr: address, street address, postal address, full address, street address, mailing address
  street: street, address line, street and number, street line
  zip: postcode, zip code, postal code, ZIP
  date: date, calendar date, dates
  time: time, time of day, clock time
  dur: duration, length of time, period
  money: amount of money, money, monetary value, sum of money, currency amount
  phone: phone number, phone, telephone number, tel, contact number, telephone
  fax: fax number, fax, facsimile number
  email: email address, email, e-mail, e-mail address
  url: url, website, link, web address
  job: job title, occupation, profession, position
  product: product, item, product name, goods, article
  age: age, age in years, person's age
  nat: nationality, citizenship
  id: id number, identifier, reference number, identification number, ID
  acct: account number, account no, account
  iban: IBAN, international bank account number
  routing: routing number, bank code, sort code or SWIFT code
  card: credit card number, card number, payment card, credit card
  cvv: CVV, card security code
  ssn: social security number, SSN
  natid: national id number, national identity number
  passport: passport number, passport, passport no
  licence: driver's license number, driving licence, driver license
  proflic: professional license number, provider number
  plate: license plate, vehicle registration, number plate
  vin: VIN, vehicle identification number
  mrn: medical record number, MRN, patient id, hospital number
  taxid: tax id, VAT number, tax number, taxpayer identification number
  regno: company registration number, company number
  caseno: case number, case reference, claim or case number
  policy: insurance number, policy number, health plan number, member id
  empid: employee or student id, badge number
  serial: serial number, serial, device serial number
  order: order number, order id, order reference, order no, purchase order number
  invoice: invoice number, invoice no, receipt number, invoice id, document number
  tracking: tracking number, tracking id, shipment number
  ticket: ticket number, ticket id, support case number
  booking: booking reference, confirmation number, reservation code
  flight: flight number, flight
  ip: IP address, ip, network address
  mac: MAC address, hardware address
  host: hostname, server name, host
  user: username, user name, login, handle, user id
  pw: password, passcode, password or PIN, passphrase
  key: API key, access token, secret key, token
  secret: secret, credential, password or key
  software: software, application, software tool, program
  version: version number, version, software version
  measure: measurement, quantity with a unit, measured value
  method: method, technique, method or scale
  statute: law, legal provision, statute, legislation
  customer: customer, customer name, client, name of the customer, account holder
  agent: support agent, agent, customer service representative, agent name
  ordered: order date, purchase date, date of order, date ordered, when the order was placed
  shipped: shipping date, dispatch date, ship date
  delivered: delivery date, date of delivery, arrival date
  invoiced: invoice date, date of issue, transaction date, receipt date, billing date
  due: due date, payment due date, payment deadline
  paid: amount paid, order total, amount charged, purchase amount
  refund: refund amount, refund, amount refunded
  owed: amount due, balance due, outstanding amount
  price: unit price, item price, price per item
  qty: quantity, qty, number of items
  shipto: shipping address, delivery address, ship-to address
  billto: billing address, customer address, buyer address
  selleraddr: seller address, store address, vendor address, merchant address, company address
  seller: seller, vendor, merchant, supplier, store name, seller name
  buyer: buyer, purchaser, customer, client, buyer name
  cashier: cashier, served by, sales assistant
  subtotal: subtotal, amount before tax, net amount, sub-total
  tax: tax, tax amount, VAT, sales tax
  total: total, total amount, grand total, amount due, total, final amount to pay
  tendered: amount tendered, payment received, cash given
  change: change, change due, change given
  discount: discount, discount amount, savings
  tip: tip, tip or service charge, gratuity
  shipping: shipping cost, delivery charge, freight
  party: party, contracting party, parties, party to the agreement, party name
  effective: effective date, start date, commencement date, agreement date, date the contract takes effect
  expiry: expiry date, expiration date, end date, valid until
  signed: signing date, date signed, signature date
  signer: signatory, signer, signed by
  juris: governing law, jurisdiction, applicable law, jurisdiction, state whose law governs
  venue: venue, place of the courts, forum for disputes
  term: term, contract term, contract duration
  notice: notice period, termination notice
  landlord: landlord, lessor
  tenant: tenant, lessee, renter
  rent: rent, monthly rent
  deposit: deposit, security deposit
  value: contract value, purchase price, consideration
  cap: liability cap, limit of liability
  patient: patient, patient name, name of the patient
  doctor: doctor, physician, doctor name, clinician, provider
  kin: next of kin, emergency contact, relative
  dob: date of birth, DOB, birth date, birthday, birthdate
  pob: place of birth, birthplace
  died: date of death, death date
  admitted: admission date, date of admission, admit date
  discharged: discharge date, date of discharge
  appt: appointment date, visit date, date of visit
  issued: issue date, date of issue
  hired: hire date, employment start date, date of joining
  prob: medical problem, problem, medical condition, clinical finding, condition, health problem
  dis: disease, diagnosis, disorder, illness, disease or disorder
  sym: symptom, sign or symptom, complaint, symptoms
  obs: normal finding, normal examination finding
  drug: drug, medication, medicine, drug name, med, drugs
  dose: dose, dosage, strength, drug dose
  route: route, route of administration
  freq: frequency, dosing frequency, how often
  proc: procedure, medical procedure, surgery or procedure, intervention
  test: medical test, test, lab test, diagnostic test, investigation
  result: test result, lab value, result, value
  device: medical device, device
  body: body part, anatomy, anatomical site, body site
  severity: severity, intensity
  work: creative work, title of a work
  award: award, prize
  event: event, meeting or event
  skill: skill, qualification
  metric: financial metric, business metric
  task: task, action item
  food: food, food or drink, ingredient
  feature: feature, amenity, aspect
  issue: defect, fault
  document: document, paperwork
  origin: origin, departure city, from, starting point
  destination: destination, arrival city, to, where it goes
  via: stopover, connection point, layover city
  depart: departure date, outbound date, travel date
  return: return date, date of return
  deptime: departure time, time of departure
  arrtime: arrival time, time of arrival
  passenger: passenger, traveller, passenger name
  payer: payer, paid by, remitter
  payee: payee, beneficiary, paid to
  amount: transaction amount, principal amount, amount transferred
  fee: fee, charge, service fee
  balance: balance, closing balance, remaining balance
  fromacct: source account, debited account, sender's account
  toacct: destination account, credited account, recipient's account
  sender: sender, author, sender name, written by
  recipient: recipient, addressee, receiver
  cc: copied person, cc
  plaintiff: plaintiff, claimant
  defendant: defendant, accused, respondent
  judge: judge, presiding judge
  lawyer: lawyer, attorney, counsel
  witness: witness, witness name
  acquirer: acquirer, acquiring company, buyer
  target: acquired company, takeover target
  guest: guest, guest name
  checkin: check-in date, arrival date
  checkout: check-out date, last day of the stay
  lender: lender, creditor
  borrower: borrower, debtor
  guarantor: guarantor, surety
  rate: interest rate, rate of interest
  start: start date, beginning date, first day
  end: end date, finish date, last day
  deadline: deadline, due date, closing date
  starttime: start time, starting time
  endtime: end time, finishing time
  oldprice: old price, original price, previous price
  newprice: new price, current price, revised price
  winner: winner, winning side
  loser: loser, losing side
  candidate: candidate, applicant, interviewee
  interviewer: interviewer, hiring manager
  gross: gross pay, gross salary
  net: net pay, take-home pay
  colour: colour, color
  size: size, dimensions
  part: component, part
  substance: substance, chemical
  organism: organism, species
  gene: gene, gene or protein
  language: language, spoken language
  owner: owner, proprietor, owned by
  driver: driver, operator of the vehicle
  insurer: insurer, insurance company, carrier
  insured: policyholder, insured person
  premium: premium, insurance premium
  excess: deductible, excess
  limit: coverage limit, sum insured
  incident: incident date, date of loss, when it happened
  reported: report date, date reported, filing date
  reporter: reporter, reported by, complainant
  assignee: assignee, assigned to, person responsible
  approver: approver, approved by
  requester: requester, requested by
  manager: manager, supervisor, line manager
  employee: employee, staff member
  employer: employer, current employer
  exemployer: previous employer, former employer
  salary: salary, annual pay
  bonus: bonus, incentive payment
  teacher: teacher, instructor
  student: student, pupil
  donor: donor, benefactor
  charity: recipient of the donation, charity
  manufacturer: manufacturer, maker
  distributor: distributor, reseller
  made: manufacture date, production date
  bestbefore: best before date, use-by date
  lot: batch number, lot number
  sku: SKU, product code, part number
  budget: budget, planned cost
  spent: actual cost, amount spent
  minimum: minimum, lower limit
  maximum: maximum, upper limit
  asking: asking price, list price
  offer: offer, bid
  homephone: home phone, home number
  workphone: work phone, office phone
  mobile: mobile number, cell phone
  oldaddr: previous address, old address
  newaddr: new address, current address
  pickup: pickup location, collection point
  dropoff: drop-off location, delivery point
  srcip: source IP, client address
  dstip: destination IP, target address
  organiser: organizer, host
  speaker: speaker, presenter
  middle: middle name, second given name
  honorific: honorific, title, salutation
  nickname: nickname, alias
  vital: vital sign, vitals
  specialty: specialty, medical department
attributes:
  n: negated, negated, denied, negated, absent, negation, ruled out, not present
  u: uncertain, uncertain, possible, uncertain, suspected, uncertainty, speculative, not confirmed
  h: historical, historical, past, historical, in the past, history, prior, past medical history
  y: hypothetical, hypothetical, conditional, hypothetical, might happen in future, hypothetical, contingent
  f: family, family, family history, family, about a relative, family member, someone else's, not the patient's
  new: new, newly started, started
  stopped: discontinued, stopped, no longer taken
  raised: dose increased, increased
  lowered: dose reduced, decreased
  allergy: allergy, allergen, allergic
  abnormal: abnormal, out of range
  pending: pending, awaited, no result yet
  better: improving, improved, getting better
  worse: worsening, getting worse
  chronic: chronic, long-standing
  acute: acute, sudden
  soldout: out of stock, unavailable, sold out
  discounted: discounted, on sale
  praised: positive, praised, liked, positive sentiment
  criticised: negative, criticized, disliked, complained about
  broken: broken, defective, damaged, faulty
  returned: returned, sent back
  wanted: wanted, requested, desired
  former: former, previous, no longer current, old
  dead: deceased, dead
  absent: did not attend, missing from the meeting
  cancelled: cancelled, called off, canceled
  postponed: postponed, delayed, deferred
  planned: planned, future, upcoming
  done: completed, done, finished
  paid: paid, settled
  overdue: overdue, late, unpaid
  disputed: disputed, contested
  approx: approximate, estimated, inexact
  required: required, mandatory, must have
  optional: optional, nice to have
  suspected: accused, suspect, alleged offender
  victim: victim, harmed
  quoted: quoted, speaker
  up: rising, increased, went up
  down: falling, decreased, went down
  urgent: urgent, high priority
  approved: approved, accepted, granted
  rejected: rejected, refused, declined
  expired: expired, no longer valid
  minor: child, minor, under age
relations:
  dose: dose, dosage, has dose, strength, given at a dose of
  route: route, route of administration, has route, given by
  freq: frequency, has frequency, how often, schedule
  dur: duration, has duration, lasts for
  reason: treats, reason, indication, prescribed for, given for
  effect: causes, side effect, adverse reaction, has side effect
  result: result, value, has value, has result
  severity: severity, has severity
  body: body site, located in, affects, location
  shows: reveals, shows, finding
  employer: works for, employer, employed by, work for, works at, employee of, affiliated with
  lives: lives in, residence, live in, resides in, is from, home
  based: based in, headquartered in, headquarters, organization based in, has its offices in
  in: located in, is in, lies within, place in, situated in
  killed: killed, kill, murdered, killer of, kills
  born: born in, place of birth, birthplace
  birthdate: born on, date of birth
  died: died in, place of death
  studied: studied at, educated at, graduated from, alma mater
  spouse: married to, spouse, husband or wife of
  childof: child of, son or daughter of, has parent
  parentof: parent of, father or mother of, has child
  sibling: sibling of, sibling, brother or sister of
  founded: founded, founder of, started
  leads: leads, head of, runs, leader of
  parent: subsidiary of, owned by, parent company, belongs to
  owns: owns, owner of
  member: member of, membership, belongs to the group
  citizen: citizen of, nationality
  capital: capital of, is the capital of
  borders: borders, shares a border with, neighbour of
  succeeded: succeeded, took over from, successor of
  makes: makes, manufactures, produces
  rival: competes with, competitor of, rival of
  supplies: supplies, supplier of, sells to
  customer: customer of, client of, buys from
  partner: partner of, partners with
  invested: invested in, investor in, funds
  sued: sued, sues, took to court
  boss: reports to, manager, supervised by
  wrote: wrote, author of
  published: published, publisher of
  directed: directed, director of
  acted: acted in, stars in
  won: won, award received, winner of
  plays: plays for, team, player of
  coaches: coaches, coach of
  price: price, costs, has price, unit price, priced at
  qty: quantity, has quantity, how many
  colour: colour, color, has colour
  size: size, has size
  phone: phone, phone number, can be reached on
  email: email, email address, has email
  job: job title, role, works as, position
  age: age, aged, is years old
  addr: address, has address, is at
  date: date, when, happens on, due
  time: time, starts at
  money: amount, has amount, is for the sum of
  loc: place, where, held in, location
  version: version, has version
  assigned: assigned to, owner, responsible person
  partof: part of, component of, belongs to
  madeof: made of, contains, ingredient
  needs: depends on, requires, needs
  replaces: replaces, supersedes
  inhibits: inhibits, blocks, suppresses
  activates: activates, stimulates, increases
  causes: causes, leads to, results in
  eats: eats, feeds on, preys on
  habitat: found in, native to, habitat
  discovered: discovered, invented, discoverer of
  speaks: speaks, knows the language
  paidto: paid, sent money to
  beat: defeated, beat, won against
  teaches: teaches, teacher of, mentor of
  attends: attends, takes part in, goes to

# A mention of a label on the right also has the one on the left. A street that is in no address is an address too.
wider:
  per: full
  co: bank
  org: co hospital school
  loc: city state country
  acct: iban
  secret: pw key
  prob: dis sym
  id: order invoice tracking ticket booking serial ssn natid passport licence proflic plate vin mrn taxid regno caseno policy empid acct lot sku

# The labels that a corpus is completely marked for, where those are not all that its slots bring.
only:
  papers: >-
    per full first last co org loc city country addr zip date time money phone fax email url job product age id acct card
    user pw key ip hospital customer seller order invoice ordered due total subtotal tax party effective juris patient doctor
    dob admitted discharged dis drug
  notes: prob dis sym drug dose freq
  press: per co org loc city country job
  pairs: per co org loc product price money qty colour size phone email job age addr date time event task software version part substance organism gene language dis id
  shorthand: prob dis sym drug dose route freq dur proc test vital result body device specialty age
  clinical: prob dis sym obs drug proc test device
  gaps: prob dis sym drug proc test per loc org product
  news: per co org loc city state country date job product work award
  states: per co product job event id money dur skill metric task food software feature issue document street phone
without:
  receipts: loc
  roles: job
  duties: job state zip street country city loc bank school
# The share of a corpus's passages that are put in capitals.
capitals: {receipts: 0.6, forms: 0.08, clinical: 0.08, contracts: 0.05}
