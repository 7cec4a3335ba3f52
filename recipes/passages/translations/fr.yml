labels:
  per: personne, nom de personne
  full: nom complet, prénom et nom
  first: prénom
  last: nom de famille
  co: entreprise, société
  org: organisation, organisme
  loc: lieu, endroit
  city: ville, commune
  country: pays
  addr: adresse, adresse postale
  zip: code postal
  date: date
  time: heure
  money: montant, somme d'argent
  phone: numéro de téléphone, téléphone
  fax: numéro de fax, télécopie
  email: adresse e-mail, courriel
  url: site web, URL
  job: profession, métier
  product: produit, article
  age: âge
  id: numéro d'identification, identifiant
  acct: numéro de compte
  card: numéro de carte bancaire
  user: nom d'utilisateur
  pw: mot de passe
  key: clé API, jeton d'accès
  ip: adresse IP
  hospital: hôpital, établissement de santé
  customer: client, acheteur
  seller: vendeur, fournisseur
  order: numéro de commande
  invoice: numéro de facture
  ordered: date de commande, date d'achat
  due: date d'échéance
  total: total, montant TTC
  subtotal: sous-total, montant HT
  tax: TVA, taxe
  party: partie au contrat, cocontractant
  effective: date d'effet, date d'entrée en vigueur
  juris: droit applicable
  patient: patient, nom du patient
  doctor: médecin
  dob: date de naissance
  admitted: date d'admission, date d'entrée
  discharged: date de sortie
  dis: maladie, diagnostic
  drug: médicament
  prob: problème médical, problème de santé
  sym: symptôme
  dose: dose, dosage
  freq: fréquence
  measure: mesure, quantité
  nat: nationalité
  language: langue
  event: événement
  work: œuvre, titre d'œuvre
attributes:
  n: nié, absent
  u: incertain, suspecté
  h: antécédent, passé
  y: hypothétique
  f: familial, antécédent familial
relations:
  dose: dose
  freq: fréquence
  employer: travaille pour, employeur
  lives: habite à, résidence
  based: a son siège à, siège
  in: se trouve en, situé dans
  born: né à, lieu de naissance
  spouse: marié à, conjoint
  founded: a fondé
  studied: a étudié à
  killed: a tué
  parent: filiale de, appartient à
  wrote: a écrit, auteur de
