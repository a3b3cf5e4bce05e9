# Invented deal. Model-written and model-labelled.
name: Kestrel Air Cargo
industry: Air freight
people:
  farid:
    name: Farid Haddad
    email: farid@kestrel-air-cargo.example
    side: buyer
  mei:
    name: Mei Tan
    email: mei@kestrel-air-cargo.example
    side: buyer
  rob:
    name: Rob Sinclair
    email: rob@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-04-01
  subject: Alignment session
  passages:
  - by: mei
    text: 'Hi Rob,


      Circling back to lock in a slot. Farid is in Dubai through Tuesday, so Wednesday 3pm Singapore time works best. Please send attendee names in advance for the airside passes, exactly as they appear in the passport, as the pass office has been turning people away over middle names.


      Mei Tan

      Director, Digital Transformation and Strategic Decisions Office'
- id: e2
  kind: meeting
  at: 2026-04-08
  subject: Load planning workshop
  passages:
  - by: rob
    text: Thanks for hosting. That's quite a view of the runway.
  - by: farid
    text: You stop noticing. That one's ours, going to Chennai, mostly phones and I think some horses.
  - by: rob
    text: So the tool builds each pallet in 3D, and the team follows it on a screen.
  - by: farid
    text: Does it know about dangerous goods separation?
  - by: rob
    text: It does, and it flags them in red.
  - by: mei
    text: The value case we've baselined with finance is four more tonnes per departure, or roughly 2.8 million dollars annually.
  - by: farid
    text: I've got the budget for this, so that side is fine.
  - by: mei
    text: For transparency, Stowmatic and one other provider are also on the shortlist, and we haven't ranked anyone.
  - by: rob
    text: Appreciated. Is there a socket I could borrow? My laptop is about to give up.
  - by: mei
    text: Under the table, there's a flap. Lunch is arriving at half past, we went with the chicken rice.
- id: e3
  kind: email
  at: 2026-04-21
  subject: Governance update
  passages:
  - by: farid
    text: Rob, I spoke too soon at the workshop. Group has pulled all discretionary budgets, mine included, and there is now nobody here who can authorise this spend. The selection has been suspended, with no date for a decision and no plan to restart it. Thanks for the model aircraft, my son has already broken it.
- id: e4
  kind: email
  at: 2026-04-22
  subject: 'Re: Governance update'
  passages:
  - by: rob
    text: Understood, and thanks for being direct. If the budget came back tomorrow, I take it we'd be your first choice? I'll leave the trial environment running until the end of May in case your team wants to keep experimenting.
  - by: mei
    text: 'Thanks Rob. Please do remove the two test users ending in 07 and 08, as those colleagues have rotated to the passenger side. We''d also appreciate a copy of the whiteboard photos for our files. Will you be at the logistics expo in June? We have a small booth near the entrance this year.


      This communication is not an offer and is subject to contract.'
  - by: rob
    text: Both users are removed and the photos are in the shared folder, although the second one has a lot of glare from the window. I'll be at the expo on the Wednesday and Thursday and will come and find you. A replacement aircraft is in the post for Farid's son.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: The value case we've baselined with finance is four more tonnes per departure, or roughly 2.8 million dollars annually.
  meddpicc_economic_buyer:
    signal: red
    evidence:
    - event: e3
      quote: Group has pulled all discretionary budgets, mine included, and there is now nobody here who can authorise this spend.
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: red
    evidence:
    - event: e3
      quote: The selection has been suspended, with no date for a decision and no plan to restart it.
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e2
      quote: For transparency, Stowmatic and one other provider are also on the shortlist, and we haven't ranked anyone.
