# Word lists, with commas between their entries. Case and accents do not count, unless a comment says so.

# The model is asked for these too, so that it has a better name for "Parkinson's" or "Jenkins" than "person".
rivals: disease, drug, medical test, medical device, method, software, product, job title, law, measurement

# Month names come from Babel, for these languages.
languages: >-
  en, es, de, fr, pt, it, nl, ca, gl, sv, da, nb, fi, pl, cs, sk, hr, sl, ro, hu, tr, id, ru, uk, bg, el, ar, he, hi

# After one of these, a month's name alone is a date.
when: >-
  in, since, last, next, this, until, by, early, late, mid, from, during, of, between, en, de, desde, hasta, im, seit, depuis, em, nel

# No part of a name, even with a capital.
grammar: >-
  a, an, the, this, that, these, those, i, i'm, i've, i'll, i'd, im, me, my, we, us, our, you, your, he, him, his, she, her,
  it, its, they, them, their, who, whom, whose, what, which, when, where, why, how, and, or, but, if, as, at, by, for,
  from, in, into, of, on, to, with, without, about, after, before, since, until, during, per, re, is, are, was, were, be,
  been, am, has, have, had, does, did, could, would, should, not, no, yes, all, any, some, each, both, there, here, then,
  than, also, just, please, thanks, thank, sorry, hello, hi, hey, dear, ok, okay, today, tomorrow, yesterday, said, says,
  rt, lol, omg, el, la, los, las, un, una, y, o, en, de, del, al, con, sin, por, para, que, se, su, sus, es, tras, ante,
  desde, hasta, como, este, esta, der, die, das, den, dem, ein, eine, und, oder, ist, mit, von, vom, zu, zum, zur, bei, im,
  ich, wir, sie, er, bitte, le, les, une, des, du, et, est, dans, pour, avec, je, nous, vous, il, merci, os, um,
  em, da, do, na, com, di, che, het, een, van
particles: >-
  de, del, della, di, da, das, do, dos, du, des, la, las, los, le, van, von, der, den, ter, ten, zu, bin, bint, ibn, al, el,
  ben, af, av

# Case counts in titles.
men: Mr, Mister, Sir, Lord, Master, Sr, Señor, Don, Herr, Herrn, Monsieur, Signor, Sig, Senhor, Dhr, Meneer
women: >-
  Mrs, Ms, Miss, Madam, Dame, Lady, Sra, Srta, Señora, Doña, Dña, Dª, Frau, Madame, Mme, Mlle, Signora, Senhora, Dona, Mevr,
  Mevrouw
titles: >-
  Mx, Messrs, Dr, Dra, Drs, Doctor, Doctora, Docteur, Dott, Prof, Professor, Profesor, Nurse, Judge, Officer, Sgt, Sergeant,
  Capt, Lt, Rev, Reverend, Pastor, Rabbi, Imam, Detective, Constable, Senator, Maître, Aunt, Auntie, Uncle, Grandma, Grandpa
# Few people have these titles, so they go with the name.
offices: President, Prime Minister, Senator, Governor, Mayor, King, Queen, Prince, Princess, Pope, Lord, Lady, Sir, Dame
kin: >-
  mother, father, mom, mum, dad, wife, husband, spouse, partner, son, daughter, brother, sister, aunt, uncle, cousin, niece,
  nephew, grandmother, grandfather, grandson, granddaughter, widow, fiance, fiancee, girlfriend, boyfriend, madre, padre,
  esposa, esposo, marido, hijo, hija, hermano, hermana, mutter, vater, ehefrau, ehemann, sohn, tochter, bruder, schwester,
  mere, epouse, fils, fille, frere, soeur, filho, filha
# A name follows these.
introductions: >-
  name is, name's, names, call me, goes by, dear, hi, hello, hey, named, under the name, in the name of, friend, colleague, coworker, neighbour, neighbor,
  roommate, boss, me llamo, se llama, nombre es, hola, estimado, estimada, heisse, heisst, name ist, hallo, m'appelle,
  s'appelle, bonjour, cher, chere, me chamo, nome e, ola, prezado, prezada, mi chiamo, ciao, gentile, ik heet, naam is,
  beste, зовут
