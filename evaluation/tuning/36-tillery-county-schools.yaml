# Invented deal. Model-written and model-labelled.
name: Tillery County Schools
industry: Public education
people:
  loretta:
    name: Loretta Banks
    email: loretta@tillery-county-schools.example
    side: buyer
  kevin:
    name: Kevin Sho
    email: kevin@tillery-county-schools.example
    side: buyer
  amy:
    name: Amy Castell
    email: amy@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-01-12
  subject: Bus routing inquiry
  passages:
  - by: loretta
    text: 'Ms. Castell,


      This acknowledges your inquiry. The district operates 74 buses from two yards. Any award requires a signed state student privacy addendum, a certificate of insurance and review by the county attorney before Purchasing can issue a purchase order. Allow thirty days for those steps. Vendors may not offer meals or gifts to staff.


      Loretta Banks, Purchasing Agent

      Home of the 2025 State Volleyball Champions

      Correspondence with this office is subject to public records law.'
- id: e2
  kind: meeting
  at: 2026-01-21
  subject: Vendor demonstration
  passages:
  - by: kevin
    text: Is the projector on? It takes a minute. There it goes.
  - by: amy
    text: So this is your county, with last year's stops. One district we work with took nine buses off the road and saved half a million dollars.
  - by: kevin
    text: Huh. That road there's not a road, by the way, it's Mr. Gentry's driveway. Every map gets it wrong.
  - by: amy
    text: You can just click and close it, like so.
  - by: kevin
    text: Neat. What do parents see?
  - by: amy
    text: A little bus moving on a map, and an alert when it's five minutes away. Kevin, could I count on you to recommend us to the board?
  - by: kevin
    text: No ma'am, I'm not going to speak up for any vendor, and no one on staff will.
  - by: loretta
    text: Proposals are scored forty points for price, thirty-five for functionality and twenty-five for references from rural districts.
  - by: amy
    text: That's helpful. And the timing?
  - by: loretta
    text: It should go to the school board at some point in the spring, although whether a committee looks at it first has not been settled. We need to clear the room by three, the spelling bee is setting up.
- id: e3
  kind: note
  at: 2026-01-21
  subject: Debrief
  passages:
  - by: amy
    text: Cordial and very by the book. The superintendent walked past the door and waved. I expect the driver shortage is biting, as it is everywhere. Must fix the driveway in our base map before we show it again.
- id: e4
  kind: email
  at: 2026-02-02
  subject: 'Re: Map file'
  passages:
  - by: kevin
    text: Here's the shapefile from the county GIS office. They said the bridge on Route 9 is shown as closed but it reopened in December. We were out two days for ice last week, so sorry for the wait. If it won't open, let me know and I'll ask them to save it some other way, they're pretty good about it.
  - by: amy
    text: It opened fine, thank you. Stay warm!
  - by: kevin
    text: Will do. One more thing, somebody left a gray adapter plugged into the board room projector and I think it might be yours. I can mail it or hang on to it, whichever's easier. The spelling bee kids didn't touch it, as far as I know, but it's a little sticky.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: Proposals are scored forty points for price, thirty-five for functionality and twenty-five for references from rural districts.
  meddpicc_decision_process:
    signal: yellow
    evidence:
    - event: e2
      quote: It should go to the school board at some point in the spring, although whether a committee looks at it first has not been settled.
  meddpicc_paper_process:
    signal: green
    evidence:
    - event: e1
      quote: Any award requires a signed state student privacy addendum, a certificate of insurance and review by the county attorney before Purchasing can issue a purchase order.
    - event: e1
      quote: Allow thirty days for those steps.
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: red
    evidence:
    - event: e2
      quote: No ma'am, I'm not going to speak up for any vendor, and no one on staff will.
  meddpicc_competition: null
