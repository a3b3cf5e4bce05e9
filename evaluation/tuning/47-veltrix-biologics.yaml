# Invented deal. Model-written and model-labelled.
name: Veltrix Biologics
industry: Pharmaceuticals
people:
  anika:
    name: Anika Rao
    email: anika@veltrix-biologics.example
    side: buyer
  paul:
    name: Paul Dressler
    email: paul@veltrix-biologics.example
    side: buyer
  grace:
    name: Grace Lim
    email: grace@veltrix-biologics.example
    side: buyer
  chris:
    name: Chris Yoon
    email: chris@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-02-03
  subject: Electronic batch records
  passages:
  - by: anika
    text: 'Chris,


      Ahead of Thursday, please find our process flow for the fill and finish line. Acceptance criteria for each vial inspection step are in the appendix, for context only. Gowning takes about twenty minutes, so please arrive early, with no cosmetics or jewellery. Phones stay in the lockers.


      Regards,

      Anika Rao

      Associate Director, Manufacturing Systems'
- id: e2
  kind: meeting
  at: 2026-02-05
  subject: On-site session
  passages:
  - by: paul
    text: So that's the line. Sorry about the hairnet marks, they fade.
  - by: chris
    text: It's a good look. How big is one batch record?
  - by: paul
    text: Three hundred pages, give or take. Finished product sits in the cold room while we chase missing initials, and in November we stocked out a hospital customer because of it.
  - by: anika
    text: Release takes us 21 days now, and the site has committed to 8. Each day we take out frees about 350,000 dollars of inventory, per our controller.
  - by: chris
    text: Here's what an operator would see. If a value is out of range it stops them right there.
  - by: paul
    text: Can two people sign the same step?
  - by: chris
    text: Yes, doer and checker, with a badge tap each.
  - by: anika
    text: And the tablets can be wiped down with peroxide?
  - by: chris
    text: The ones we recommend can. What does the road ahead look like?
  - by: anika
    text: Quality audits you in March, the steering committee picks a vendor on April 9, and the capital board ratifies on April 23.
  - by: paul
    text: I've got to go sign something, ironically. Good to meet you.
- id: e3
  kind: email
  at: 2026-02-17
  subject: Procurement introduction
  passages:
  - by: grace
    text: 'Dear Mr. Yoon,


      I will be your contact in Strategic Sourcing. To contract we need an executed master agreement on our template, a quality agreement and your registration in the supplier portal, after which the PO is released within ten business days. You should be aware that Batchwise, which our Irish site already runs, is bidding as well. Please direct commercial questions to me rather than the site team. Portal passwords expire after thirty days and the reset link often lands in junk mail.


      Grace Lim

      This message may contain privileged information. Any pricing discussed is non-binding.'
- id: e4
  kind: slack
  at: 2026-02-18
  subject: Account team
  passages:
  - by: chris
    text: Registered in their portal, which took three tries. Anika is clearly our champion, and I'd bet the site head is the economic buyer, though I haven't met him. Can someone from quality hold the second week of March? Also, whoever borrowed the demo tablet with the badge reader, I need it back by Monday, and charged this time please.
- id: e5
  kind: email
  at: 2026-02-20
  subject: Lost property
  passages:
  - by: paul
    text: Chris, one of your colleagues left a blue notebook in locker 14. I haven't opened it. I can leave it at the security desk, or hang on to it in my office, which is the one past the vending machines with the dead plant outside.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: Release takes us 21 days now, and the site has committed to 8.
    - event: e2
      quote: Each day we take out frees about 350,000 dollars of inventory, per our controller.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e2
      quote: Quality audits you in March, the steering committee picks a vendor on April 9, and the capital board ratifies on April 23.
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e3
      quote: To contract we need an executed master agreement on our template, a quality agreement and your registration in the supplier portal, after which the PO is released within ten business days.
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: Finished product sits in the cold room while we chase missing initials, and in November we stocked out a hospital customer because of it.
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e3
      quote: You should be aware that Batchwise, which our Irish site already runs, is bidding as well.
