# Everyday labels that the passages often leave unsaid. For the second stage of the `general` starter, a mention also gets
# a label here if its own ends in one of the listed words. A star stands for any letters, and _ for a space.
person: >-
  author writer poet novelist playwright artist actor actress composer singer musician painter sculptor photographer
  architect designer director inventor founder researcher engineer philosopher politician monarch king queen emperor ruler
  diplomat president statesman explorer translator journalist choreographer dancer performer comedian cartoonist athlete
  coach footballer tennis_player entrepreneur businessman scholar activist saint commander polymath programmer filmmaker
  illustrator cryptographer astronomer historian mathematician statistician scientist physicist *chemist *logist
  economist linguist geneticist naturalist theorist botanist industrialist folklorist laureate leader minister guest
  customer_name patient_name employee_name contact_person full_name first_name
organization: >-
  company firm business corporation manufacturer retailer airline bank insurer employer publisher university college
  institution institute agency regulator charity nonprofit society union party team club band broadcaster studio
  automaker carmaker supplier vendor organisation ministry association foundation record_label professional_body
  government_department
company: firm business corporation manufacturer retailer airline bank insurer automaker carmaker supplier vendor
location: >-
  city town village country region us_state province county district island continent river lake sea ocean mountain
  mountain_range desert volcano strait place destination birthplace neighbourhood neighborhood territory port airport
  national_park archipelago peninsula valley capital body_of_water landmark archaeological_site
product: >-
  product_model product_name car_model phone_model smartphone software app operating_system video_game game_console
  console appliance garment footwear clothing_item power_tool furniture gadget grocery_item
event: war battle festival conference election tournament competition historical_event sporting_event disaster revolution
date: year month day weekday day_of_week deadline *_date date_of_birth
time: time_of_day start_time departure_time arrival_time end_time
amount of money: price cost fee money salary rent budget fare
email address: email
street address: home_address delivery_address shipping_address billing_address postal_address
disease: diagnosis illness disorder infection medical_condition syndrome cancer complication *_disease
symptom: side_effect adverse_effect adverse_event adverse_reaction clinical_sign
drug: medication medicine antibiotic painkiller analgesic anaesthetic antidepressant anticoagulant