farewells: >-
  regards, sincerely, faithfully, cheers, thanks, thank you, best, wishes, yours, love, saludos, saludo, atentamente, grusse,
  grussen, gruss, cordialement, atenciosamente, saluti, groet, groeten, уважением

# The model takes these for names or places now and then. Alone, they name nobody.
roles: >-
  patient, patients, pt, customer, client, user, users, admin, administrator, root, guest, team, everyone, everybody, folks,
  guys, friends, colleagues, world, support, service, services, sales, staff, manager, agent, caller, driver, owner, author,
  member, doctor, nurse, physician, surgeon, provider, applicant, applicants, defendant, plaintiff, claimant, respondent,
  tenant, landlord, buyer, seller, employee, employer, student, teacher, witness, witnesses, president, minister, director,
  chairman, prosecutor, governor, counsel, government, court, commission, chamber, section, state, republic, police, army,
  man, woman, male, female, boy, girl, child, children, baby, family, people, person, god, jr, md, phd, rn, np, esq,
  unknown, anonymous, none, null, n/a, na, true, false, system, bot, assistant, customers, hr, ceo, valued, hiring, supplier, vendor, grandad, granny,
  practitioner, monday, tuesday, wednesday, thursday, friday, saturday, sunday, home, office, room, ward, unit, department,
  dept, emergency, icu, er, ed, nicu, picu, ccu, pacu, lab, pharmacy, outpatient, inpatient, primary, urgent, intensive, care,
  internal, medicine, surgery, cardiology, oncology, neurology, radiology, dermatology, urology, nephrology, psychiatry,
  pediatrics, orthopedics, endocrinology, rheumatology, gastroenterology, pulmonology, pathology, physiotherapy, rehab,
  mental, public, earth, internet, english, paciente, pacientes, varon, mujer, hombre, medico, medica, servicio,
  unidad, departamento, seccion, urgencias, consulta, consultas, uci, atencion, primaria, datos, informe, remitido, edad,
  sexo, fecha, centro, centros, medicina, interna, cirugia, urologia, oncologia, cuidados, supreme, high, constitutional,
  administrative, district, regional, federal, criminal, civil, military, appeal, appeals, national, municipality, registry,
  ministry, responsable, clinico, correspondencia, patientin, kunde, damen, herren, zusammen, equipe, tous

# Names that are ordinary words too. In lower case they stay, though someone in the text has that name.
ordinary: >-
  will, may, mark, bill, bob, rob, pat, sue, art, ray, don, max, jack, frank, grant, chase, chance, cliff, clay, dale, dawn,
  dean, drew, earl, faith, hope, joy, grace, charity, patience, gene, glen, guy, heather, holly, iris, ivy, jade, june, april,
  august, lily, daisy, rose, violet, olive, pearl, ruby, amber, crystal, ginger, hazel, penny, robin, sandy, sky, summer,
  autumn, winter, spring, miles, nick, norm, rich, rod, wade, ward, victor, hunter, mason, carter, cook, baker, butler, barber,
  farmer, fisher, porter, potter, miller, carpenter, shepherd, bishop, king, queen, prince, knight, page, price, young, long,
  short, little, small, strong, sharp, swift, wise, good, best, love, white, black, brown, green, gray, grey, gold, silver,
  stone, wood, woods, hill, hall, house, field, fields, forest, lake, river, rivers, brook, brooks, banks, bell, bird, fox,
  wolf, lamb, crane, bush, berry, rice, day, weeks, west, north, south, east, park, parks, lane, street, church, bridge, wall,
  walls, wells, waters, snow, frost, rain, storm, cross, case, cash, bond, booth, burns, marsh, moss, reed, power, powers, read,
  law, lord, major, savage, hardy, noble, hunt, gates, key, low, new, bright, rush, head, hand, foot, heart, back, pain, can, do,
  so, reading, nice, mobile, bath, turkey, china, split, sun, son, man, an, he, said, per, ante, su, che, na, sunday, test,
  blanco, blanca, moreno, rubio, delgado, bueno, leon, cruz, luz, sol, mar, paz, rosa, pilar,
  dolores, campo, campos, flores, ramos, torres, vega, sierra, cuadrado, cuello, cabeza, cabello, calvo, franco, real, rojo,
  pardo, salud, mayor, manzano, medio, klein, gross, lang, jung, braun, schwarz, weiss, petit, grand, blanc, pierre, claire

