# Invented deal. Model-written and model-labelled.
name: Castellan Property Trust
industry: Commercial real estate
people:
  judith:
    name: Judith Amory
    email: judith@castellan-property-trust.example
    side: buyer
  neil:
    name: Neil Varga
    email: neil@castellan-property-trust.example
    side: buyer
  oscar:
    name: Oscar Lund
    email: oscar@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-05-05
  subject: Energy reporting
  passages:
  - by: neil
    text: 'Oscar,


      Thanks for reaching out. To level-set, we own 38 office assets across four markets, about half of them multi-let. I''ve attached a sample of utility bills, which come in every format known to man. Happy to find thirty minutes next week. Please note I''m out Friday for my brother''s wedding.


      Neil Varga

      Head of Sustainability

      Past performance metrics are not a guide to future returns. This email is not investment advice.'
- id: e2
  kind: meeting
  at: 2026-05-13
  subject: Platform overview
  passages:
  - by: oscar
    text: How was the wedding?
  - by: neil
    text: Long. Good. I did a speech, nobody left.
  - by: oscar
    text: Well done. So here's a building, with each meter underneath it, and gaps in the data show up in amber.
  - by: neil
    text: Can tenants log in and see only their floor?
  - by: oscar
    text: Yes, and you can brand it.
  - by: neil
    text: It's a bit of a chore pulling the annual report together, I suppose, though we do always get there.
  - by: oscar
    text: And would you be the budget holder?
  - by: neil
    text: Yes, that's me, it comes out of my line.
  - by: oscar
    text: Great. What does your timeline look like?
  - by: neil
    text: There'll be some sort of review over the summer and then presumably it goes up the chain, but I'm hazy on the stages. Does it do water as well? We have a fountain in Leeds that I've got suspicions about.
  - by: oscar
    text: Water, gas, waste, anything with a bill or a meter.
  - by: neil
    text: Lovely. Send me the deck, the short one if there's a short one.
- id: e3
  kind: email
  at: 2026-05-26
  subject: Clarification
  passages:
  - by: judith
    text: 'Dear Mr Lund,


      Neil has passed me your proposal. He was mistaken in telling you that the budget is his; expenditure on systems is approved by me alone as Finance Director, and I have yet to form a view. I shall assess any product on whether our auditors will accept its figures without rework, and on total cost over five years. I note that your proposal claims savings of 18 percent. I should be grateful if you would resend it with page numbers.


      Yours sincerely,

      Judith Amory'
- id: e4
  kind: email
  at: 2026-05-27
  subject: 'Re: Clarification'
  passages:
  - by: oscar
    text: Dear Ms Amory, a paginated copy is attached. I have moved the glossary to the back and enlarged the tables, which had been rather small. Should you wish to see the product for yourself, I am in London on most Tuesdays and could come to your office at any hour.
  - by: judith
    text: Thank you. My assistant returns from leave on the eighth and will be in touch regarding my diary. Our entrance is presently behind scaffolding, but it is open.
  - by: neil
    text: Oscar, separately, the short deck won't open on my phone, it just shows a grey box where the chart should be. Also the fountain turned out to be innocent, it was a stuck valve in the second floor gents all along.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e3
      quote: He was mistaken in telling you that the budget is his; expenditure on systems is approved by me alone as Finance Director, and I have yet to form a view.
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e3
      quote: I shall assess any product on whether our auditors will accept its figures without rework, and on total cost over five years.
  meddpicc_decision_process:
    signal: yellow
    evidence:
    - event: e2
      quote: There'll be some sort of review over the summer and then presumably it goes up the chain, but I'm hazy on the stages.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: yellow
    evidence:
    - event: e2
      quote: It's a bit of a chore pulling the annual report together, I suppose, though we do always get there.
  meddpicc_champion: null
  meddpicc_competition: null
