# Invented deal. Model-written and model-labelled.
name: Ministry Shared Services Agency
industry: Central government
people:
  alistair:
    name: Alistair Crewe
    email: alistair@ministry-shared-services-agency.example
    side: buyer
  nkechi:
    name: Nkechi Bello
    email: nkechi@ministry-shared-services-agency.example
    side: buyer
  fran:
    name: Fran Doyle
    email: fran@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-01-11
  subject: Learning platform market engagement
  passages:
  - by: nkechi
    text: 'Dear Ms Doyle,


      Thank you for your interest. The session will be held remotely and will be recorded for audit purposes. Please do not include pricing in your slides. Should you require any adjustments in order to take part, let me know by Friday.


      Nkechi Bello

      Commercial Officer

      Nothing in this correspondence constitutes a commitment to procure, and the Agency accepts no liability for costs incurred.'
- id: e2
  kind: meeting
  at: 2026-01-20
  subject: Supplier session
  passages:
  - by: alistair
    text: We are recording. Could everyone who's not speaking go on mute, there's a kettle somewhere.
  - by: fran
    text: Thank you. This is the learner's home page, with anything overdue at the top.
  - by: alistair
    text: Can a line manager see their whole team, including those on loan to other departments?
  - by: fran
    text: Yes, and a person can have two managers.
  - by: nkechi
    text: Bids will be marked on accessibility to the AA standard, on UK hosting and on social value, and the first two are mandatory.
  - by: fran
    text: We meet those. May I ask about the outcomes that you're seeking?
  - by: alistair
    text: The business case commits us to raising mandatory training completion from 61 to 95 per cent and retiring 1.2 million pounds of annual licence cost.
  - by: nkechi
    text: We would expect to shortlist in February and award on 30 March, following a moderation panel.
  - by: alistair
    text: Does the video player have a speed control? Asking for thirty thousand friends.
  - by: fran
    text: Up to double, although you can lock it.
- id: e3
  kind: email
  at: 2026-02-04
  subject: Clarification log
  passages:
  - by: nkechi
    text: 'Dear Ms Doyle,


      In answer to your question 7, the page limit includes diagrams but excludes the cover. In answer to question 8, the font must be no smaller than eleven point, including within tables. Question 9 appears to be the same as question 7. The file naming convention is set out in Annex C.'
- id: e4
  kind: email
  at: 2026-02-25
  subject: Notice to suppliers
  passages:
  - by: nkechi
    text: 'Dear Ms Doyle,


      Owing to the spending review, the timetable I gave you is withdrawn, and we are unable to say whether or when any decision will be taken. A moratorium on new contracts is in force, under which the Agency is not permitted to sign anything. Documents already uploaded will be retained in line with our records policy. Please do not reply to the automated copy of this notice, which you may receive twice.'
- id: e5
  kind: slack
  at: 2026-02-25
  subject: Public sector team
  passages:
  - by: fran
    text: Well, that's my weekend back. I'll file the draft response in the bid library, as the section on screen readers is the best that we've written. Thanks to everyone who shrank diagrams for me. Is anyone going to the regional digital conference, and if so can I share a taxi from the station?
  - by: fran
    text: Never mind about the taxi, it turns out the venue is across the road from the station and I have been paying for one for three years.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: The business case commits us to raising mandatory training completion from 61 to 95 per cent and retiring 1.2 million pounds of annual licence cost.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: Bids will be marked on accessibility to the AA standard, on UK hosting and on social value, and the first two are mandatory.
  meddpicc_decision_process:
    signal: red
    evidence:
    - event: e2
      quote: We would expect to shortlist in February and award on 30 March, following a moderation panel.
    - event: e4
      quote: Owing to the spending review, the timetable I gave you is withdrawn, and we are unable to say whether or when any decision will be taken.
  meddpicc_paper_process:
    signal: red
    evidence:
    - event: e4
      quote: A moratorium on new contracts is in force, under which the Agency is not permitted to sign anything.
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition: null
