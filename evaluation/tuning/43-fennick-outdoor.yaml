# Invented deal. Model-written and model-labelled.
name: Fennick Outdoor
industry: Retail
people:
  jess:
    name: Jess Calloway
    email: jess@fennick-outdoor.example
    side: buyer
  omar:
    name: Omar Siddiq
    email: omar@fennick-outdoor.example
    side: buyer
  lena:
    name: Lena Brandt
    email: lena@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-08-03
  subject: returns portal??
  passages:
  - by: jess
    text: Hi Lena! Got your name from a friend at a candle company. We sell tents and packs, mostly online, plus two stores. Returns are eating us alive, there's a literal wall of unopened boxes in the warehouse and people wait a month for refunds and then torch us in the reviews. Can we talk this week? I'm free whenever except Thursday, when I'm being photographed in a sleeping bag for the catalog because the model cancelled.
- id: e2
  kind: meeting
  at: 2026-08-06
  subject: Demo
  passages:
  - by: lena
    text: So the shopper types in an order number, picks the item and gets a QR code. No printer.
  - by: jess
    text: Oh thank goodness, nobody has a printer.
  - by: omar
    text: What about bundles? Like the tent comes with a footprint and they only send the footprint back.
  - by: lena
    text: You can allow that or not, per product.
  - by: omar
    text: Okay. I'll be upfront, I've half built something like this myself over weekends, and finishing it is still an option.
  - by: lena
    text: That's fair. What's it written in?
  - by: omar
    text: Mostly regret. No, it's Python.
  - by: jess
    text: Can we change the green? Our green is more of a moss.
  - by: lena
    text: Any color you like. Brands on our platform turn a third of refunds into exchanges, so for you that might be 400,000 a year.
  - by: jess
    text: Ooh, there's a hawk outside, sorry. What were you saying about colors?
  - by: lena
    text: Just that you paste in the hex code. Who'd need to okay it?
  - by: jess
    text: I think it's Bridget, she's the founder, but she's been handing some of the money stuff to our new finance guy so don't quote me.
- id: e3
  kind: slack
  at: 2026-08-13
  subject: Trial channel
  passages:
  - by: omar
    text: webhooks are arriving twice, is that expected
  - by: lena
    text: Only if the first one times out. Are you answering within five seconds?
  - by: omar
    text: ah. no. fixed. also i'm binning my homemade version, yours does everything and i want my saturdays back. so it's just you now, we aren't shopping around.
  - by: jess
    text: He's being brave about it. Also the budget tent line launches Monday so we'll be a bit quiet next week, it's all hands on packing tape.
- id: e4
  kind: email
  at: 2026-08-25
  subject: Paperwork
  passages:
  - by: lena
    text: Hope that the launch went well! What would you need from us to make it official?
  - by: jess
    text: It went great, we sold out of the orange one. We don't have lawyers or purchase orders or any of that, you just send the order form for e-signature and we put it on the company card the same day. Use the Bend address and not the Portland one on the website, which is now a bagel shop. They're good bagels, but they do not forward our mail.
  - by: omar
    text: While you're in there, can you change my login to my work address? I signed up with the personal one I made when I was fourteen, and it shows up at the top of every screen share, which I'd prefer the warehouse team not discover.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e2
      quote: I think it's Bridget, she's the founder, but she's been handing some of the money stuff to our new finance guy so don't quote me.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e4
      quote: We don't have lawyers or purchase orders or any of that, you just send the order form for e-signature and we put it on the company card the same day.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: Returns are eating us alive, there's a literal wall of unopened boxes in the warehouse and people wait a month for refunds and then torch us in the reviews.
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e2
      quote: I'll be upfront, I've half built something like this myself over weekends, and finishing it is still an option.
    - event: e3
      quote: also i'm binning my homemade version, yours does everything and i want my saturdays back.
    - event: e3
      quote: so it's just you now, we aren't shopping around.
