locales: zh_CN
name locales: zh_CN
name: '{`family`|last}{`given`|first}'
co: '`company` ¶ <华泰~东方~恒达~新源><物流~食品~科技>有限公司'
shop: <永辉~好又多~老王~金龙><超市~药店~餐厅~五金店>
hospital: $city<市第一人民~中心~协和~儿童>医院
school: <北京~复旦~浙江~武汉~南开>大学
city: 北京 ¶ 上海 ¶ 广州 ¶ 深圳 ¶ 成都 ¶ 杭州 ¶ 南京 ¶ 西安 ¶ 武汉 ¶ 青岛
country: 中国 ¶ 新加坡 ¶ 日本 ¶ 德国 ¶ 美国
street: <朝阳~高新~西湖~南山>区<建设~人民~中山~解放>路`number 1 500`号<~#栋#0#室>
addr: $city市$street
block: $city市$street
zip: '######'
date: '`day %Y年%n月%e日` ¶ `day %Y-%m-%d` ¶ `day %Y/%m/%d`'
time: 1#:<0~3>#
money: '`number 20 9900`元 ¶ ¥`number 2 990`.## ¶ `number 2 90`万元'
num: '`number 1 300`.#0'
phone: 1<3~5~8>######### ¶ 0##-########
job: 工程师 ¶ 教师 ¶ 销售经理 ¶ 会计 ¶ 总经理
  ¶ 护士 ¶ 程序员 ¶ 厨师 ¶ 司机
product: 电饭煲 ¶ 蓝牙耳机 ¶ 洗衣机 ¶ 羽绒服 ¶ 笔记本电脑 ¶ 空气净化器
item: 纯牛奶 ¶ 大米 ¶ 矿泉水 ¶ 牛肉面 ¶ 鸡蛋
dis: 糖尿病 ¶ 高血压 ¶ 肺炎 ¶ 房颤 ¶ 冠心病 ¶ 结肠癌 ¶ 哮喘 ¶ 脑梗死 ¶ 乙肝 ¶ 肺结核
  ¶ 痛风 ¶ 骨质疏松 ¶ 抑郁症 ¶ 肾衰竭 ¶ 帕金森病
sym: 发热 ¶ 咳嗽 ¶ 恶心 ¶ 气短 ¶ 头晕 ¶ 头痛 ¶ 胸痛 ¶ 呕吐 ¶ 腹泻 ¶ 乏力
  ¶ 心悸 ¶ 瘙痒 ¶ 腰痛 ¶ 寒战 ¶ 失眠
drug: 二甲双胍 ¶ 阿司匹林 ¶ 氨氯地平 ¶ 布洛芬 ¶ 奥美拉唑 ¶ 阿莫西林
  ¶ 阿托伐他汀 ¶ 左甲状腺素 ¶ 泼尼松 ¶ 舍曲林
dose: <5~20~100~500>mg ¶ 0.5克
freq: 每日一次 ¶ 一日三次 ¶ 每晚 ¶ bid
fax: 1<3~5~8>######### ¶ 0##-########
longdate: '`day %Y年%n月%e日` ¶ `day %Y-%m-%d` ¶ `day %Y/%m/%d`'
formal: '{`family`|last}{`given`|first}'
