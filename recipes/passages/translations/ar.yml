labels:
  per: شخص, اسم شخص
  full: الاسم الكامل
  first: الاسم الأول
  last: اسم العائلة
  co: شركة
  org: منظمة, مؤسسة
  loc: مكان, موقع
  city: مدينة
  country: دولة, بلد
  addr: عنوان
  zip: الرمز البريدي
  date: تاريخ
  time: وقت
  money: مبلغ مالي, مبلغ
  phone: رقم الهاتف, هاتف
  fax: رقم الفاكس, فاكس
  email: البريد الإلكتروني
  url: موقع إلكتروني, رابط
  job: مهنة, المسمى الوظيفي
  product: منتج, سلعة
  age: العمر
  id: رقم الهوية, رقم تعريفي
  acct: رقم الحساب
  card: رقم البطاقة الائتمانية
  user: اسم المستخدم
  pw: كلمة المرور, كلمة السر
  key: مفتاح API, رمز الوصول
  ip: عنوان IP
  hospital: مستشفى
  customer: العميل, المشتري
  seller: البائع, المورد
  order: رقم الطلب
  invoice: رقم الفاتورة
  ordered: تاريخ الطلب, تاريخ الشراء
  due: تاريخ الاستحقاق
  total: الإجمالي, المبلغ الإجمالي
  subtotal: المجموع الفرعي
  tax: الضريبة
  party: طرف العقد
  effective: تاريخ السريان
  juris: القانون الواجب التطبيق
  patient: المريض, اسم المريض
  doctor: الطبيب
  dob: تاريخ الميلاد
  admitted: تاريخ الدخول
  discharged: تاريخ الخروج
  dis: مرض, تشخيص
  drug: دواء
  prob: مشكلة صحية
  sym: عرض مرضي, أعراض
  dose: الجرعة
  freq: عدد المرات
  measure: قياس, كمية
  nat: الجنسية
  language: اللغة
  event: حدث, فعالية
  work: عمل فني, عنوان العمل
attributes:
  n: منفي
  u: غير مؤكد, مشتبه
  h: سابق
  y: افتراضي
  f: عائلي, تاريخ عائلي
relations:
  dose: الجرعة
  freq: عدد المرات
  employer: يعمل في, جهة العمل
  lives: يسكن في
  based: مقرها في
  in: تقع في
  born: ولد في, مكان الميلاد
  spouse: متزوج من
  founded: أسس
  studied: درس في
  killed: قتل
  parent: تابعة لشركة
  wrote: كتب, مؤلف
