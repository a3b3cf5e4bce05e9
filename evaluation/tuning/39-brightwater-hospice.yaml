# Invented deal. Model-written and model-labelled.
name: Brightwater Hospice
industry: Healthcare charity
people:
  anne:
    name: Anne Foley
    email: anne@brightwater-hospice.example
    side: buyer
  martin:
    name: Martin Oyelaran
    email: martin@brightwater-hospice.example
    side: buyer
  jo:
    name: Jo Kemp
    email: jo@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-11-02
  subject: Rota software
  passages:
  - by: anne
    text: 'Hello Jo,


      Thank you for ringing back, and sorry I was on the ward. We have eighteen beds and a community team covering most of the valley. Our nurses specialise in pain and symptom control, and each ward has a dignity champion, so the rota would show a few odd job titles. Mornings are best for me, after handover.


      Warm wishes, Anne'
- id: e2
  kind: meeting
  at: 2026-11-10
  subject: First conversation
  passages:
  - by: jo
    text: Tell me how the rota gets made now.
  - by: anne
    text: On my kitchen table, mostly. I lose every Sunday to it, and we still end up with nights uncovered, and twice last month we had to turn a patient away.
  - by: jo
    text: I'm sorry. That must be hard.
  - by: anne
    text: It is. Oh, that's the therapy dog, ignore him. Can staff swap shifts on their phones?
  - by: jo
    text: They can, and you choose whether a swap needs your approval.
  - by: anne
    text: And volunteers? Some of ours are over eighty and haven't got a mobile.
  - by: jo
    text: You can print a sheet for the noticeboard. Would you be willing to back this internally?
  - by: anne
    text: I could put in a word with Martin, I suppose, though I'm not sure how much notice he takes of me on computer things.
  - by: jo
    text: That's kind. Have you thought about what you'd be comparing systems on?
  - by: anne
    text: Something simple to use, probably, and not too dear, but we haven't properly sat down and made a list.
- id: e3
  kind: email
  at: 2026-11-18
  subject: 'Re: Quote'
  passages:
  - by: martin
    text: 'Dear Jo,


      Anne has forwarded your quotation. Please address it to the Trust rather than the hospice, and show VAT separately. The trustees have delegated this purchase to me, and I am content to fund it from the legacy we received in June. I should mention that our offices are moving upstairs in December to make room for a family suite, so post may go astray.


      Martin Oyelaran

      Registered charity. Support our Light Up a Life appeal.'
- id: e4
  kind: email
  at: 2026-11-19
  subject: Revised quote
  passages:
  - by: jo
    text: Dear Martin, the revised quotation is attached with the name corrected and VAT on its own line. I've also included the guide to printing rotas in large type, which Anne thought the volunteers might like. I hope that the move upstairs goes smoothly.
  - by: martin
    text: Thank you, that opens correctly. I hope so too; the piano is the main worry.
  - by: anne
    text: Thanks from me too, Jo. I've pinned the large type example up in the volunteers' kitchen and someone has already corrected the spelling on it. If you're near us on the first Saturday in December, do come to the winter fair, as there's always far too much cake.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e3
      quote: The trustees have delegated this purchase to me, and I am content to fund it from the legacy we received in June.
  meddpicc_decision_criteria:
    signal: yellow
    evidence:
    - event: e2
      quote: Something simple to use, probably, and not too dear, but we haven't properly sat down and made a list.
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: I lose every Sunday to it, and we still end up with nights uncovered, and twice last month we had to turn a patient away.
  meddpicc_champion:
    signal: yellow
    evidence:
    - event: e2
      quote: I could put in a word with Martin, I suppose, though I'm not sure how much notice he takes of me on computer things.
  meddpicc_competition: null
