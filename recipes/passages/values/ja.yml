locales: ja_JP
name locales: ja_JP
name: '{`family`|last}< ~>{`given`|first}'
co: '`company` ¶ 株式会社`last_name`<商事~製作所~電機>'
shop: '`last_name`<商店~薬局~食堂~書店>'
hospital: $city<中央~市民~大学附属>病院 ¶ `last_name`クリニック
school: <東京~京都~早稲田~九州>大学
city: 横浜 ¶ 大阪 ¶ 名古屋 ¶ 札幌 ¶ 福岡 ¶ 神戸 ¶ 仙台 ¶ 広島 ¶ 京都
country: 日本 ¶ アメリカ ¶ ドイツ ¶ シンガポール
street: <中央~北~港~緑>区`town`#丁目#-`number 1 30`<~ `building_name`#0#>
addr: $city市$street ¶ 〒{###-####|zip} $city市$street
block: 〒{###-####|zip}\n$city市$street
date: '`day %Y年%n月%e日` ¶ `day %Y/%m/%d` ¶ 令和`number 2 6`年`day %n月%e日`'
time: 1#:<0~3>#
money: '`number 1 90`,##0円 ¶ ¥`number 1 90`,#00 ¶ `number 2 90`万円'
num: ¥`number 100 990` ¶ `number 1 9`,##0
phone: '`phone_number` ¶ 0#-####-####'
job: エンジニア ¶ 教師 ¶ 営業部長 ¶ 会計士 ¶ 看護師
  ¶ 薬剤師 ¶ プログラマー ¶ 調理師 ¶ 運転手
product: 炊飯器 ¶ ワイヤレスイヤホン ¶ 掃除機 ¶ ノートパソコン ¶ 電動自転車
item: 牛乳 ¶ おにぎり ¶ 緑茶 ¶ 食パン ¶ 乾電池
dis: 糖尿病 ¶ 高血圧 ¶ 肺炎 ¶ 心房細動 ¶ 大腸癌 ¶ 喘息 ¶ 脳梗塞 ¶ 心不全 ¶ インフルエンザ
  ¶ 痛風 ¶ 骨粗鬆症 ¶ うつ病 ¶ 腎不全 ¶ パーキンソン病
sym: 発熱 ¶ 咳 ¶ 吐き気 ¶ 息切れ ¶ めまい ¶ 頭痛 ¶ 胸痛 ¶ 嘔吐 ¶ 下痢
  ¶ 動悸 ¶ かゆみ ¶ 倦怠感 ¶ 腰痛 ¶ 不眠
drug: メトホルミン ¶ アムロジピン ¶ ロキソニン ¶ カロナール ¶ ワーファリン
  ¶ アトルバスタチン ¶ レボチロキシン ¶ プレドニゾロン ¶ セルトラリン
dose: <5~20~100~500>mg
freq: 1日1回 ¶ 1日3回 ¶ 毎食後 ¶ 就寝前
fax: '`phone_number` ¶ 0#-####-####'
longdate: '`day %Y年%n月%e日` ¶ `day %Y/%m/%d` ¶ 令和`number 2 6`年`day %n月%e日`'
formal: '{`family`|last}< ~>{`given`|first}'
