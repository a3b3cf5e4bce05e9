# Invented deal. Model-written and model-labelled.
name: Vistula Parcel, warehouse robots
industry: Parcel logistics
people:
  marta:
    name: Marta Zielinska
    email: marta@vistulaparcel.example
    side: buyer
  piotr:
    name: Piotr Wrona
    email: piotr@vistulaparcel.example
    side: buyer
  henrik:
    name: Henrik Dahl
    email: henrik@cartwheel.example
    side: seller
  joanna:
    name: Joanna Best
    email: joanna@cartwheel.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-03-04
  subject: Hall B walk-round
  passages:
  - by: piotr
    text: Careful, here is forklift lane. So this is hall B, eighteen thousand metres.
  - by: henrik
    text: The floor's very good. When was it poured?
  - by: piotr
    text: Four years ago. There is one crack, we call it the Vistula.
  - by: joanna
    text: The robots can manage a centimetre. How did peak go?
  - by: marta
    text: In December we were short two hundred people, we missed the cut-off eleven nights, and a marketplace took
      away a third of its volume as punishment.
  - by: joanna
    text: And what would good look like?
  - by: marta
    text: Today one person sorts ninety parcels per hour, and the business case closes at two hundred, with payback
      in twenty-six months. Controlling has checked these numbers and signed under them.
  - by: henrik
    text: We'd be comfortable with that. Where would chargers go?
  - by: piotr
    text: By this wall, if the fire inspector agrees. How loud are they?
  - by: henrik
    text: About like a conversation.
  - by: piotr
    text: Polish conversation or Danish?
  - by: henrik
    text: Danish.
  - by: marta
    text: And what if somebody leaves a pallet in the way?
  - by: joanna
    text: They go round it, and if they can't, they complain to the supervisor's tablet.
  - by: piotr
    text: So, same as people.
- id: e2
  kind: email
  at: 2026-03-13
  subject: After your visit
  passages:
  - by: marta
    text: 'Dear Henrik,


      Thank you for the layout. The mezzanine is drawn two metres too far north, and Piotr will send the right plan.
      I am using every contact I have for you: I rehearsed the case with our finance director over lunch, and I''ll
      tell you privately what objections come up. The management board will make the choice on 8 April.


      Do your robots have names? The night shift is asking.


      Marta'
- id: e3
  kind: slack
  at: 2026-03-16
  subject: Vistula layout
  passages:
  - by: joanna
    text: Moved the mezzanine and lost four chutes, got three back by turning the induction tables round. The simulation
      is running now and should take an hour.
  - by: henrik
    text: Good. Can you render a video from above? And take out the little palm trees this time.
  - by: joanna
    text: The palm trees are for scale.
- id: e4
  kind: email
  at: 2026-03-20
  subject: Correct plan
  passages:
  - by: piotr
    text: Dear Joanna, here is the right plan of the mezzanine, with the columns. The one marked in red is not a
      column but a drinks machine, it can be moved, although not without protest. Wifi points are the blue circles.
      For your question, the doors are four metres twenty and the coldest we have measured near them is six degrees.
      Please send the video in a smaller size, our mail refuses it.
- id: e5
  kind: email
  at: 2026-03-30
  subject: New dates
  passages:
  - by: marta
    text: 'Dear Henrik,


      The April date I gave you is no longer valid. The matter now goes first to the works council for an opinion
      on 22 April, then to the management board on 6 May, and the owners'' supervisory board gives the final decision
      on 20 May. They will compare offers on throughput per square metre, a service technician on site within four
      hours, and the option to rent extra units for peak. A Chinese manufacturer has also made an offer, cheaper
      than yours, and opinions are divided about half and half.


      The video was a success, although someone asked what happened to the palms from the first version. We are
      closed on Easter Monday. If you visit that week, be warned that people throw water.


      Best regards,

      Marta Zielinska

      Network Development Manager'
- id: e6
  kind: email
  at: 2026-03-31
  subject: 'Re: New dates'
  passages:
  - by: henrik
    text: Dear Marta, thank you, I have updated my calendar. The robots have only numbers, but the night shift is
      welcome to name them, and we can print labels. Joanna is delighted about the palms and will put them back.
      I shall bring a raincoat.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: Today one person sorts ninety parcels per hour, and the business case closes at two hundred, with payback
        in twenty-six months.
    - event: e1
      quote: Controlling has checked these numbers and signed under them.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e5
      quote: They will compare offers on throughput per square metre, a service technician on site within four hours,
        and the option to rent extra units for peak.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e5
      quote: The matter now goes first to the works council for an opinion on 22 April, then to the management board
        on 6 May, and the owners' supervisory board gives the final decision on 20 May.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: In December we were short two hundred people, we missed the cut-off eleven nights, and a marketplace
        took away a third of its volume as punishment.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e2
      quote: 'I am using every contact I have for you: I rehearsed the case with our finance director over lunch,
        and I''ll tell you privately what objections come up.'
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e5
      quote: A Chinese manufacturer has also made an offer, cheaper than yours, and opinions are divided about half
        and half.
