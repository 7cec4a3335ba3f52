labels:
  per: 人名, 人物
  full: 氏名, フルネーム
  first: 名, 下の名前
  last: 姓, 名字
  co: 会社, 企業名
  org: 組織, 団体
  loc: 場所, 地名
  city: 都市, 市区町村
  country: 国, 国名
  addr: 住所
  zip: 郵便番号
  date: 日付
  time: 時刻
  money: 金額
  phone: 電話番号
  fax: ファックス番号, FAX
  email: メールアドレス
  url: URL, ウェブサイト
  job: 職業, 役職
  product: 商品, 製品名
  age: 年齢
  id: 識別番号, ID番号
  acct: 口座番号
  card: クレジットカード番号
  user: ユーザー名
  pw: パスワード
  key: APIキー, アクセストークン
  ip: IPアドレス
  hospital: 病院, 医療機関
  customer: 顧客, 購入者
  seller: 販売者, 店名
  order: 注文番号
  invoice: 請求書番号, 伝票番号
  ordered: 注文日, 購入日
  due: 支払期限
  total: 合計金額, 合計
  subtotal: 小計
  tax: 消費税, 税額
  party: 契約当事者
  effective: 発効日, 契約開始日
  juris: 準拠法
  patient: 患者, 患者名
  doctor: 医師
  dob: 生年月日
  admitted: 入院日
  discharged: 退院日
  dis: 病名, 疾患
  drug: 薬剤, 薬
  prob: 健康上の問題
  sym: 症状
  dose: 用量
  freq: 服用頻度
  measure: 数量, 測定値
  nat: 国籍
  language: 言語
  event: 出来事, イベント
  work: 作品, 作品名
attributes:
  n: 否定, なし
  u: 疑い, 不確実
  h: 既往, 過去
  y: 仮定
  f: 家族歴, 家族
relations:
  dose: 用量
  freq: 頻度
  employer: 勤務先
  lives: 居住地, 住んでいる
  based: 本社所在地
  in: 位置する
  born: 出生地
  spouse: 配偶者
  founded: 設立した
  studied: 出身校
  killed: 殺害した
  parent: 親会社
  wrote: 執筆した, 著書
