# Invented deal. Model-written and model-labelled.
name: Blackwater Environmental
industry: Waste management
people:
  ray:
    name: Ray Colletti
    email: ray@blackwater-environmental.example
    side: buyer
  donna:
    name: Donna Marsh
    email: donna@blackwater-environmental.example
    side: buyer
  ivy:
    name: Ivy Chen
    email: ivy@vendor.example
    side: seller
events:
- id: e1
  kind: meeting
  at: 2026-03-09
  subject: Truck cameras
  passages:
  - by: ray
    text: You're gonna hear backup alarms the whole time, there's nothing I can do.
  - by: ivy
    text: That's fine. How many trucks go out in the morning?
  - by: ray
    text: Sixty-two. Rear loaders mostly, some roll-offs. The paper and cardboard process over at the other yard, that's a separate outfit, that's my brother-in-law.
  - by: ivy
    text: And why cameras, why now?
  - by: ray
    text: Every time somebody clips us it's our word against theirs and we pay, and now the insurance carrier's saying fix it or find another carrier.
  - by: donna
    text: Claims ran us 780 thousand last year, and the broker says if we get under 400 we keep our rate, so 400 is the goal.
  - by: ivy
    text: Here's a clip from another hauler. You get ten seconds on either side of the bump.
  - by: ray
    text: Look at that idiot. Is that at night? That's pretty clear for night.
  - by: ivy
    text: Four in the morning.
  - by: donna
    text: Does it record sound? The guys sing.
  - by: ivy
    text: Sound is off unless you turn it on.
  - by: ray
    text: Leave it off, I've heard 'em. I'll sign for this, it's no big deal.
- id: e2
  kind: email
  at: 2026-03-17
  subject: Install questions
  passages:
  - by: donna
    text: Ivy, how long does each truck take, and can it be done on a Sunday? We have one bay with a door that closes. The mechanics want to know if you drill the dash or use adhesive, because the last radio people left holes in everything and we still hear about it.
  - by: ivy
    text: About forty minutes each, Sundays are fine, and it's all adhesive.
- id: e3
  kind: email
  at: 2026-04-01
  subject: Change of ownership
  passages:
  - by: ray
    text: Ivy, you may have seen in the paper that we sold to Continental. I can't approve a box of pencils anymore, and their regional president, who has the say now, turned your deal down flat. They run RoadEye in all their other yards and that's what they want here. I'm staying on for two years and then I'm buying a boat.
- id: e4
  kind: slack
  at: 2026-04-01
  subject: Team channel
  passages:
  - by: ivy
    text: Well, my garbage truck deal just got acquired. Does anybody know someone at the parent company? I'm releasing the installers I had pencilled in for the Sundays in May, so grab them if you need them. The two demo units are still on site.
- id: e5
  kind: email
  at: 2026-04-06
  subject: Demo units
  passages:
  - by: donna
    text: Your two cameras are boxed up at the front window, and anyone can pick them up between six and three. I put the cables in a sandwich bag. Our email addresses are changing at some point, but no one's told us to what, so keep using this one until it bounces.
  - by: ivy
    text: Thanks, Donna. I'll come by myself on Thursday at around ten, since I have another stop nearby. Tell Ray that I expect a picture of the boat when the time comes.
labels:
  meddpicc_metrics:
    signal: green
    evidence:
    - event: e1
      quote: Claims ran us 780 thousand last year, and the broker says if we get under 400 we keep our rate, so 400 is the goal.
  meddpicc_economic_buyer:
    signal: red
    evidence:
    - event: e3
      quote: I can't approve a box of pencils anymore, and their regional president, who has the say now, turned your deal down flat.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: green
    evidence:
    - event: e1
      quote: Every time somebody clips us it's our word against theirs and we pay, and now the insurance carrier's saying fix it or find another carrier.
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e3
      quote: They run RoadEye in all their other yards and that's what they want here.