# A name before one of these is an eponym: "Parkinson's disease".
eponym_heads: >-
  disease, diseases, syndrome, disorder, palsy, lymphoma, sarcoma, tumor, tumour, ulcer, esophagus, oesophagus, thyroiditis,
  encephalopathy, dementia, aphasia, ataxia, chorea, dystrophy, anemia, anaemia, angina, arteritis, neuroma, cyst, fracture,
  hernia, contracture, diverticulum, phenomenon, triad, sign, reflex, maneuver, manoeuvre, fever, virus, flu, encephalitis,
  lesion, murmur, node, nodes, cell, cells, bodies, gland, duct, tendon, tube, catheter, drain, shunt, forceps, monitor, stain,
  smear, solution, lactate, procedure, operation, repair, fundoplication, incision, technique, position, test, tests, score,
  scores, scale, criteria, criterion, classification, staging, stage, grade, index, inventory, questionnaire, formula,
  equation, rule, rules, law, theorem, lemma, principle, paradox, effect, constant, correction, coefficient, correlation,
  distribution, regression, estimator, estimate, curve, curves, analysis, algorithm, method, model, transform, filter,
  distance, matrix, chain, simulation, diet, wort, protocol, convention, prize, coma scale, risk score, heart study,
  rank test, exact test, u test, rank sum, signed rank, depression, anxiety, sleepiness scale, rating scale, ranking,
  proportional hazards, body dementia, spotted fever, syndrom, krankheit, katheter
# The same where it comes first: "enfermedad de Crohn".
eponym_leads: >-
  enfermedad, sindrome, signo, escala, test, prueba, maniobra, tecnica, clasificacion, criterios, indice, tincion, linfoma,
  sarcoma, tumor, celulas, sonda, cateter, fractura, quiste, capsula, conducto, membrana, esofago, grado, estadio, metodo,
  incision, fascia, saco, espacio, angulo, cuerpos, aguja, glandula, tiroiditis, maladie, syndrome, signe, echelle, morbus, doenca,
  malattia, morbo, ziekte, circle, loop, tetralogy, bundle, islets

# What an institution's name ends with, or begins with.
institution_ends: >-
  hospital, hospitals, clinic, clinics, infirmary, hospice, center, centre, ctr, institute, university, college, school,
  academy, elementary, kindergarten, nursery, daycare, health, healthcare, medical, med, memorial, general, pharmacy, practice,
  associates, nursing home, care home, prison, penitentiary, church, mosque, synagogue, klinik, klinikum, krankenhaus,
  gymnasium, schule, ziekenhuis, hosp, county, parish, township, court, police station, village, province
institution_starts: >-
  hospital, hospitales, clinica, clinic, policlinica, policlinico, sanatorio, complejo, complexo, centro de salud, centro medico,
  centro hospitalario, centro penitenciario, centro hospitalar, ambulatorio, fundacion, fundacio, instituto, institut, istituto, universidad,
  universitat, universidade, universita, universite, university, facultad, colegio, escuela, escola, laboratorios, consorcio,
  consorci, corporacio, residencia, hopital, clinique, chu, centre hospitalier, lycee, ecole, ospedale, klinik, klinikum,
  krankenhaus, universitatsklinikum
