# Invented deal. Model-written and model-labelled.
name: Museum of the Northern Coast
industry: Arts and culture
people:
  philippa:
    name: Philippa Grey
    email: philippa@museum-of-the-northern-coast.example
    side: buyer
  tomas:
    name: Tomas Rehn
    email: tomas@museum-of-the-northern-coast.example
    side: buyer
  colin:
    name: Colin Baird
    email: colin@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-09-14
  subject: Membership system
  passages:
  - by: philippa
    text: 'Dear Colin,


      Thank you for your note. We are in the middle of installing the autumn exhibition, on whaling and the coastal economy, and there is presently a jawbone in the corridor outside my office. Might we speak on the 22nd? Tomas, who runs the front desk and shop, will join us.


      With best wishes,

      Philippa Grey

      Director of Development

      Become a Patron or a Champion from just ten pounds a month.'
- id: e2
  kind: meeting
  at: 2026-09-22
  subject: Introductory call
  passages:
  - by: colin
    text: Has the jawbone moved?
  - by: philippa
    text: Six feet. It took all morning.
  - by: colin
    text: Progress. So this is a member's page, with visits, gifts and shop purchases together.
  - by: tomas
    text: Can I look someone up by postcode? They never have their card.
  - by: colin
    text: Postcode, surname or the last bit of the phone number.
  - by: philippa
    text: What keeps me awake is that people lapse and we simply never notice, so that the income which pays for our schools programme is draining away.
  - by: colin
    text: What would you like renewals to be?
  - by: philippa
    text: Higher, certainly; I have seventy per cent in my head as a hope, though I couldn't tell you what we're at now.
  - by: tomas
    text: Does the till work if the wifi drops? The walls are a metre thick.
  - by: colin
    text: It does, and it catches up afterwards. If a donor offered to pay for it, would that speed things along?
  - by: philippa
    text: If a donor offered me a pony I'd build a stable. Do show us the gift aid screen.
- id: e3
  kind: email
  at: 2026-10-05
  subject: How we proceed
  passages:
  - by: philippa
    text: 'Dear Colin,


      The senior team will see a second demonstration on 20 October, the finance subcommittee considers our paper on 3 November, and the full board gives its verdict on the 24th. You would be most welcome at the private view on Thursday; there will be speeches, but short ones, and a local gin.


      Philippa'
- id: e4
  kind: email
  at: 2026-10-09
  subject: Thank you
  passages:
  - by: colin
    text: What a splendid evening, thank you. I had no idea that corsets were made of that. For the 20th I will bring a till and a card printer so that people can have a go themselves, and I'll need a table near a socket.
  - by: tomas
    text: Table is no problem. Come to the loading door on Quay Lane and ring twice, since the front steps are a pain with anything on wheels.
- id: e5
  kind: email
  at: 2026-10-13
  subject: One more thing
  passages:
  - by: philippa
    text: 'Colin, since you asked at the party: No, there is no other horse in the race, and we are all agreed that the spreadsheets cannot go on. Somebody left a grey scarf by the harpoons, and I wondered whether it was yours.'
  - by: tomas
    text: No need to answer about the scarf, it belongs to the deputy mayor, who has been in for it and bought a tea towel while she was here.
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
    - event: e2
      quote: Higher, certainly; I have seventy per cent in my head as a hope, though I couldn't tell you what we're at now.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e3
      quote: The senior team will see a second demonstration on 20 October, the finance subcommittee considers our paper on 3 November, and the full board gives its verdict on the 24th.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: What keeps me awake is that people lapse and we simply never notice, so that the income which pays for our schools programme is draining away.
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e5
      quote: No, there is no other horse in the race, and we are all agreed that the spreadsheets cannot go on.
