# Invented deal. Model-written and model-labelled.
name: Evergreen Senior Living
industry: Senior care
people:
  patrice:
    name: Patrice Holloway
    email: patrice@evergreen-senior-living.example
    side: buyer
  jim:
    name: Jim Sorensen
    email: jim@evergreen-senior-living.example
    side: buyer
  dana:
    name: Dana Whitlock
    email: dana@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-03-02
  subject: Fall detection
  passages:
  - by: patrice
    text: 'Dear Dana,


      Thank you for the lovely lunch and learn. Several of our nurses asked whether the sensor has a camera, and I told them I would check, as the residents will certainly ask. We have fourteen communities. I''d suggest you visit Maple Court, since it is the closest to the airport and has the best soup.


      Warmly, Patrice'
  - by: dana
    text: No camera at all, it's radar. Maple Court sounds perfect.
- id: e2
  kind: meeting
  at: 2026-03-12
  subject: Maple Court tour
  passages:
  - by: patrice
    text: This is memory care, so I'll need to key us in. Good morning, Mr. Alvarez. He was a county chess champion, he'll want to play you.
  - by: dana
    text: I'd lose. The unit would go up in that corner, above the wardrobe.
  - by: jim
    text: Is it hardwired? I've got plaster ceilings in the older wings.
  - by: dana
    text: It just plugs in.
  - by: patrice
    text: We had a lady lie on her bathroom floor for five hours in January, and I had to make that phone call to her son, and I never want to make another.
  - by: dana
    text: I'm so sorry.
  - by: patrice
    text: Our average time to reach someone is forty minutes at night, and the clinical committee has set five as the standard.
  - by: jim
    text: Will a cat set it off? We allow cats.
  - by: dana
    text: Not unless it's an extremely large cat.
  - by: jim
    text: False alarms are the thing for me, and no cameras, those are the two tests any of these has to pass. Careful, they've just mopped.
- id: e3
  kind: email
  at: 2026-03-24
  subject: Timeline
  passages:
  - by: patrice
    text: 'Dear Dana,


      We''ll trial it in twenty rooms through April, the clinical committee reviews the results on May 6, and the executive team makes the final choice on May 13. I have asked to present it myself, and I''ve been phoning each of the executives beforehand so that there are no surprises. The residents'' council would like to know whether the little light can be turned off at night.'
- id: e4
  kind: email
  at: 2026-03-25
  subject: 'Re: Timeline'
  passages:
  - by: dana
    text: It can, and I'll have them shipped that way. Our installer will wear a badge and knock first, and he's been told about the chess. Would the week of the 30th suit for fitting them?
  - by: jim
    text: That week works, apart from Wednesday, when the fire marshal is here. Have him check in with me at the maintenance shop behind the kitchen. I have a ladder, so he doesn't need to fly with one, and there's a cart that he can borrow if he brings it back.
- id: e5
  kind: note
  at: 2026-03-26
  subject: Logistics
  passages:
  - by: dana
    text: Twenty units plus two spares are going out on Friday. Print the family information sheet in large type. The soup was as good as promised.
  - by: dana
    text: Book the installer into the hotel by the interstate, since the one downtown is full with a quilting convention.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e2
      quote: Our average time to reach someone is forty minutes at night, and the clinical committee has set five as the standard.
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: False alarms are the thing for me, and no cameras, those are the two tests any of these has to pass.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e3
      quote: We'll trial it in twenty rooms through April, the clinical committee reviews the results on May 6, and the executive team makes the final choice on May 13.
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: We had a lady lie on her bathroom floor for five hours in January, and I had to make that phone call to her son, and I never want to make another.
  meddpicc_champion:
    signal: green
    evidence:
    - event: e3
      quote: I have asked to present it myself, and I've been phoning each of the executives beforehand so that there are no surprises.
  meddpicc_competition: null
