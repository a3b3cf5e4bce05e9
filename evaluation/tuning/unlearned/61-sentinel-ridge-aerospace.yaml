# Invented deal. Model-written and model-labelled.
name: Sentinel Ridge Aerospace
industry: Defence manufacturing
people:
  warren:
    name: Warren Tate
    email: warren@sentinel-ridge-aerospace.example
    side: buyer
  gail:
    name: Gail Munro
    email: gail@sentinel-ridge-aerospace.example
    side: buyer
  priti:
    name: Priti Shah
    email: priti@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-07-07
  subject: Requirements management tool
  passages:
  - by: gail
    text: 'Ms. Shah,


      Your visit request has been approved for July 15. Bring two forms of identification. Laptops must be declared at the gate, and cameras will be taped. You will be escorted at all times, including to the cafeteria.


      Gail Munro

      Engineering Operations

      WARNING: This message may contain export-controlled data. Disclosure without prior written authorization from the contracts department is prohibited.'
- id: e2
  kind: meeting
  at: 2026-07-15
  subject: Capability briefing
  passages:
  - by: warren
    text: Go ahead. We'll hold questions. Actually we won't, but go ahead.
  - by: priti
    text: This is the trace view. Each requirement links down to a test, and anything orphaned is highlighted.
  - by: warren
    text: How many objects before it slows down?
  - by: priti
    text: We've tested to two million.
  - by: warren
    text: Baselines?
  - by: priti
    text: Unlimited, and you can compare any two.
  - by: gail
    text: It has to run fully air-gapped, that's pass or fail.
  - by: priti
    text: Our product is cloud only today, but it's a government-grade cloud.
  - by: warren
    text: Then as of today you fail the one gate that matters. Keep going, though, I'd like to see the diff.
  - by: priti
    text: Sure. Deleted text is in red, and you can filter by author. I know that Colonel Briggs was enthusiastic when we met at the trade show.
  - by: warren
    text: Briggs retired in June, and he was the only one here who was pulling for you. Can it export to a word processor with our numbering intact?
  - by: priti
    text: Yes, from your own template.
  - by: gail
    text: We need to be at the gate by noon, since the escort has another visitor.
- id: e3
  kind: note
  at: 2026-07-16
  subject: Visit summary
  passages:
  - by: priti
    text: Tough room, good questions. Warren is Chief Engineer, so he probably controls the money. I'm sure that they're suffering with their legacy tool, because everyone does. Asked product for an honest date on the self-hosted edition. The tape left glue on my webcam and I now look like I'm calling from inside a cloud.
- id: e4
  kind: email
  at: 2026-07-28
  subject: 'Re: Thank you'
  passages:
  - by: priti
    text: Thank you both for your time. I've attached the export sample with your numbering style, using dummy text. May I ask where things stand?
  - by: gail
    text: 'Ms. Shah,


      The attachment was quarantined and then released; it displays correctly. The program intends to renew with the incumbent, Tracewell, for three more years. Your visitor record stays valid for twelve months, so you would not need to repeat the forms for any future visit. A pair of sunglasses was turned in at the gate on the day you were here. If they are yours, reply with a description and Security will mail them.'
  - by: priti
    text: 'They are mine, thank you: black frames, with a small crack in the left arm and a pharmacy sticker that I never managed to remove. The address in my signature is fine. Please pass my thanks to the escort, who was very patient about the cafeteria.'
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: red
    evidence:
    - event: e2
      quote: It has to run fully air-gapped, that's pass or fail.
    - event: e2
      quote: Then as of today you fail the one gate that matters.
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: red
    evidence:
    - event: e2
      quote: Briggs retired in June, and he was the only one here who was pulling for you.
  meddpicc_competition:
    signal: red
    evidence:
    - event: e4
      quote: The program intends to renew with the incumbent, Tracewell, for three more years.
