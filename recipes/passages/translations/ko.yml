labels:
  per: 사람, 인명
  full: 성명, 전체 이름
  first: 이름
  last: 성, 성씨
  co: 회사, 기업
  org: 기관, 조직
  loc: 장소, 지명
  city: 도시
  country: 국가, 나라
  addr: 주소
  zip: 우편번호
  date: 날짜
  time: 시간, 시각
  money: 금액
  phone: 전화번호, 연락처
  fax: 팩스 번호, 팩스
  email: 이메일 주소, 이메일
  url: 웹사이트, URL
  job: 직업, 직책
  product: 제품, 상품
  age: 나이
  id: 식별 번호
  acct: 계좌번호
  card: 카드 번호
  user: 사용자 이름, 아이디
  pw: 비밀번호
  key: API 키, 액세스 토큰
  ip: IP 주소
  hospital: 병원
  customer: 고객, 구매자
  seller: 판매자, 공급자
  order: 주문 번호
  invoice: 청구서 번호, 영수증 번호
  ordered: 주문일, 구매일
  due: 납부 기한
  total: 합계, 총액
  subtotal: 소계, 공급가액
  tax: 부가세, 세금
  party: 계약 당사자
  effective: 효력 발생일
  juris: 준거법
  patient: 환자, 환자명
  doctor: 의사
  dob: 생년월일
  admitted: 입원일
  discharged: 퇴원일
  dis: 질병, 진단명
  drug: 약, 약물
  prob: 건강 문제
  sym: 증상
  dose: 용량
  freq: 복용 횟수
  measure: 수량, 측정값
  nat: 국적
  language: 언어
  event: 사건, 행사
  work: 작품, 작품명
attributes:
  n: 부정, 없음
  u: 불확실, 의심
  h: 과거력, 과거
  y: 가정
  f: 가족력, 가족
relations:
  dose: 용량
  freq: 횟수
  employer: 근무처, 직장
  lives: 거주지
  based: 본사 소재지
  in: 위치
  born: 출생지
  spouse: 배우자
  founded: 설립
  studied: 졸업한 학교
  killed: 살해
  parent: 모회사
  wrote: 집필함, 저서