facilities: >-
  clinic, hospital, office, facility, branch, campus, practice, medical center, health center, center, centre, er, va, area
# An organisation after one of these is tied to someone.
ties: >-
  at, work for, works for, worked for, working for, employed by, employed with, employee of, employer, employer is, hired by,
  fired by, fired from, retired from, graduated from, graduate of, joined, joining, attends, attended, attending, member of,
  admitted to, transferred to, transferred from, referred to, referred from, referred by, discharged from, presented to,
  visited, treated in, seen in, trabaja en, trabajo en, trabaja para, ingresado en, bei, chez, presso, trabalha na,
  trabalha no, werkt bij
# A name after one of these is a place, whatever the model says.
stays: >-
  seen at, treated at, admitted at, admitted to, evaluated at, diagnosed at, hospitalized at, hospitalised at, followed at,
  performed at, surgery at, patient at, discharged from, transferred from, works at, work at, worked at, working at,
  studies at, studied at, student at, lives in, live in, living in, lived in, resides in, residing in, resident of, born in,
  grew up in, village of, town of, city of, district of, province of, vive en, vivo en, residente en, natural de, nacido en,
  nacida en, wohnt in, wohne in, wohnhaft in, geboren in, habite a, ne a, nee a, mora em, moro em, abita a, vive a, woont in,
  в, из, г

streets_after: >-
  street, st, road, rd, avenue, ave, lane, ln, drive, dr, boulevard, blvd, way, court, ct, place, pl, terrace, ter, close,
  crescent, circle, cir, square, sq, row, parkway, pkwy, highway, hwy, trail, gardens, grove, mews, walk, hill, park, plaza, alley,
  loop, pike, ridge, quay, parade, green, broadway
streets_before: >-
  calle, c/, c/., cl., avenida, avda, av, avd, paseo, pº, plaza, pza, plaça, carretera, ctra, crta, camino, carrer, ronda,
  travesía, glorieta, pasaje, urbanización, urb, rambla, passeig, avinguda, carrera, colonia, rúa, rua, travessa, praça,
  alameda, estrada, rue, avenue, boulevard, bd, allée, impasse, chemin, quai, via, viale, piazza, corso, vicolo, ul, ulica,
  ул, улица, проспект
street_endings: >-
  straße, strasse, str., weg, platz, gasse, allee, damm, ufer, straat, laan, gracht, plein, kade, gatan, vägen, vej, gade,
  veien, gata, katu
flats: >-
  apt, apartment, suite, ste, unit, flat, floor, fl, lot, shop, building, bldg, block, room, box, piso, planta, puerta, portal, bloque,
  esc, escalera, km, apto, dpto, appartement, bâtiment, etage, wohnung, д, дом, кв
# Case counts.
states: >-
  AL, AK, AZ, AR, CA, CO, CT, DC, DE, FL, GA, HI, ID, IL, IN, IA, KS, KY, LA, ME, MD, MA, MI, MN, MS, MO, MT, NE, NV, NH, NJ, NM,
  NY, NC, ND, OH, OK, OR, PA, PR, RI, SC, SD, TN, TX, UT, VT, VA, WA, WV, WI, WY, AA, AE, AP, ON, QC, BC, AB, NSW, VIC, QLD

# Between a cue and its value.
numbering: >-
  number, numbers, num, no, nos, nr, n, #, id, code, numero, nummer, codigo, номер, 番号
fillers: >-
  is, was, are, be, as, at, on, me, us, him, her, my, of, it, it's, its, to, the, now, new, still, set, changed, ending, ends, in,
  with, last, four, digits, under, reads, de, del, es, al, ist, lautet, est, le, e, は
