# Invented deal. Model-written and model-labelled.
name: Larkmoor Borough Council, permit portal
industry: Local government
people:
  alison:
    name: Alison Frith
    email: alison@larkmoor.example
    side: buyer
  derek:
    name: Derek Nuttall
    email: derek@larkmoor.example
    side: buyer
  imran:
    name: Imran Shah
    email: imran@civicgate.example
    side: seller
  polly:
    name: Polly Reeve
    email: polly@civicgate.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-06-01
  subject: Market engagement session
  passages:
  - by: alison
    text: 'Dear Imran,


      We can offer you 11.00 on the 9th in Committee Room B. Please report to the side entrance, as the front steps
      are being used for a wedding. The room has a screen but no adapter of any kind. For background, we issue about
      nineteen thousand parking permits a year across fourteen zones. The eligibility criteria for residents are
      on our website.


      Alison Frith

      Parking Services


      Have your say on the Local Plan. The consultation closes on 30 June and a decision is expected in the autumn.'
- id: e2
  kind: meeting
  at: 2026-06-09
  subject: Supplier session
  passages:
  - by: polly
    text: So the resident types their registration and it looks up the vehicle, and that's it, no paper permit.
  - by: derek
    text: What about the ones who haven't got a computer? We've a Mrs Ogden who comes in with exact change.
  - by: polly
    text: Your counter staff can do it for her on the same screen.
  - by: derek
    text: She'll want something for the windscreen.
  - by: polly
    text: You can print her something.
  - by: imran
    text: How will you choose between suppliers?
  - by: alison
    text: I'm afraid the specification's been settled, and it requires one system covering permits, fines and bailiffs
      together, which rules out a permits-only product like yours.
  - by: imran
    text: Is that open to change?
  - by: alison
    text: It's been to the printers. And I'd be misleading you if I didn't say the people we've got now are very
      well liked and everyone expects them to keep it. We do see everybody who asks, though, so do carry on.
  - by: polly
    text: Right. Well, um, this is visitor vouchers. You buy them by the hour or by the day.
  - by: derek
    text: Oh, that's neat. Can you do match days? When the rugby's on, zone F goes mad.
  - by: polly
    text: You load the fixtures and the rules change by themselves.
  - by: derek
    text: And tradesmen, skips, funerals?
  - by: polly
    text: All separate types. Funerals are usually free.
  - by: derek
    text: Quite right. Is that tea for us or is it left from the last lot?
- id: e3
  kind: note
  at: 2026-06-09
  subject: On the train
  passages:
  - by: imran
    text: Polly did well in a cold room. Derek asked for the match day screenshots. I reckon we would save them
      two full-time posts, though they gave us no figures to work from. Must buy an adapter for the demo bag. The
      train back was held outside the station for forty minutes, so claim the delay refund.
- id: e4
  kind: email
  at: 2026-06-15
  subject: Match days
  passages:
  - by: derek
    text: Imran, thanks for the pictures. I showed them to the lad who does our signs and he wondered what happens
      when a fixture is moved for television, as they are forever doing it. No need for a long answer. You asked
      about somewhere for lunch another time, and the cafe in the covered market does a decent pie, but don't leave
      the car on Mill Street or one of mine will have you.
- id: e5
  kind: email
  at: 2026-06-24
  subject: Timetable
  passages:
  - by: alison
    text: 'Dear Imran,


      I am sending the same information to all who attended. Tenders close on 31 July, officers evaluate during
      August, and Cabinet chooses the supplier at its meeting of 15 September. The successful bidder must then execute
      the Council''s own form of contract under seal, which Legal Services completes within four weeks of receiving
      insurance certificates and a parent company guarantee.


      Questions should go through the portal rather than to individual officers. A black umbrella was left in Committee
      Room B and may be collected from the post room.


      Yours sincerely,

      Alison Frith'
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: red
    evidence:
    - event: e2
      quote: I'm afraid the specification's been settled, and it requires one system covering permits, fines and
        bailiffs together, which rules out a permits-only product like yours.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e5
      quote: Tenders close on 31 July, officers evaluate during August, and Cabinet chooses the supplier at its
        meeting of 15 September.
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e5
      quote: The successful bidder must then execute the Council's own form of contract under seal, which Legal
        Services completes within four weeks of receiving insurance certificates and a parent company guarantee.
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e2
      quote: And I'd be misleading you if I didn't say the people we've got now are very well liked and everyone
        expects them to keep it.
