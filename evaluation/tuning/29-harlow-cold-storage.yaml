# Invented deal. Model-written and model-labelled.
name: Harlow Cold Storage
industry: Refrigerated warehousing
people:
  denise:
    name: Denise Okafor
    email: denise@harlow-cold-storage.example
    side: buyer
  walt:
    name: Walt Brenner
    email: walt@harlow-cold-storage.example
    side: buyer
  tom:
    name: Tom Ashby
    email: tom@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-03-02
  subject: Thursday visit
  passages:
  - by: tom
    text: Denise, confirming ten o'clock on Thursday. I'll bring two of the wireless probes so you can see the mounting bracket. Operators of your size typically cut spoilage by 30% in the first year. Is there anything I should know about getting on site?
  - by: denise
    text: 'Use the truck gate on Miller Road, because the front lot is being resurfaced and the contractor has coned off far more of it than he needs. Bring a proper coat. We have spare boots in most sizes.


      Denise Okafor

      Quality Manager

      Approved supplier enquiries should go to our general mailbox.'
- id: e2
  kind: meeting
  at: 2026-03-05
  subject: Site walk
  passages:
  - by: denise
    text: Watch the step there. So this is the blast freezer, and behind it is the old building, which was a dairy at one time.
  - by: tom
    text: How do you record temperatures today?
  - by: denise
    text: Guy with a clipboard, every four hours. We had a compressor die on a Saturday night and nobody knew till Monday, and we dumped a whole room of a customer's shrimp. That customer's put us on probation, one more and they walk.
  - by: tom
    text: That's rough. And I guess you'd be the one signing off on something like this?
  - by: denise
    text: Ha, no. Walt owns the place and anything over five grand is his yes or no. Do these come in any other color? White's going to disappear against the panels.
  - by: tom
    text: There's an orange sleeve. The battery lasts around three years at this temperature, and you can swap it with gloves on.
  - by: denise
    text: Good. Let's go back through the dock, it's quicker, and I think somebody brought doughnuts.
- id: e3
  kind: email
  at: 2026-03-11
  subject: 'Re: Probe layout'
  passages:
  - by: walt
    text: Tom, Denise showed me the drawing. It's my money and I've set aside enough to do both buildings. We wrote off $212,000 in product last year and I want that under $50,000. Room 4 is labeled wrong on your plan, that's the battery charging area. I'm away fishing the week of the 23rd and won't have a phone.
- id: e4
  kind: email
  at: 2026-03-13
  subject: Updated drawing
  passages:
  - by: tom
    text: Room 4 is corrected, and I have moved the gateway to the mezzanine. Out of curiosity, are you talking with anybody else?
  - by: denise
    text: Drawing looks right now. We did get a quote from Frostline, but they can't get a signal through our walls so we've told them no. You're the only ones left. Also, you left a tape measure in the break room. I've put it in my top drawer so it doesn't wander off.
  - by: tom
    text: I wondered where that had gone. I'll be passing on my way to the poultry show next month, so I can collect it then and drop off a couple of the orange sleeves for you to look at under your own lights. Please thank whoever brought the doughnuts.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e3
      quote: We wrote off $212,000 in product last year and I want that under $50,000.
  meddpicc_economic_buyer:
    signal: green
    evidence:
    - event: e2
      quote: Walt owns the place and anything over five grand is his yes or no.
    - event: e3
      quote: It's my money and I've set aside enough to do both buildings.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e2
      quote: We had a compressor die on a Saturday night and nobody knew till Monday, and we dumped a whole room of a customer's shrimp.
    - event: e2
      quote: That customer's put us on probation, one more and they walk.
  meddpicc_champion: null
  meddpicc_competition:
    signal: green
    evidence:
    - event: e4
      quote: We did get a quote from Frostline, but they can't get a signal through our walls so we've told them no.
    - event: e4
      quote: You're the only ones left.