# A number after one of these points to nobody.
harmless: >-
  version, versions, ver, v, build, release, firmware, driver, kernel, commit, revision, rev, sha, sha1, sha256, md5, hash,
  checksum, isbn, issn, doi, pmid, ean, upc, sku, iso, rfc, iec, ieee, din, cve, cwe, nct, icd, icd10, cpt, loinc, snomed, ndc, cas, rs,
  kb, error, errno, status, exit, port, pid, line, page, pages, step, section, article, chapter, rule, law, act, decree, protocol,
  regulation, directive, resolution, figure, table, model, part, product, item, category, job, request, trace, thread, process, seed, timestamp, ts, epoch, time, population, total, sum, count,
  amount, price, cost, revenue, balance, salary, budget, size, length, offset, score, value, result, pi, factorial, prime, equals,
  platelets, plaquetas, leucocitos, wbc, memory, about, approximately, over, than
units: >-
  %, ‰, °, €, $, £, ¥, usd, eur, gbp, jpy, chf, cad, aud, cny, inr, pln, sek, nok, dkk, try, trl, dollars, dollar, euros, euro,
  pounds, yen, rupees, cents, million, billion, mg, mcg, µg, ug, ng, pg, g, kg, lb, lbs, oz, ml, dl, l, cc, iu, ui, u, units,
  unidades, mmol, meq, mmhg, bpm, kcal, calories, mm, cm, km, m2, mm3, ft, miles, meters, metres, tons, tonnes, ms, ns, sec,
  seconds, milliseconds, min, minutes, hours, hrs, days, weeks, months, years, horas, dias, meses, anos, hz, khz, mhz, ghz, kw,
  kwh, rpm, px, bytes, bits, kb, mb, gb, tb, rows, records, lines, items, copies, copias, cells, celulas, leucocitos, plaquetas,
  people, patients, users, residents, inhabitants, views, votes, shares, points, times, steps, tokens, words, requests,
  iterations, samples, parameters, tablet, tablets, tab, cup, cups, inch
digits: >-
  zero, oh, one, two, three, four, five, six, seven, eight, nine, double, triple, ten, eleven, twelve, thirteen, fourteen,
  fifteen, sixteen, seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety, cero, uno, dos, tres, cuatro, cinco, seis, siete,
  ocho, nueve, null, eins, zwei, zwo, drei, vier, fünf, sechs, sieben, acht, neun, zéro, un, deux, trois, quatre, cinq, sept, huit,
  neuf
# What people say of a password or an account, in place of giving it.
verdicts: >-
  wrong, incorrect, invalid, correct, valid, expired, required, missing, empty, weak, strong, locked, blocked, disabled, reset,
  changed, forgotten, lost, stolen, compromised, hidden, secure, safe, optional, needed, taken, unavailable, available, case, too,
  being, already, still, now, only, never, always, working, broken, fine, good, bad, long, short, same, different, stored, sent,
  failed, ok, success, successful, denied, rejected, accepted, bearer, basic, incorrecta, falsch, abgelaufen
domains: >-
  com, org, net, edu, gov, mil, int, io, co, info, biz, dev, app, xyz, eu, uk, de, fr, es, nl, ch, ca, au, nz, br, pt, mx, ru, jp,
  cn, se, dk, fi, ie, example, internal, local, corp, lan
# An @ before one of these is code.
decorators: >-
  property, staticmethod, classmethod, dataclass, override, param, return, returns, throws, media, import, keyframes, test,
  deprecated, type, types, context, id, here, channel, everyone, all

# Chinese, Japanese and Korean have no capitals, so a name is known by its surname or by what stands beside it.
surnames: >-
  佐藤, 鈴木, 高橋, 田中, 伊藤, 渡辺, 山本, 中村, 小林, 加藤, 吉田, 山田, 佐々木, 山口, 松本, 井上, 木村, 斎藤, 清水, 山崎, 池田, 橋本, 阿部, 石川, 山下,
  中島, 石井, 小川, 前田, 岡田, 長谷川, 藤田, 後藤, 近藤, 村上, 遠藤, 青木, 坂本, 斉藤, 福田, 太田, 西村, 藤井, 金子, 岡本, 藤原, 中野, 三浦, 原田, 中川,
  松田, 竹内, 小野, 田村, 中山, 和田, 石田, 森田, 上田, 内田, 柴田, 酒井, 宮崎, 横山, 高木, 安藤, 宮本, 大野, 小島, 工藤, 谷口, 今井, 高田, 丸山, 増田,
  杉山, 村田, 大塚, 小山, 平野, 藤本, 河野, 上野, 野口, 武田, 松井, 岩崎, 菅原, 木下, 久保, 佐野, 野村, 松尾, 菊地, 杉本, 市川, 古川, 大西, 島田, 水野,
  桜井, 渡部, 吉川, 山内, 西田, 飯田, 菊池, 西川, 小松, 北村, 安田, 五十嵐, 川口, 平田, 中田, 服部, 岩田, 土屋, 本田, 樋口, 秋山, 永井, 欧阳

