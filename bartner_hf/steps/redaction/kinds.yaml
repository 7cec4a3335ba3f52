# What is removed by default. Lists have commas between their entries, and case and accents do not count.
#   names: what --labels takes for the kind, besides its own name
#   asks:  the words that an open model is asked for
#   cues:  headers, keys and words in running text that say that a value is of this kind
#   hints: cues that are ordinary words too, and so need a word such as "number", or a long value
PERSON:
  names: per, name, people, persons, person name, full name
  asks: person
  cues: >-
    name, surname, forename, firstname, lastname, fullname, fname, lname, nickname, cardholder, card holder,
    account holder, next of kin, emergency contact, signed by, signature, attn, nombre, nombres, apellido, apellidos,
    vorname, nachname, familienname, geburtsname, nom, prenom, nom de famille, nome, sobrenome, apelido, cognome, naam,
    voornaam, achternaam, navn, namn, efternamn, fornamn, imie, nazwisko, имя, фамилия, отчество, фио, 氏名, 名前, 姓名,
    이름, 성명
  hints: >-
    first, last, given, family, middle, maiden, full, legal, display, real, preferred, card, holder, patient, pt,
    customer, client, contact, author, owner, sender, recipient, employee, manager, student, teacher, doctor, physician,
    attending, provider, nurse, surgeon, caller, guest, tenant, landlord, applicant, witness, beneficiary, payee, payer,
    assignee, reporter, reviewer, agent, member, passenger, driver, insured, guardian, mother, father, parent, spouse,
    child, person, from, to, cc, bcc, by, paciente, medico, medica, cliente, por, responsable clinico, titular, patientin,
    arzt, kunde, ansprechpartner, medecin, paziente
LOCATION:
  names: loc, locations
  asks: location
  cues: >-
    city, town, village, county, country, province, hometown, birthplace, place of birth, suburb, borough, municipality,
    latitude, longitude, lat, lon, lng, gps, ciudad, localidad, provincia, municipio, poblacion, pais,
    lugar de nacimiento, stadt, wohnort, geburtsort, ort, ville, pays, lieu de naissance, cidade, citta, comune,
    woonplaats, город
ADDRESS:
  names: street address, postal address, home address
  asks: street address, postcode
  cues: >-
    address, addr, street, residence, ship to, bill to, domicilio, direccion, calle, adresse, anschrift, strasse,
    endereco, morada, indirizzo, adres, adress, адрес, 住所, 地址, 주소, postcode, post code, postal code, postalcode, zip,
    zipcode, zip code, eircode, cp, c p, codigo postal, plz, postleitzahl, code postal, cep, po box, p o box, postfach,
    apartado, apartado de correos, postbus
INSTITUTION:
  names: institutions
  asks: hospital, school, organization
  cues: >-
    employer, company, organization, organisation, institution, workplace, hospital, clinic, facility, school,
    university, empresa, centro de salud, arbeitgeber, firma, employeur, societe, azienda, werkgever
DATE:
  names: dates
  asks: date
  cues: >-
    date, dob, d o b, birthday, birthdate, born, date of birth, dod, dos, fecha, nacimiento, datum, geburtsdatum,
    geboren, geb, naissance, nascimento, nascita, geboortedatum, дата, 生年月日
AGE:
  names: age over 89
  cues: age, aged, edad, alter, idade, eta, leeftijd, возраст, 年齢
EMAIL_ADDRESS:
  names: email, e-mail, e-mail address, emails, mail
  cues: email, e mail, email address, e mail address, correo, correo electronico, courriel
CREDIT_CARD:
  names: card, card number, credit card number, debit card, payment card
  asks: credit card number
  cues: >-
    card, credit card, cc number, ccn, visa, mastercard, amex, cvv, cvc, cvv2, tarjeta, kreditkarte, kartennummer, carte,
    cartao
IBAN_CODE:
  names: iban
  cues: iban
US_SSN:
  names: ssn, social security, social security number
  cues: ssn, ss, social security, social, itin
IP_ADDRESS:
  names: ip, ipv4, ipv6, ip addresses
  cues: ip, ip address, ip addr, remote addr
PHONE_NUMBER:
  names: phone, telephone, telephone number, phone numbers, mobile number, fax, fax number
  asks: phone number
  cues: >-
    phone, telephone, tel, ph, mobile, mob, cellphone, fax, facsimile, pager, whatsapp, msisdn, landline, callback, telefono,
    telefonos, tfno, tlf, tlfno, telf, movil, celular, telefon, telefonnummer, handy, mobil, rufnummer, portable, telefone,
    telemovel, cellulare, telefoon, телефон, тел, 電話, 電話番号, 电话, 手机, 전화
  hints: call, cell, text, ring, reach, reached, dial, contact, cb, ext, extension, llamar, llame, appelez
ACCOUNT_NUMBER:
  names: account, bank account, bank account number, us bank number
  asks: account number
  cues: >-
    acct, a c, routing, sort code, bsb, aba, swift, bic, bank account, kontonummer, konto, blz, rib, clabe,
    rekeningnummer
  hints: account, acc, checking, savings, cuenta, compte, conta, conto, счет
URL:
  names: urls, website, link, web address
  cues: url, website, homepage
USERNAME:
  names: user name, handle, login
  asks: username
  cues: >-
    username, user name, userid, user id, login, logon, screen name, screenname, gamertag, nick, usuario, benutzername,
    utilisateur, логин
  hints: >-
    user, usr, handle, alias, twitter, instagram, insta, ig, telegram, discord, skype, snapchat, snap, tiktok, github,
    reddit, venmo, psn, steam, benutzer
SECRET:
  names: password, passwords, api key, secrets
  asks: password
  cues: >-
    password, passwd, pwd, pw, passphrase, passcode, pin, otp, secret, api key, apikey, access key, secret key,
    private key, license key, licence key, product key, recovery key, access code, security code, verification code,
    door code, token, cookie, authorization, contrasena, passwort, kennwort, mot de passe, mdp, senha, wachtwoord, пароль,
    パスワード, 密码
  hints: pass, key, clave
ID:
  names: id number, identifier, identification number
  asks: id number
  cues: >-
    id, identifier, mrn, medical record, med rec, medrec, emr, ehr, nhs, npi, dea, mbi, hicn, medicare, medicaid, passport,
    licence, license, dl, plate, vin, imei, imsi, iccid, udid, serial, s n, sn, mac address, nino, national insurance,
    ein, tin, vat, utr, aadhaar, docket, badge, accession, pnr, tracking, nhc, nass, nss, cip, cipa, dni, nie, nif,
    curp, rut, cedula, pasaporte, matricula, ncol, nocol, colegiado, episodio, historia clinica, expediente, cpf, cnpj,
    rg, passaporte, ausweis, personalausweis, reisepass, kennzeichen, aktenzeichen, passeport, immatriculation,
    securite sociale, nir, codice fiscale, targa, passaporto, bsn, kenteken, paspoort, pesel, personnummer, cpr, паспорт,
    снилс, инн
  hints: >-
    case, record, chart, file, ref, reference, order, invoice, ticket, booking, reservation, confirmation, conf, claim, policy,
    plan, insurance, ins, member, membership, subscriber, beneficiary, group, patient, pt, customer, client, employee, staff,
    student, application, certificate, cert, permit, registration, reg, contract, loan, tax, transaction, session, device,
    visit, encounter, specimen, prescription, rx, plot, parcel, shipment, consignment, receipt, purchase, poliza, pedido, factura, dossier, commande,
    facture, bestellung, rechnung, processo
