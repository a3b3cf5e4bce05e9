# Invented deal. Model-written and model-labelled.
name: Norrland Timber
industry: Forestry products
people:
  sven:
    name: Sven Akerlund
    email: sven@norrland-timber.example
    side: buyer
  maja:
    name: Maja Holm
    email: maja@norrland-timber.example
    side: buyer
  pete:
    name: Pete Garrity
    email: pete@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-08-10
  subject: Camera grading
  passages:
  - by: sven
    text: 'Pete. Samples shipped today. Two pallets, spruce. Tracking attached. Some boards are wet, do not store indoors with plastic on.


      Target is yield up from 51 to 53 percent, which is worth 6 million kronor a year to us. Controller has checked the figure. Sven'
  - by: pete
    text: Thanks, Sven. We'll run them through the scanner as soon as they land and film the whole thing for you.
- id: e2
  kind: meeting
  at: 2026-08-25
  subject: Sample results
  passages:
  - by: pete
    text: So that's board one hundred and twelve, and you can see it's picked up the knot and the blue stain along the edge.
  - by: sven
    text: Yes.
  - by: maja
    text: What is the purple?
  - by: pete
    text: Resin pocket. The colours can be changed.
  - by: maja
    text: And the lamps, how often do you clean them? It is very dusty after the edger, we blow it down every shift and still you can write your name on everything.
  - by: pete
    text: There's an air knife, so about once a week. What happens from here?
  - by: sven
    text: Maja runs a test on line two in September. If it passes, the investment council says yes or no on 12 October. There is no other step.
  - by: pete
    text: And is anyone else being tested?
  - by: sven
    text: No, we look at no other supplier, and to continue grading by hand is ruled out.
  - by: maja
    text: The first week of September is the moose hunt, so half the mill is away. Come the second.
  - by: pete
    text: I've been warned about that. Is the hotel by the station still open?
  - by: maja
    text: It is the only one.
- id: e3
  kind: email
  at: 2026-09-02
  subject: Terms
  passages:
  - by: pete
    text: Attached are our standard terms, which most customers sign within a week. Our installer, Marek, will need a forklift for about an hour on the first morning and a 400 volt outlet near the line.
  - by: sven
    text: Forklift is fine. Outlet is there. Group legal has rejected your terms and will not reopen them while the liability cap stays. No contract is possible as it stands. Marek should report to the gate house. Helmet and ear protection we provide.
- id: e4
  kind: slack
  at: 2026-09-03
  subject: Deal desk
  passages:
  - by: pete
    text: Can someone look at the cap for the Swedish sawmill today? I think it's only a formality. Also I need a travel code for Marek, the system keeps rejecting the airport because it has never heard of it, and the fare is going up every time I refresh.
  - by: pete
    text: Never mind on the travel code, found it under the name of the next town over. Still need a rental car with room for two flight cases, and ideally someone who can tell me whether the customs form for the camera heads is the same one we used for Norway last spring.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: Target is yield up from 51 to 53 percent, which is worth 6 million kronor a year to us.
    - event: e1
      quote: Controller has checked the figure.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e2
      quote: Maja runs a test on line two in September.
    - event: e2
      quote: If it passes, the investment council says yes or no on 12 October.
    - event: e2
      quote: There is no other step.
  meddpicc_paper_process:
    signal: red
    evidence:
    - event: e3
      quote: Group legal has rejected your terms and will not reopen them while the liability cap stays.
    - event: e3
      quote: No contract is possible as it stands.
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e2
      quote: No, we look at no other supplier, and to continue grading by hand is ruled out.
