# Invented deal. Model-written and model-labelled.
name: "Kestrel Mutual, claims document intake"
industry: "Insurance"
people:
  thandi: {name: Thandi Mokoena, email: thandi@kestrelmutual.example, side: buyer}
  pieter: {name: Pieter van Wyk, email: pieter@kestrelmutual.example, side: buyer}
  ravi: {name: Ravi Pillay, email: ravi@kestrelmutual.example, side: buyer}
  jo: {name: Jo Hartley, email: jo@foliant.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-11-02
    subject: "Pilot wrap-up"
    passages:
      - {by: thandi, text: "Morning Jo. Could we move Wednesday to eleven? The generator is being serviced at nine and we won't hear ourselves think. Pieter will dial in from the car. Just so you're not surprised, the architecture team still thinks it can build this itself, and that's the likelier outcome at the moment."}
      - {by: jo, text: "Eleven is fine. I'll bring the printouts and the good rusks."}
  - id: e2
    kind: meeting
    at: 2026-11-04
    subject: "Pilot results"
    passages:
      - {by: jo, text: "Pieter, are you with us?"}
      - {by: pieter, text: "Ja, I'm on the N1, if I vanish it's the bridge. Go."}
      - {by: thandi, text: "So I'll just, I'll read off the sheet. Registering a claim took us twenty-six minutes before and seven in the pilot, and we'd said anything under ten was a win. Over a year that's the same as eleven people we don't have to hire for hail season."}
      - {by: jo, text: "That's lovely to hear. Any odd ones?"}
      - {by: thandi, text: "Somebody sent a photo of their dog instead of the bumper. It filed it under other, which, fair."}
      - {by: pieter, text: "What kind of dog?"}
      - {by: thandi, text: "Boerboel. Anyway, the yardstick was always handwriting, Afrikaans and isiZulu forms, and an audit trail on every field, and you've cleared all three."}
      - {by: jo, text: "Can I ask about the internal option?"}
      - {by: pieter, text: "Ag, they came back with eighteen months and six developers, so I've killed that, we're not building it. There's no one else in the picture. It comes out of my cost centre and the last word is mine, and I'm happy to spend it. Sorry, this taxi is, come on, man. Sorry."}
      - {by: jo, text: "No problem. Thandi, did the scanner on the second floor ever get sorted?"}
      - {by: thandi, text: "It was a staple. It's always a staple. Oh, and can we rename the queues? People don't like being called Tier Two."}
      - {by: jo, text: "Under settings, the little cog. I'll show you after."}
  - id: e3
    kind: email
    at: 2026-11-06
    subject: "Documents"
    passages:
      - {by: ravi, text: "Dear Jo, I look after supplier agreements and Thandi has asked me to get in touch. We need the master agreement and the data operator addendum, both on our template, plus your tax clearance. Legal takes ten working days, signature is electronic, and the purchase order follows within forty-eight hours, which puts us at 27 November. Our mail server rejects attachments over 10 MB, so please use the link below.\n\nRavi Pillay\nKestrel Mutual is a licensed insurer. Claims decisions are subject to policy terms and the approval of the underwriter."}
  - id: e4
    kind: slack
    at: 2026-11-09
    subject: "Kestrel"
    passages:
      - {by: jo, text: "Who has the password for the shared scanner account? Also I'm out on Friday for my daughter's gala, she's defending her under-elevens backstroke title and the competition is apparently fierce."}
  - id: e5
    kind: email
    at: 2026-11-13
    subject: "RE: Documents"
    passages:
      - {by: ravi, text: "Jo, all received, thank you. Legal has finished early with no changes and the signature envelope goes out on Monday. Could you confirm whether your street is spelt with one t or two? Our offices close from 16 December to 4 January."}
  - id: e6
    kind: email
    at: 2026-11-16
    subject: "Training room"
    passages:
      - {by: thandi, text: "Jo, I've provisionally booked the Protea room for training, as it's the only one where the aircon and the projector work at the same time. It seats fourteen. Do people need their own laptops, or is it mostly watching? Two of the team are halaal and one says she's keto but isn't. Also, someone has left a blue umbrella at reception and the guard is convinced that it's yours."}
      - {by: jo, text: "Laptops please, and chargers. The umbrella isn't mine, but I'm touched. It's two t's in the street name, I've told Ravi."}
labels:
  meddpicc_metrics:
    signal: green
    evidence:
      - {event: e2, quote: "Registering a claim took us twenty-six minutes before and seven in the pilot, and we'd said anything under ten was a win."}
      - {event: e2, quote: "Over a year that's the same as eleven people we don't have to hire for hail season."}
  meddpicc_economic_buyer:
    signal: green
    evidence:
      - {event: e2, quote: "It comes out of my cost centre and the last word is mine, and I'm happy to spend it."}
  meddpicc_decision_criteria:
    signal: green
    evidence:
      - {event: e2, quote: "Anyway, the yardstick was always handwriting, Afrikaans and isiZulu forms, and an audit trail on every field, and you've cleared all three."}
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: green
    evidence:
      - {event: e3, quote: "We need the master agreement and the data operator addendum, both on our template, plus your tax clearance."}
      - {event: e3, quote: "Legal takes ten working days, signature is electronic, and the purchase order follows within forty-eight hours, which puts us at 27 November."}
      - {event: e5, quote: "Legal has finished early with no changes and the signature envelope goes out on Monday."}
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
      - {event: e2, quote: "Ag, they came back with eighteen months and six developers, so I've killed that, we're not building it."}
      - {event: e2, quote: "There's no one else in the picture."}
