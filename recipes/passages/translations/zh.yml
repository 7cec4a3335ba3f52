labels:
  per: 人名, 人物
  full: 姓名, 全名
  first: 名字
  last: 姓氏, 姓
  co: 公司, 企业
  org: 组织, 机构
  loc: 地点, 地名
  city: 城市
  country: 国家
  addr: 地址, 详细地址
  zip: 邮编, 邮政编码
  date: 日期
  time: 时间
  money: 金额, 钱数
  phone: 电话号码, 电话
  fax: 传真, 传真号码
  email: 电子邮箱, 邮箱
  url: 网址
  job: 职位, 职业
  product: 产品, 商品
  age: 年龄
  id: 证件号码, 编号
  acct: 账号, 银行账号
  card: 信用卡号
  user: 用户名
  pw: 密码
  key: API密钥, 访问令牌
  ip: IP地址
  hospital: 医院
  customer: 客户, 买方
  seller: 卖方, 商家
  order: 订单号
  invoice: 发票号码
  ordered: 下单日期, 购买日期
  due: 付款截止日期
  total: 总金额, 合计
  subtotal: 小计, 不含税金额
  tax: 税额
  party: 合同当事人, 签约方
  effective: 生效日期
  juris: 适用法律
  patient: 患者, 患者姓名
  doctor: 医生
  dob: 出生日期
  admitted: 入院日期
  discharged: 出院日期
  dis: 疾病, 诊断
  drug: 药物, 药品
  prob: 健康问题
  sym: 症状
  dose: 剂量
  freq: 用药频率
  measure: 度量, 数量
  nat: 国籍
  language: 语言
  event: 事件, 活动
  work: 作品, 作品名
attributes:
  n: 否定, 否认
  u: 不确定, 疑似
  h: 既往, 既往史
  y: 假设
  f: 家族史, 家属
relations:
  dose: 剂量
  freq: 频率
  employer: 就职于, 雇主
  lives: 居住在
  based: 总部位于
  in: 位于
  born: 出生于, 出生地
  spouse: 配偶
  founded: 创办
  studied: 毕业于
  killed: 杀害
  parent: 隶属于, 母公司
  wrote: 写了, 著有
