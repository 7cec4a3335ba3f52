# Support e-mails, written and labelled by a model, for extraction.py. All names and addresses are made up.
# `want` is the customer, order number, product, order date and amount; null where the message does not say.
# The rules were tuned on `tune` alone. `html` replaces `body`, and `pdf` is the text of an attached invoice.
tune:
- from: Hannah Weiss <hannah.weiss@example.com>
  date: 2025-02-14
  subject: Kettle arrived dented
  body: |
    Hello,

    I ordered a Brewmaster 1.7L kettle on 3 February 2025 (order no. 48213-77) and it arrived today with a big dent
    in the side. I paid $64.90 and would like a replacement before 28 February.

    Kind regards,
    Hannah Weiss
  want: [Hannah Weiss, 48213-77, Brewmaster 1.7L kettle, 2025-02-03, 64.90]
- from: bigdave1978@example.net
  date: 2025-03-02
  subject: where is my stuff
  body: |
    its been 3 weeks!!! order #A90311 placed feb 9. makita cordless drill. you took 129.99 off my card and nothing
    has turned up. call me on 07700 900412

    dave thornton

    Sent from my Samsung Galaxy
  want: [dave thornton, A90311, makita cordless drill, 2025-02-09, 129.99]
- from: '"Okafor, Chidi" <c.okafor@example.org>'
  date: 2025-01-29
  subject: 'RE: [Ticket #77120] Your return'
  body: |
    Hi Melissa,

    Thanks. The order number is SO-2025-00418, and it was the ErgoLift standing desk. We bought it on 14/01/2025.

    Chidi Okafor
    Office Manager | Halden & Rowe LLP
    T +44 20 7946 0321

    ________________________________
    From: Melissa Grant <support@shop.example>
    Sent: 28 January 2025 16:02
    To: Okafor, Chidi
    Subject: [Ticket #77120] Your return

    Dear Chidi, could you send the order number? Returns over £50 are collected free of charge.
    Melissa Grant, Customer Care
  want: [Chidi Okafor, SO-2025-00418, ErgoLift standing desk, 2025-01-14, null]
- from: Jürgen Möller <jm@example.de>
  date: 2025-02-03
  subject: Wrong colour delivered
  body: |
    Dear Sir or Madam,

    on 24.01.2025 I have ordered the Sonos Era 100 in white for 279,00 EUR. Delivered was on 30.01.2025 a black one.
    My order: 302-5518840. Customer no. 9917345.

    Mit freundlichen Grüßen
    Jürgen Möller
  want: [Jürgen Möller, 302-5518840, Sonos Era 100, 2025-01-24, 279.00]
- from: Priya Raman <priya.r@example.com>
  date: 2025-04-11
  subject: Question about descaling
  body: |
    Hi there, how often should I descale my DeLonghi Magnifica S? The manual says nothing about hard water. Thanks! Priya

    Sent from my iPhone
  want: [Priya Raman, null, DeLonghi Magnifica S, null, null]
- from: Shop contact form <noreply@shop.example>
  date: 2025-03-18
  subject: New message from the website
  html: |
    <html><head><style>td{padding:4px}</style><script>ga("Google Analytics")</script></head><body><h2>New enquiry</h2>
    <table><tr><td>Name</td><td>Tomasz Zieliński</td></tr><tr><td>Email</td><td>tz@example.pl</td></tr>
    <tr><td>Order ID</td><td>0007731</td></tr><tr><td>Message</td><td>The zip on my Alpine Trek jacket broke after two
    days. It cost &euro;149 and I bought it on March 5th.</td></tr></table><p>Powered by FormKit</p></body></html>
  want: [Tomasz Zieliński, "0007731", Alpine Trek jacket, 2025-03-05, 149]
- from: Lucy Chen <lucy@example.com>
  date: 2025-05-06
  subject: 'Fwd: Your order W-661209 is confirmed'
  body: |
    Please cancel this, I clicked twice by mistake.

    ---------- Forwarded message ---------
    From: Northway Shop <orders@shop.example>
    Date: Mon, 5 May 2025 at 21:14
    Subject: Your order W-661209 is confirmed
    To: <lucy@example.com>

    Thanks for your order!
    Order date: 5 May 2025
    Item: Kindle Paperwhite
    Subtotal: $139.99
    Shipping: $4.99
    Total: $144.98
    Estimated delivery: 9 May 2025
  want: [Lucy Chen, W-661209, Kindle Paperwhite, 2025-05-05, 144.98]
- from: Marco Bellini <m.bellini@example.it>
  date: 2025-06-20
  subject: invoice attached - item faulty
  body: |
    Good morning, the monitor flickers since the first day. Invoice is attached. Please advise.

    --
    Marco Bellini
    Studio Bellini, Via Roma 12, Torino
  pdf: |
    Northway Shop Ltd
    INVOICE
    Invoice no.: INV-88102
    Order no.: 5590132
    Order date: 2025-06-02
    Bill to: Marco Bellini
    Description	Qty	Price
    Dell UltraSharp U2723QE	1	480.00
    VAT 22%		105.60
    Total		585.60 EUR
  want: [Marco Bellini, "5590132", Dell UltraSharp U2723QE, 2025-06-02, 585.60]
- from: Aisha Bello <aisha.bello@example.com>
  date: 2025-01-06
  subject: 'Re: Re: refund??'
  body: |
    Still no refund. It's $1,445 we're talking about. I ordered the Peloton Bike on Dec 19 and you collected it on Jan 2.

    On Fri, Jan 3, 2025 at 9:12 AM Tom at Northway <support@shop.example>
    wrote:

    > Hi Aisha,
    > Your refund for order 771-20456 is on its way. As an apology, here is a $25 voucher.
    > Tom Becker
  want: [Aisha Bello, 771-20456, Peloton Bike, 2024-12-19, 1445]
- from: R Fitzgerald <rfitz@example.ie>
  date: 2025-07-15
  subject: Missing parts
  body: |
    To whom it may concern

    My wife Siobhan and I tried to assemble the Hemnes bookcase last night and six screws are missing. Ref 99120843.
    Could you post them to 4 Mill Lane, Cork?

    Yours,
    Ronan Fitzgerald
  want: [Ronan Fitzgerald, "99120843", Hemnes bookcase, null, null]
- from: Emily Novak <enovak@example.edu>
  date: 2025-08-22
  subject: Charged twice for ORD-55102
  body: |
    Hi Support,

    I see two charges of $89.00 on my Visa ending 4417 for one pair of Nike Pegasus 41. Purchased 08/19/2025.

    Emily

    CONFIDENTIALITY NOTICE: This e-mail is intended only for the addressee. Lakeside University, 100 College Ave.
  want: [Emily Novak, ORD-55102, Nike Pegasus 41, 2025-08-19, 89.00]
- from: Kenji Sato <kenji@example.jp>
  date: 2025-09-03
  subject: Tracking shows delivered, but no parcel
  body: |
    Tracking number 1Z999AA10123456784 says delivered on September 1, but I have nothing. It is a Fujifilm X100VI camera,
    order 20250827-114, ordered August 27. Total was USD 1,599.00.

    Kenji Sato
  want: [Kenji Sato, 20250827-114, Fujifilm X100VI camera, 2025-08-27, 1599.00]
- from: Grace Adeyemi <grace.a@example.com>
  date: 2025-03-10
  subject: newsletter
  body: |
    Please take me off your mailing list. I have asked twice already.

    Get Outlook for Android
  want: [Grace Adeyemi, null, null, null, null]
- from: accounts@brightdental.example
  date: 2025-10-08
  subject: PO query
  body: |
    Hello team,

    We were invoiced £412.50 for the Brother HL-L8360 printer rather than the quoted price. Your order reference is
    NW/44817, placed on 29 Sept. Can you check?

    Many thanks

    Sandra Whitlock
    Practice Manager
    Bright Dental Ltd | Company no. 08812345 | VAT GB 123 4567 89
  want: [Sandra Whitlock, NW/44817, Brother HL-L8360 printer, 2025-09-29, 412.50]
- from: Oliver Brandt <o.brandt@example.com>
  date: 2025-11-12
  subject: 'Re: How can we help?'
  body: |
    answers below

    > What is your order number?

    B7741-22

    > Which product is it about?

    the Philips Sonicare 4100, it won't charge

    > When did you order?

    October 30th

    > Best, Nadia (Northway support)
  want: [Oliver Brandt, B7741-22, Philips Sonicare 4100, 2025-10-30, null]
- from: Fatima El-Sayed <fatima@example.com>
  date: 2025-04-28
  subject: Exchange please
  html: |
    <div dir="ltr">Hi Ben,<div><br></div><div>No, not the blender. It&#39;s the <b>Ninja air fryer</b> that I want to exchange
    (order&nbsp;6620914, &pound;99.99).</div><div><br></div><div>Fatima</div></div><br><div class="gmail_quote">
    <div>On Sun, 27 Apr 2025 at 10:03, Ben Carter &lt;support@shop.example&gt; wrote:<br></div>
    <blockquote>Hello Fatima, is this about the Vitamix E310 blender from order 6611002?<br>Ben Carter</blockquote></div>
  want: [Fatima El-Sayed, "6620914", Ninja air fryer, null, 99.99]
- from: Carlos Mendes <carlos.mendes@example.com.br>
  date: 2025-05-21
  subject: Order 88-1290 - late
  body: |
    hi, i buy one Garmin Forerunner 265 in 13 may, price 449 dollars. site said delivery until 19 may. i have marathon
    on 1 june, please help

    Enviado do meu iPhone
  want: [Carlos Mendes, 88-1290, Garmin Forerunner 265, 2025-05-13, 449]
- from: Margaret Doyle <mdoyle@example.com>
  date: 2025-12-02
  subject: (no subject)
  body: |
    DEAR SIRS

    I PURCHASED AN ELECTRIC BLANKET FROM YOU ON 18 NOVEMBER FOR £45 AND IT DOES NOT GET WARM. I CANNOT FIND THE ORDER
    NUMBER. MY TELEPHONE IS 01632 960233.

    MRS MARGARET DOYLE
  want: [Margaret Doyle, null, ELECTRIC BLANKET, 2025-11-18, 45]
- from: Noah Lindqvist <noah@example.se>
  date: 2025-02-25
  subject: Warranty claim
  body: |
    Order number: 1004-8812
    Product: Bose QuietComfort Ultra
    Serial: 0812Z93440127AE
    Date of purchase: 2024-06-11
    Price paid: 4 295 SEK

    Left side crackles since last week. Warranty runs to 2026-06-11.
  want: [Noah Lindqvist, 1004-8812, Bose QuietComfort Ultra, 2024-06-11, 4295]
- from: Jess <jessm@example.com>
  date: 2025-06-09
  subject: discount code didnt work
  body: |
    Hey! Code SUMMER20 didn't apply when I checked out on June 7 so I got charged the full $78.50 for the linen duvet cover.
    Order is #10442. Can you refund the difference?

    Cheers,
    Jessica Moreno
  want: [Jessica Moreno, "10442", linen duvet cover, 2025-06-07, 78.50]
- from: Ahmed Khan <akhan@example.com>
  date: 2025-07-30
  subject: 'RE: Case 0098213'
  body: |
    Dear Laura,

    I tried the reset and the TP-Link Archer AX55 still drops the connection with my MacBook. I'd like my money back.

    Ahmed

    -----Original Message-----
    From: Laura Simmons <support@shop.example>
    Sent: Tuesday, July 29, 2025 2:40 PM
    To: Ahmed Khan
    Subject: Case 0098213

    Hi Ahmed, about your order NW-310977 of July 16, 2025 ($109.00): please hold the reset button for 10 seconds.
  want: [Ahmed Khan, NW-310977, TP-Link Archer AX55, 2025-07-16, 109.00]
- from: Chloé Dubois <chloe.dubois@example.fr>
  date: 2025-09-19
  subject: Cocotte ébréchée / chipped
  body: |
    Bonjour,

    My Le Creuset casserole came chipped (photo to follow). Commande n° FR-778120, ordered 15/09/2025, 245,00 €.

    Cordialement,
    Chloé

    Envoyé de mon iPad
  want: [Chloé Dubois, FR-778120, Le Creuset casserole, 2025-09-15, 245.00]
- from: Victor Hale <vhale@example.com>
  date: 2025-10-27
  subject: Change of address
  body: |
    I'm moving on November 3. Please send order 4471920 to 18 Birch Street, Apt 5, Denver CO 80203 instead.

    Victor Hale
    (303) 555-0142
  want: [Victor Hale, "4471920", null, null, null]
- from: Ingrid Solberg <ingrid@example.no>
  date: 2025-03-27
  subject: Return request
  html: |
    <p>Hello, I'd like to return this:</p><table><tr><th>Order</th><th>Date</th><th>Item</th><th>Amount</th></tr>
    <tr><td>EU-20931</td><td>Mar 17, 2025</td><td>Merino base layer</td><td>€59.95</td></tr></table>
    <p>It is too small.</p><p>Ingrid</p>
  want: [Ingrid Solberg, EU-20931, Merino base layer, 2025-03-17, 59.95]
- from: Sam Patel <sam.patel@example.com>
  date: 2025-08-05
  subject: not happy
  body: |
    Spoke to Kevin on the phone on Friday and he promised a callback. Nothing. The Dyson V15 I got from you (£549.99,
    ordered 21st July) cuts out after 2 minutes. Amazon would have swapped it by now. Order ref: UK8830217.

    Sam
  want: [Sam Patel, UK8830217, Dyson V15, 2025-07-21, 549.99]
- from: Wei Zhang <wzhang@example.com>
  date: 2025-11-20
  subject: Pre-sales question
  body: |
    Will the Anker 737 power bank be back in stock before December 10? Thanks, Wei
  want: [Wei Zhang, null, Anker 737 power bank, null, null]
- from: The Hendersons <hendersonfamily@example.com>
  date: 2025-05-14
  subject: Trampoline net torn - order 5512-AC
  body: |
    Hi,

    We bought the JumpKing trampoline for our son Max on April 26th. The net has already torn. Not what you expect for $320.

    Thanks,
    Paul Henderson
  want: [Paul Henderson, 5512-AC, JumpKing trampoline, 2025-04-26, 320]
- from: Nina Petrova <nina.p@example.com>
  date: 2025-01-22
  subject: 'Re: Your order has shipped'
  body: |
    You sent the wrong size. I ordered the Salomon Speedcross 6 in 39, not 41.

    > On 20 Jan 2025, at 08:15, Northway <orders@shop.example> wrote:
    >
    > Good news, Nina! Order 118-2209-41 (placed 17 Jan 2025) has shipped with DHL, tracking JD014600003812.
    > Order total: €130.00
    > You may also like: Salomon trail socks, from €15
  want: [Nina Petrova, 118-2209-41, Salomon Speedcross 6, 2025-01-17, 130.00]
- from: Diego Alvarez <diego@example.mx>
  date: 2025-04-03
  subject: receipt needed
  body: |
    Could you resend the receipt for my Logitech MX Master 3S? I need it for expenses by April 15. I think it was 99 USD.
    The confirmation number was 7XK29PQ.

    Diego Alvarez | Senior Analyst | Grupo Norte
  want: [Diego Alvarez, 7XK29PQ, Logitech MX Master 3S, null, 99]
- from: Beth Coleman <bethc@example.com>
  date: 2025-06-30
  subject: Thank you!
  body: |
    Just wanted to say that Marcus in your team was brilliant. The replacement Weber Spirit grill came on Saturday.
    You can close order 660381 now.

    Beth x
  want: [Beth Coleman, "660381", Weber Spirit grill, null, null]
- from: Daniel Osei <dosei@example.com>
  date: 2025-02-18
  subject: Broken on arrival
  body: |
    Hi,

    The espresso machine I bought on Feb 9 (#A-20417) leaks from the bottom. It cost me $1,445 so I expect better.

    Dan

    Sent from my Samsung Galaxy
  want: [Daniel Osei, A-20417, espresso machine, 2025-02-09, 1445]
- from: Marta Kowalska <marta.k@example.pl>
  date: 2025-03-05
  subject: 'Re: [Case 44102] We received your request'
  body: |
    Hello James,

    sorry, I gave you the wrong number. It is 558201, not 558210. The headphones (Sony WH-1000XM5) were 329,00 EUR,
    ordered on 21.02.2025.

    Regards
    Marta

    Am 04.03.2025 um 15:20 schrieb James Holt <support@shop.example>:
    > Dear Ms Kowalska,
    > we cannot find order 558210. Could you check it?
    > James Holt, Northway
  want: [Marta Kowalska, "558201", Sony WH-1000XM5, 2025-02-21, 329.00]
- from: Tina Marsh <tina@marshflowers.example>
  date: 2025-04-15
  subject: Office chairs
  body: |
    Good afternoon,

    On April 2 we ordered 4 Aeron chairs at $1,200 each, $4,800 in all, under PO 7719 (your order SO-88213). Only three came.

    Best,
    Tina Marsh
    Marsh Flowers LLC
    2210 Oak Ave, Portland, OR 97205
    Tel. 503-555-0177
  want: [Tina Marsh, SO-88213, Aeron chairs, 2025-04-02, 4800]
- from: kev_87@example.com
  date: 2025-05-27
  subject: refund
  body: |
    hey its kevin brooks here, my order 9034412 never showed up. it was a gaming mouse, 59.99. can i get a refund pls
  want: [kevin brooks, "9034412", gaming mouse, null, 59.99]
- from: Laura Vidal <lvidal@example.es>
  date: 2025-06-11
  subject: Problem with my order
  body: |
    Hello,

    My name is Laura Vidal and I am writing about order ES-2025-77341, which I placed on 28 May 2025. The robot vacuum
    arrived on 3 June and stopped charging on 9 June. I was charged 389,90 €.

    Thank you in advance,
    Laura
  want: [Laura Vidal, ES-2025-77341, robot vacuum, 2025-05-28, 389.90]
- from: Helpdesk <helpdesk@shop.example>
  date: 2025-07-08
  subject: 'FW: damaged lamp'
  body: |
    Can someone pick this up? Thanks, Ben

    From: Olga Ivanova <olga.i@example.com>
    Sent: Monday, July 7, 2025 6:02 PM
    To: Helpdesk
    Subject: damaged lamp

    The shade of my Arco floor lamp is cracked. Order 31-55021, bought June 25, paid $210.

    Olga Ivanova
  want: [Olga Ivanova, 31-55021, Arco floor lamp, 2025-06-25, 210]
- from: Henry Walsh <hwalsh@example.com>
  date: 2025-08-14
  subject: on behalf of my mother
  body: |
    Dear Customer Service,

    Dr. Patel recommended the Omron M7 blood pressure monitor, so I got one for my mother. It shows E5 every time.
    I have no order number to hand, but it was around 2 August and I paid £72.

    Yours sincerely,
    Henry Walsh
  want: [Henry Walsh, null, Omron M7 blood pressure monitor, 2025-08-02, 72]
- from: Yuki Tanaka <yuki.t@example.jp>
  date: 2025-09-10
  subject: 'Order #100238 – wrong item'
  html: |
    <html><body style="font-family:Arial"><p>Hi team,</p><p>I ordered the <strong>Trailblazer 40L backpack</strong> on
    September 1, 2025 but received a water bottle instead. Total: <strong>$124.00</strong></p><p>Thanks,<br>Yuki Tanaka</p>
    <p style="font-size:9px">&copy; 2025 Tanaka Design. Please consider the environment before printing.</p></body></html>
  want: [Yuki Tanaka, "100238", Trailblazer 40L backpack, 2025-09-01, 124.00]
- from: Pete Larsen <plarsen@example.com>
  date: 2025-10-03
  subject: 'Re: Your delivery'
  body: |
    Thursday works, thanks.

    Pete

    On Thu, Oct 2, 2025 at 4:10 PM Maria Gomez <support@shop.example> wrote:

    > Hi Pete,
    >
    > Your Oslo sofa bed (order no. 640-1187, placed on September 22, total $899.00) is ready. Can we deliver on October 9?
    >
    > Maria Gomez
    > Northway Customer Care | 1-800-555-0100
  want: [Pete Larsen, 640-1187, Oslo sofa bed, 2025-09-22, 899.00]
- from: Amara Nwosu <amara@example.com>
  date: 2025-11-04
  subject: Password reset not working
  body: |
    I haven't been able to log in since October 30. I get error 403 in Chrome on Windows 11. My account number is 5520981.

    Amara
  want: [Amara Nwosu, null, null, null, null]
- from: Stefan Huber <s.huber@example.at>
  date: 2025-01-31
  subject: Invoice is wrong
  body: |
    Hello,

    your invoice RE-4471 for order 2025-0113 shows 1.249,00 EUR for the ThinkPad T14. I ordered it on 13.01.2025.
    Please add my VAT number ATU12345678.

    Best regards / Freundliche Grüße
    Dipl.-Ing. Stefan Huber
    Huber Consulting GmbH
  want: [Stefan Huber, 2025-0113, ThinkPad T14, 2025-01-13, 1249.00]
- from: Rosa Lima <rosa.lima@example.com>
  date: 2025-12-10
  subject: Gift hasn't arrived
  body: |
    Hi! I need the LEGO Millennium Falcon by Dec 20 for my nephew Leo's birthday. I placed the order on the 1st of December,
    reference WEB-99120, and paid $169.99 plus $9.99 for express shipping.

    Rosa
  want: [Rosa Lima, WEB-99120, LEGO Millennium Falcon, 2025-12-01, 169.99]
- from: '"O''Brien, Sean" <sobrien@example.ie>'
  date: 2025-03-21
  subject: Washing machine
  body: |
    Folks,

    Engineer came on 18 March and says the drum on the Bosch Serie 6 washing machine is gone. Bought 14 Jan, €549.
    Order no 77310-IE. What now?

    Sean O'Brien
    087 555 0199
  want: [Sean O'Brien, 77310-IE, Bosch Serie 6 washing machine, 2025-01-14, 549]
- from: Mei Lin <meilin@example.com>
  date: 2025-04-22
  subject: cancel order
  body: |
    pls cancel ORD-2025-4410, the yoga mat. ordered it yesterday by accident

    thx
  want: [Mei Lin, ORD-2025-4410, yoga mat, 2025-04-21, null]
- from: Robert King <rking@example.com>
  date: 2025-05-19
  subject: Complaint
  body: |
    This is the third time I am writing (tickets 88120 and 88457). Your colleague Anna promised a refund of $249.99 for
    the returned Fitbit Sense 2 by May 12. The order, 112-7730915, dates from April 7. If I hear nothing by Friday I will
    contact PayPal.

    Robert King

    Sent from Yahoo Mail for iPhone
  want: [Robert King, 112-7730915, Fitbit Sense 2, 2025-04-07, 249.99]
- from: Zendesk <notifications@helpdesk.example>
  date: 2025-06-03
  subject: New ticket 90311
  body: |
    A new ticket was created.

    Requester: Nadia Farouk
    E-mail: nadia.f@example.com
    Order #: 000912
    Purchased: 2025-05-24
    Item: Cast iron skillet 12"
    Order value: 44.50 USD

    Comment:
    It was rusty out of the box.
  want: [Nadia Farouk, "000912", Cast iron skillet 12", 2025-05-24, 44.50]
- from: Tom Ridley <tom.ridley@example.co.uk>
  date: 2025-07-23
  subject: Bike query
  body: |
    Morning,

    Does the Brompton C Line come with mudguards? I saw it at £1,399 on your site. I'm away until 4 August.

    Cheers
    Tom
  want: [Tom Ridley, null, Brompton C Line, null, null]
- from: Anneke de Vries <anneke@example.nl>
  date: 2025-08-29
  subject: Return NL-66120
  body: |
    Hi,

    I would like to return the winter boots from my order of 19 August. They are a size too small. The price was € 119,95.

    Met vriendelijke groet,
    Anneke de Vries

    Verzonden vanaf mijn iPhone
  want: [Anneke de Vries, NL-66120, winter boots, 2025-08-19, 119.95]
- from: Raj Mehta <raj.mehta@example.in>
  date: 2025-09-25
  subject: Screen defect
  body: |
    Respected Sir,

    I have purchased one Samsung Galaxy A55 from your website on 15-09-2025 vide order ID OD4471902 for Rs. 38,999. There is
    a green line in the display. Kindly do the needful.

    Thanks & Regards,
    Raj Mehta
    +91 98765 43210

    Sent from my iPad
  want: [Raj Mehta, OD4471902, Samsung Galaxy A55, 2025-09-15, 38999]
- from: Claire Fontaine <claire@example.ca>
  date: 2025-10-16
  subject: 'Re: Re: Missing cable'
  body: |
    Hi Alex,

    Yes, that's the one. Please send the cable to the same address.

    Claire

    On Oct 15, 2025, at 11:02, Alex Turner <support@shop.example> wrote:

    Hi Claire, is this about order CA-30918?
    Alex

    On Oct 14, 2025, at 19:45, Claire Fontaine <claire@example.ca> wrote:

    My Yamaha P-45 digital piano ($649, ordered Oct 6) came without a power cable.
  want: [Claire Fontaine, CA-30918, Yamaha P-45 digital piano, 2025-10-06, 649]
- from: Gareth Jones <gjones@example.com>
  date: 2025-11-18
  subject: see attached
  body: |
    The tent ripped the first night. Receipt attached.

    Gareth
  pdf: |
    Northway Shop Ltd
    Order confirmation
    Order number	NW-550912
    Date	3 November 2025
    Customer	Gareth Jones
    Item	Quantity	Amount
    Vango Nevis 200 tent	1	£135.00
    Delivery		£4.95
    Order total		£139.95
  want: [Gareth Jones, NW-550912, Vango Nevis 200 tent, 2025-11-03, 139.95]
- from: Sofia Rossi <sofia.rossi@example.it>
  date: 2025-02-06
  subject: subscription charged after cancelling
  body: |
    I cancelled my Premium Plan on January 20, yet on February 1 you took another €14.99. Please give it back.

    Sofia Rossi
  want: [Sofia Rossi, null, Premium Plan, null, 14.99]
- from: Bill Turner <billt@example.com>
  date: 2025-03-14
  subject: 4410982
  body: |
    Ordered: March 3
    Received: March 11
    The 55" OLED TV has a dead pixel. Paid 1299 dollars. Order is 4410982.

    Bill
  want: [Bill Turner, "4410982", 55" OLED TV, 2025-03-03, 1299]
- from: Hana Novakova <hana.n@example.cz>
  date: 2025-04-09
  subject: Where is my package?
  body: |
    Dear Northway,

    It has been two weeks since I ordered a standing desk on March 26 and DPD still has no record of parcel 05212345678901.
    The order is CZ-18842. I already paid CHF 420.

    Hana
  want: [Hana Novakova, CZ-18842, standing desk, 2025-03-26, 420]
report:
- from: Daniel Osei <d.osei@example.com>
  date: 2025-03-12
  subject: Headphones stopped working
  body: |
    Hi,

    The Sony WH-1000XM5 I purchased on 20 February stopped pairing yesterday. Order number 73310-D. They were £299, so
    I expect better.

    Regards
    Daniel Osei
  want: [Daniel Osei, 73310-D, Sony WH-1000XM5, 2025-02-20, 299]
- from: kat_the_great@example.net
  date: 2025-04-19
  subject: HELP
  body: |
    hi i orderd a instant pot duo on april 2 and its still not here?? order# 55810293. paid 89.95 w paypal

    katie brennan

    Sent from Yahoo Mail on Android
  want: [katie brennan, "55810293", instant pot duo, 2025-04-02, 89.95]
- from: '"Nakamura, Yuki" <ynakamura@example.org>'
  date: 2025-05-28
  subject: 'RE: Request 41877 - more information needed'
  body: |
    Hello Greg,

    Sorry for the delay. It concerns the Epson EcoTank ET-2850, our order PO-77345 dated 05/13/2025.

    Yuki Nakamura
    Procurement, Westfield Library
    Tel 555-0188 ext. 204

    From: Greg Palmer <support@shop.example>
    Sent: Monday, May 26, 2025 11:20 AM
    To: Nakamura, Yuki <ynakamura@example.org>
    Subject: Request 41877 - more information needed

    Hi Yuki, which device is affected? Greg Palmer
  want: [Yuki Nakamura, PO-77345, Epson EcoTank ET-2850, 2025-05-13, null]
- from: Søren Kjær <soren@example.dk>
  date: 2025-02-27
  subject: Lamp is broken
  body: |
    Hej,

    I received the Tolomeo desk lamp 25.02.2025 but the arm is bent. It was ordered 18.02.2025 and costed 1.899,00 DKK.
    Order no DK-40921.

    Med venlig hilsen
    Søren Kjær
  want: [Søren Kjær, DK-40921, Tolomeo desk lamp, 2025-02-18, 1899.00]
- from: Amara Nwosu <amara@example.com>
  date: 2025-06-17
  subject: filter question
  body: |
    Where can I find the filter on the Levoit Core 300? I can't get the bottom off.

    Sent from my Google Pixel 8
  want: [Amara Nwosu, null, Levoit Core 300, null, null]
- from: Website <forms@shop.example>
  date: 2025-07-08
  subject: Contact form submission
  body: |
    Full name: Isabel Ferreira
    E-mail: isabel.f@example.pt
    Phone: +351 912 345 678
    Order #: 00045120
    Comments: The Nespresso Vertuo Pop leaks from underneath. Bought 28 June for 79,99 €.

    This message was sent from the contact form on Northway Shop.
  want: [Isabel Ferreira, "00045120", Nespresso Vertuo Pop, 2025-06-28, 79.99]
- from: Peter Walsh <pwalsh@example.com>
  date: 2025-09-15
  subject: 'Fwd: Order confirmation'
  body: |
    This never came. Can you look into it? Peter

    Sent from my iPad

    Begin forwarded message:

    From: Northway Shop <orders@shop.example>
    Date: 30 August 2025 at 14:02:11 BST
    To: pwalsh@example.com
    Subject: Order confirmation

    Order number: GB-902214
    Placed on: 30 August 2025
    1 x Karcher K4 pressure washer   £189.00
    Delivery   £5.95
    Order total   £194.95
  want: [Peter Walsh, GB-902214, Karcher K4 pressure washer, 2025-08-30, 194.95]
- from: Leila Haddad <leila.haddad@example.com>
  date: 2025-10-14
  subject: Return
  body: |
    Hello, I would like to send this back, see the attached PDF. It is unopened.

    Leila
  pdf: |
    Northway Shop
    Order summary
    Order	Date	Customer
    NW-118822	3 October 2025	Leila Haddad
    Product	Quantity	Amount
    Canon Selphy CP1500	1	$139.00
    Thank you for shopping with us. Returns are accepted for 30 days.
  want: [Leila Haddad, NW-118822, Canon Selphy CP1500, 2025-10-03, 139.00]
- from: Marcus Reid <mreid@example.com>
  date: 2025-01-09
  subject: 'Re: Your complaint'
  body: |
    A $20 credit is not good enough. I spent $2,150 on that LG C4 television on December 27 and it has a line down the screen.

    On Wed, Jan 8, 2025 at 4:41 PM Sofia Marin <support@shop.example> wrote:
    > Dear Mr Reid,
    > We are sorry about order 640-77213. We can offer a $20 credit.
    > Sofia Marin
    > Northway Customer Care
  want: [Marcus Reid, 640-77213, LG C4 television, 2024-12-27, 2150]
- from: E. Kowalczyk <ek1961@example.com>
  date: 2025-08-11
  subject: Spare part
  body: |
    Good afternoon,

    My neighbour Mr Evans recommended I write. I need a new blade for the Bosch Rotak 34 lawnmower, which came under
    order 3381907.

    Yours faithfully,
    Elzbieta Kowalczyk
  want: [Elzbieta Kowalczyk, "3381907", Bosch Rotak 34 lawnmower, null, null]
- from: Tyler Brooks <tbrooks@example.com>
  date: 2025-11-30
  subject: 'Price match on order #US-4418820'
  body: |
    Bought the Nintendo Switch OLED from you 11/24/2025 for $349.99 and now Best Buy has it for $299. Will you match?

    -Tyler
  want: [Tyler Brooks, US-4418820, Nintendo Switch OLED, 2025-11-24, 349.99]
- from: Ananya Iyer <ananya.iyer@example.in>
  date: 2025-03-24
  subject: Courier returned my parcel
  body: |
    Dear team,

    AWB 7712045583 was returned to origin on 21 March without any delivery attempt. Kindly reship. Order ID OD4410298,
    order placed 14 March, Prestige induction cooktop, amount paid Rs. 3,499.

    Thanks & regards,
    Ananya Iyer
    +91 98765 43210
  want: [Ananya Iyer, OD4410298, Prestige induction cooktop, 2025-03-14, 3499]
- from: Frank Muller <frank@example.com>
  date: 2025-05-02
  subject: Automatic reply - out of office
  body: |
    I am away until 12 May with no access to e-mail. For urgent matters please contact Rita Gomez.
  want: [Frank Muller, null, null, null, null]
- from: office@oakfieldschool.example
  date: 2025-09-26
  subject: Overcharge
  body: |
    Dear Accounts,

    Invoice 20931 shows £1,280.00 for the BenQ MW560 projector. This relates to order EDU-5531 which we placed on
    15th September. We are VAT exempt, so please reissue.

    Best wishes,

    Helen Ashworth
    School Business Manager
    Oakfield Primary School, Registered charity 1122334
  want: [Helen Ashworth, EDU-5531, BenQ MW560 projector, 2025-09-15, 1280.00]
- from: Rafael Costa <rafa@example.com>
  date: 2025-12-09
  subject: 'Re: we need a few details'
  body: |
    > 1. Order number
    K-209417
    > 2. Item
    Fitbit Charge 6
    > 3. Date of order
    Nov 28
    > 4. What went wrong
    strap snapped

    thanks
  want: [Rafael Costa, K-209417, Fitbit Charge 6, 2025-11-28, null]
- from: Zoe Campbell <zoe.c@example.com>
  date: 2025-07-21
  subject: 'Re: Replacement'
  html: |
    <div>Thanks Omar, but I don&rsquo;t want a different model. Please just refund the Shark Navigator vacuum,
    $179.00.</div><div><br></div><div>Zoe</div><div><br></div><div>Sent from my Samsung Galaxy smartphone.</div>
    <blockquote type="cite"><div>On Jul 20, 2025, at 09:30, Omar Aziz &lt;support@shop.example&gt; wrote:</div>
    <div>Hi Zoe, for order 9920-1187 we could send a Hoover WindTunnel instead.</div></blockquote>
  want: [Zoe Campbell, 9920-1187, Shark Navigator vacuum, null, 179.00]
- from: Mehmet Yılmaz <mehmet@example.com.tr>
  date: 2025-04-24
  subject: problem with TR-88120
  body: |
    hello my order TR-88120 is Xiaomi Smart Band 9. i payed 42 euro at 16 april. box is came empty!! i want solution
    until 30 april
  want: [Mehmet Yılmaz, TR-88120, Xiaomi Smart Band 9, 2025-04-16, 42]
- from: Harold Finch <hfinch@example.com>
  date: 2025-10-21
  subject: Complaint
  body: |
    Sir,

    On the 6th of October I bought a garden bench from your website at a cost of £210. It was delivered on the 17th with
    a cracked slat. I have been a customer since 1998 and have never had cause to complain before.

    Harold Finch (Col., retd)
  want: [Harold Finch, null, garden bench, 2025-10-06, 210]
- from: Mia Johansson <mia.j@example.se>
  date: 2025-06-04
  subject: RMA
  body: |
    Item - Elgato Stream Deck
    Order - 7710-3345
    S/N - CL21K1A04412
    Ordered - 2025-01-15
    Paid - EUR 149.99

    Three keys are dead.

    /Mia
  want: [Mia Johansson, 7710-3345, Elgato Stream Deck, 2025-01-15, 149.99]
- from: Andy <andyr@example.com>
  date: 2025-02-18
  subject: gift card not applied
  body: |
    Hi guys, my gift card GC-5521-9080 wasn't applied to order 208841 (Feb 15, the Lodge cast iron skillet). Card was charged
    $34.90. Can you fix?

    Thx
    Andrew Rosen
  want: [Andrew Rosen, "208841", Lodge cast iron skillet, 2025-02-15, 34.90]
- from: Olga Ivanova <olga.ivanova@example.com>
  date: 2025-08-27
  subject: 'AW: Ticket 556120'
  body: |
    Hello Mr Stein,

    the update did not help, the Roborock Q7 still does not find its dock.

    Olga Ivanova

    -----Ursprüngliche Nachricht-----
    Von: Jonas Stein <support@shop.example>
    Gesendet: Dienstag, 26. August 2025 10:15
    An: Olga Ivanova
    Betreff: Ticket 556120

    Dear Ms Ivanova, regarding order DE-7781043 from 14.08.2025 (329,00 EUR): please install firmware 4.2.1.
  want: [Olga Ivanova, DE-7781043, Roborock Q7, 2025-08-14, 329.00]
- from: María José Ruiz <mjruiz@example.es>
  date: 2025-11-05
  subject: Pedido ES-30418
  body: |
    Hola, sorry for my English. The Cybex car seat that I ordered 27/10/2025 has no instructions in the box. Price 189,90€.

    Un saludo,
    María José
  want: [María José Ruiz, ES-30418, Cybex car seat, 2025-10-27, 189.90]
- from: Nathan Cole <ncole@example.com>
  date: 2025-03-31
  subject: Delivery slot
  body: |
    Nobody will be home on April 4. Can order 8841-207 come on April 7 instead? Gate code is 4471.

    Nathan Cole
    Cole Plumbing & Heating
  want: [Nathan Cole, 8841-207, null, null, null]
- from: Sunita Rao <sunita@example.com>
  date: 2025-05-19
  subject: wrong item
  html: |
    <html><head><meta charset="utf-8"><style>.x{color:red}</style></head><body><p class=MsoNormal>Hi,</p>
    <p class=MsoNormal>This is what my account shows, but I was sent a toaster:</p>
    <table><tr><td>Order no.</td><td>Ordered on</td><td>Product</td><td>Total</td></tr>
    <tr><td>A-771045</td><td>9 May 2025</td><td>KitchenAid hand mixer</td><td>$74.99</td></tr></table>
    <p class=MsoNormal>Sunita Rao</p></body></html>
  want: [Sunita Rao, A-771045, KitchenAid hand mixer, 2025-05-09, 74.99]
- from: Liam O'Connor <liam.oc@example.ie>
  date: 2025-07-03
  subject: third time writing
  body: |
    Your driver Pat left the parcel in the rain on Tuesday and the Yamaha P-145 keyboard inside is ruined. That's €459 down
    the drain. I only ordered it on 24 June. Number on the docket is IE440918. I'll be on to the CCPC next.

    Liam
  want: [Liam O'Connor, IE440918, Yamaha P-145 keyboard, 2025-06-24, 459]
- from: Hye-jin Park <hjpark@example.kr>
  date: 2025-09-09
  subject: Do you ship to Korea?
  body: |
    Hello. I am interested in the Osprey Farpoint 40 backpack. Do you ship to Seoul?
  want: [Hye-jin Park, null, Osprey Farpoint 40 backpack, null, null]
- from: Bob and Jean <bobandjean@example.com>
  date: 2025-12-15
  subject: order 77120-X
  body: |
    We ordered a Lego Millennium Falcon for our grandson Oscar on Dec. 1 and need it by Dec. 24. $169.99 has already left the account.

    Sincerely,
    Jean Whitaker
  want: [Jean Whitaker, 77120-X, Lego Millennium Falcon, 2025-12-01, 169.99]
- from: Tariq Mahmood <tariq.m@example.com>
  date: 2025-04-09
  subject: 'Re: Dispatched: your Northway order'
  body: |
    The Oral-B iO6 came without a charger.

    On 7 Apr 2025, at 18:22, Northway <orders@shop.example> wrote:

    > Hello Tariq,
    > Order 204-8871-3320 is on its way and should arrive on 9 April.
    > Ordered: 5 April 2025
    > Total: £119.99
    > Free delivery on orders over £35!
  want: [Tariq Mahmood, 204-8871-3320, Oral-B iO6, 2025-04-05, 119.99]
- from: Camille Laurent <camille@example.ca>
  date: 2025-01-27
  subject: Cancel subscription box
  body: |
    I was billed CAD 54.00 again for the Coffee Explorer box although I cancelled. My account number is 3300912. I don't have an
    order number for this one.

    Camille Laurent, PhD
    Université de Laval
  want: [Camille Laurent, null, Coffee Explorer box, null, 54.00]
- from: George Papadopoulos <gpap@example.gr>
  date: 2025-06-25
  subject: 'Re: Feedback'
  body: |
    All good now, Alice sorted it. The Coleman Sundome tent (order GR-11873) is great.

    > How did we do? Rate your chat with Alice Wong.
  want: [George Papadopoulos, GR-11873, Coleman Sundome tent, null, null]
