# How the `general` starter words the public corpora's labels. A semicolon adds a wider label. An empty value leaves
# a label out, because it is a remainder or has no plain name. A label that is not listed is spelled out.
fewnerd_a:
  location_GPE: geopolitical entity
  organization_other:
  organization_company: company
  person_artist/author: artist or author
  person_politician: politician
  organization_sportsteam: sports team
  organization_education: educational institution
  other_biologything: biological entity
  location_road/railway/highway/transit: road or railway
  product_other:
  organization_media/newspaper: media outlet
  event_attack/battle/war/militaryconflict: military conflict
  organization_sportsleague: sports league
  other_award: award
  product_software: software
  art_film: film
  other_language: language
  other_astronomything: astronomical object
  product_airplane: aircraft
  other_disease: disease
  person_soldier: soldier
  location_mountain: mountain
  location_island: island
  art_other:
  person_director: director
  art_broadcastprogram: broadcast programme
  other_god: deity
  other_law: law
  product_food: food
  product_ship: ship
  building_sportsfacility: sports venue
  building_airport: airport
  building_hotel: hotel
  building_restaurant: restaurant
  event_disaster: disaster
  event_protest: protest
fewnerd_b:
  person_athlete: athlete
  other_livingthing: living thing
  event_sportsevent: sports event
  location_other:
  person_actor: actor
  organization_government/governmentagency: government agency
  location_bodiesofwater: body of water
  product_car: car
  organization_politicalparty: political party
  product_weapon: weapon
  other_medical: medical term
  art_music: musical work
  art_writtenart: written work
  other_educationaldegree: academic degree
  building_hospital: hospital
  building_theater: theatre
  event_election: election
multiconer2:
  Artist: artist; person
  Athlete: athlete; person
  Politician: politician; person
  SportsManager: sports manager; person
  Scientist: scientist; person
  Cleric: cleric; person
  OtherPER: person
  HumanSettlement: location
  Facility: facility; location
  Station: station; location
  OtherLOC: location
  ORG: organization
  MusicalGRP: musical group; organization
  SportsGRP: sports team; organization
  PublicCorp: company; organization
  PrivateCorp: company; organization
  CarManufacturer: car manufacturer; company; organization
  AerospaceManufacturer: aerospace manufacturer; company; organization
  VisualWork: film or series; creative work
  WrittenWork: written work; creative work
  MusicalWork: musical work; creative work
  ArtWork: artwork; creative work
  OtherPROD:
  Medication/Vaccine: medication
wfb:
  /organization/music: band
  /art/music: musical work
  /product/instrument: musical instrument
  /chemical_thing: chemical
  /title: job title
snips:
  object_type: type of work
  object_name: title
  entity_name: name of music
  location_name: cinema
  object_location_type: type of venue
  object_part_of_series_type: type of series
  object_select:
  sort: sort order
  music_item: type of music item
  party_size_number: number of guests
  party_size_description: guests
  condition_temperature: temperature
  condition_description: weather condition
  geographic_poi: geographic feature
  poi: point of interest
  served_dish: dish
  service: streaming service
  track: song
  facility: amenity
hwu64:
  timeofday: time of day
  house_place: room
  definition_word:
  player_setting:
  color_type: color
  food_type: food
  device_type: device
  movie_type: movie genre
presidio:
  GPE: city, state or country
  DATE_TIME: date or time
  TITLE: job title
  CREDIT_CARD: credit card number
  NRP: nationality or religion
  US_SSN: social security number
  US_DRIVER_LICENSE: driver's license number
  IBAN_CODE: iban
btc: {PER: person, ORG: organisation, LOC: location}
maccrobat:
  Sign_symptom: sign or symptom
  Disease_disorder: disease or disorder
  Biological_structure: anatomical structure
  Nonbiological_location: care setting
  Administration: route of administration
  History: medical history
  Detailed_description:
  Coreference:
  Subject:
  Other_event:
  Other_entity:
  Quantitative_concept:
  Qualitative_concept:
bionlp13cg:
  Gene_or_gene_product: gene or protein
  Simple_chemical: chemical
bc5cdr: {}
chia:
  Condition: medical condition
  Procedure: medical procedure
  Measurement: clinical measurement
  Temporal: time period
  Multiplier: dose or frequency
  Device: medical device
  Person: patient characteristic
  Visit: care setting
  Observation:
  Qualifier:
  Reference_point:
  Mood:
  Non-query-able:
  Parsing_Error:
  Post-eligibility:
  Non-representable:
  Informed_consent:
  Undefined_semantics:
  Subjective_judgement:
  Pregnancy_considerations:
  Context_Error:
  Line:
  Competing_trial:
  Not_a_criteria:
  Grammar_Error:
  Intoxication_considerations:
  c-Requires_causality:
tac:
  Factor:
  Negation:
redocred:
  other name: miscellaneous name
tab:
  PERSON: person
  ORG: organization
  LOC: location
  CODE: id number
  DATETIME: date
  DEM:
  MISC:
  QUANTITY:
meddocan:
  NOMBRE_SUJETO_ASISTENCIA: patient; person
  NOMBRE_PERSONAL_SANITARIO: doctor; person
  CALLE: street address
  TERRITORIO: location
  PAIS: country; location
  HOSPITAL: hospital; organization
  CENTRO_SALUD: hospital; organization
  INSTITUCION: organization
  FECHAS: date
  EDAD_SUJETO_ASISTENCIA: age
  SEXO_SUJETO_ASISTENCIA: sex
  ID_SUJETO_ASISTENCIA: medical record number; id number
  ID_TITULACION_PERSONAL_SANITARIO: professional license number; id number
  ID_ASEGURAMIENTO: insurance number; id number
  ID_CONTACTO_ASISTENCIAL: id number
  CORREO_ELECTRONICO: email address
  NUMERO_TELEFONO: phone number
  NUMERO_FAX: fax number
  PROFESION:
  FAMILIARES_SUJETO_ASISTENCIA:
  OTROS_SUJETO_ASISTENCIA:
uner: {PER: person, ORG: organization, LOC: location}

# `KEY=VALUE` is an attribute, and `RELATION=any` makes one of a relation. `LABEL RELATION` is that relation from an
# entity of that label, turned round. Re-DocRED keeps the relations that are not listed, and the others lose them.
attributes and relations:
  maccrobat:
    POLARITY=NEG: negated
    Dosage MODIFY: dose
    Administration MODIFY: route
    Lab_value MODIFY: result
    Biological_structure MODIFY: body site
    Severity MODIFY: severity
  chia:
    Has_negation=any: negated
    Has_value: has value
    Has_temporal: when
    Has_multiplier: dose or frequency
  redocred-verbs:
    located in the administrative territorial entity: located in
    contains administrative territorial entity: contains
    country: in the country
    country of citizenship: citizen of
    date of birth: born on
    date of death: died on
    place of birth: born in
    place of death: died in
    employer: works for
    residence: lives in
    headquarters location: based in
    spouse: married to
    sibling: sibling of
    father: has father
    mother: has mother
    child: parent of
    educated at: studied at
    author: written by
    director: directed by
    performer: performed by
    composer: composed by
    creator: created by
    developer: developed by
    manufacturer: made by
    publisher: published by
    operator: operated by
    chairperson: chaired by
    notable work: known for
    publication date: published on
    parent organization: subsidiary of
    subsidiary: has subsidiary
    member of sports team: plays for
    award received: won
    cast member: stars
    participant of: took part in
    conflict: fought in
    record label: signed to
    mouth of the watercourse: flows into
