# Invented deal. Model-written and model-labelled.
name: Hanul Cosmetics
industry: Consumer goods
people:
  jiwoo:
    name: Jiwoo Park
    email: jiwoo@hanul-cosmetics.example
    side: buyer
  minseok:
    name: Minseok Han
    email: minseok@hanul-cosmetics.example
    side: buyer
  laura:
    name: Laura Finch
    email: laura@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-06-03
  subject: Translation management
  passages:
  - by: jiwoo
    text: 'Hello Laura,


      This is Jiwoo from the global e-commerce team. Thank you for the kind explanation at the Seoul event. We sell in fourteen countries and launch new products almost each month. I attach one example page for our snail essence. Please do not be surprised at the length, Korean detail pages are always very long.


      Thank you, Jiwoo'
- id: e2
  kind: meeting
  at: 2026-06-11
  subject: Online demo
  passages:
  - by: laura
    text: So the Korean is on the left and the Thai on the right, and the terms from your glossary get underlined.
  - by: jiwoo
    text: Text inside the image also can be translated?
  - by: laura
    text: If you have the layered file, yes.
  - by: minseok
    text: How about the legal words? For example whitening, in some countries we cannot use.
  - by: laura
    text: You can ban a word per market, and it warns the translator.
  - by: minseok
    text: Oh, that is good.
  - by: laura
    text: I'd guess that launches abroad are running late because of translation, and that's costing you sales?
  - by: jiwoo
    text: Mm, I will have to ask the country teams about that. Could you go back one screen? I want to capture it.
  - by: laura
    text: Sure. How will you make the choice?
  - by: minseok
    text: Maybe our team makes a report and then the upper people discuss, but the schedule is not fixed, it can change by the reorganization.
  - by: jiwoo
    text: Sorry, we must leave the room, the next team is standing outside of the glass.
- id: e3
  kind: email
  at: 2026-06-24
  subject: Question about quotation
  passages:
  - by: jiwoo
    text: 'Hello Laura,


      Is the quotation in US dollar or Singapore dollar? There is only the symbol. Also, to be honest, we are comparing with Lingobridge and with just continuing our present agency, and each has some supporters. Next week is our company workshop in Jeju, so my answer can be slow.


      Thank you'
  - by: laura
    text: US dollars, sorry about that. A corrected version is attached. Enjoy Jeju!
- id: e4
  kind: email
  at: 2026-07-08
  subject: 'Re: Question about quotation'
  passages:
  - by: jiwoo
    text: 'Hello Laura,


      I came back with many tangerine chocolates. I tried to introduce your service to my team leader one time, but I am junior, so I am not sure I can push more. He said maybe the connection with our shop platform would be important, but it was only his first thought. The samples of hand cream that I promised were sent yesterday, and the green one is the most popular, although foreigners sometimes say it smells like grass.


      Thank you'
- id: e5
  kind: note
  at: 2026-07-09
  subject: Status
  passages:
  - by: laura
    text: Hand cream is on its way. Keep this in early stage for the forecast. Ask whether anyone on our Singapore team speaks Korean and could join the next call, and fix the currency symbol in the quote template for everybody.
  - by: laura
    text: Also worth remembering that their office is closed for most of a week in the autumn for the harvest holiday, so look up the dates before proposing anything around then.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: yellow
    evidence:
    - event: e4
      quote: He said maybe the connection with our shop platform would be important, but it was only his first thought.
  meddpicc_decision_process:
    signal: yellow
    evidence:
    - event: e2
      quote: Maybe our team makes a report and then the upper people discuss, but the schedule is not fixed, it can change by the reorganization.
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: yellow
    evidence:
    - event: e4
      quote: I tried to introduce your service to my team leader one time, but I am junior, so I am not sure I can push more.
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e3
      quote: Also, to be honest, we are comparing with Lingobridge and with just continuing our present agency, and each has some supporters.