# Names that diseases, methods and laws are known by. Only these keep an "'s" or a doubtful word such as "test" or "score".
eponyms: >-
  addison, allen, alzheimer, apgar, asperger, babinski, baker, barre, barrett, bayes, beck, becker, behcet, bell, benford, bishop,
  bonferroni, bowman, braden, bright, broca, brudzinski, buerger, burkitt, charcot, chvostek, cohen, colles, coombs, cox, crohn,
  cronbach, cushing, doppler, down, duchenne, duke, dunnett, dupuytren, epley, euler, ewing, fisher, foley, fourier, fowler,
  framingham, friedman, gaucher, gauss, gehrig, gilbert, glasgow, gleason, goodpasture, gram, graves, hamilton, hansen, hartmann,
  hashimoto, heimlich, hirschsprung, hodgkin, holter, homan, homans, horner, huntington, john, johnson, jones, kaposi, kawasaki,
  kendall, kernig, klinefelter, korsakoff, lachman, levene, ludwig, lyme, mantoux, marfan, markov, mcburney, mcmurray, mcnemar,
  meckel, meier, meniere, moore, morton, murphy, newton, nissen, occam, ohm, ottawa, paget, pap, parkinson, pearson, peyronie,
  phalen, pick, poisson, prinzmetal, pugh, ranson, raynaud, reiter, reye, richter, ringer, romberg, simpson, sjogren, smirnov,
  spearman, student, takayasu, tanner, tinel, tourette, trendelenburg, trousseau, tukey, turing, turner, valsalva, virchow,
  wallis, weber, wegener, welch, wells, wernicke, whipple, whitney, wilcoxon, wilk, willebrand, wilms, wilson
# These need only a number after them: "Gleason 7".
scales: apgar, bishop, braden, breslow, fuhrman, glasgow, gleason, hinchey, karnofsky, killip, mallampati, rankin, tanner
# After any other name, these are as likely to be a verb, or something that the person has.
doubtful_heads: >-
  test, tests, score, scores, sign, stage, grade, rule, rules, position, model, filter, monitor, drain, repair, estimate,
  procedure, operation, cell, cells, fever, flu, depression, anxiety, diet, law, analysis, ranking, distance, chain, tumor, tumour

# Babel has the countries. These are its names that are ordinary words too.
no_countries: Island, Chili, Reunión, Réunion, Jersey, Granada, Maurice, Dominique, Man, Mundo, Reunião
regions: >-
  Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, Delaware, Florida, Hawaii, Idaho, Illinois, Indiana, Iowa,
  Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska,
  Nevada, New Hampshire, New Jersey, New Mexico, New York, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania,
  Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, West Virginia, Wisconsin,
  Wyoming, Ontario, Quebec, Alberta, British Columbia, Queensland, New South Wales, England, Scotland, Wales, Northern Ireland,
  Bavaria, Catalonia, Turkey, USA, U.S.A., UK, NYC
nationalities: >-
  american, arab, austrian, belgian, british, canadian, chinese, danish, dutch, european, finnish, french, german, greek, indian,
  irish, italian, japanese, korean, mexican, norwegian, polish, portuguese, russian, scottish, spanish, swedish, swiss, turkish
