locales: ko_KR
name locales: ko_KR
name: '{`family`|last}{`given`|first}'
co: <한빛~대성~동양~미래~삼우><전자~물산~건설~제약> ¶ 주식회사 <누리~가온~세진> ¶ 삼성전자 ¶ 현대건설
shop: <행복~우리~중앙~제일><마트~약국~식당~문구>
hospital: <서울~한강~성모~제일><병원~의료원~대학교병원>
school: <서울~연세~부산~고려>대학교
city: 서울 ¶ 부산 ¶ 인천 ¶ 대전 ¶ 수원 ¶ 울산 ¶ 창원 ¶ 춘천
country: 대한민국 ¶ 미국 ¶ 일본 ¶ 독일
street: '<중~남~강서~동>구 <중앙~테헤란~세종~번영>로 `number 1 300`<~, #0#동 #0#호>'
addr: $city $street
block: $city $street
zip: '#####'
date: '`day %Y년 %n월 %e일` ¶ `day %Y-%m-%d` ¶ `day %Y.%m.%d`'
time: 1#:<0~3>#
money: '`number 1 900`,#00원 ¶ `number 2 90`만 원'
num: '`number 1 90`,#00'
phone: 010-####-#### ¶ 0#-###-####
job: 엔지니어 ¶ 교사 ¶ 간호사 ¶ 회계사 ¶ 디자이너
product: 청소기 ¶ 냉장고 ¶ 무선 키보드 ¶ 공기청정기 ¶ 전기 자전거
item: 우유 ¶ 김밥 ¶ 생수 ¶ 라면 ¶ 아메리카노
dis: 당뇨병 ¶ 고혈압 ¶ 폐렴 ¶ 심방세동 ¶ 대장암 ¶ 천식 ¶ 뇌경색 ¶ 결핵 ¶ 심부전
sym: 발열 ¶ 기침 ¶ 오심 ¶ 호흡곤란 ¶ 어지럼증 ¶ 두통 ¶ 흉통 ¶ 복통 ¶ 체중 감소
drug: 메트포르민 ¶ 아스피린 ¶ 암로디핀 ¶ 타이레놀 ¶ 와파린
dose: <5~20~100~500>mg
freq: 1일 1회 ¶ 하루 세 번 ¶ 취침 전
fax: 010-####-#### ¶ 0#-###-####
longdate: '`day %Y년 %n월 %e일` ¶ `day %Y-%m-%d` ¶ `day %Y.%m.%d`'
formal: '{`family`|last}{`given`|first}'
