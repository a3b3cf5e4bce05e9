# Invented deal. Model-written and model-labelled.
name: Tidewater Ferries
industry: Passenger transport
people:
  morag:
    name: Morag Innes
    email: morag@tidewater-ferries.example
    side: buyer
  callum:
    name: Callum Reid
    email: callum@tidewater-ferries.example
    side: buyer
  theo:
    name: Theo Blake
    email: theo@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-03-16
  subject: Ticketing
  passages:
  - by: morag
    text: Theo, Wednesday is fine, weather permitting. Take the 09:15 sailing and tell the purser you're for the office. If it's cancelled we'll do it by phone. There is no cafe at this end until Easter, so eat first. Morag
- id: e2
  kind: meeting
  at: 2026-03-18
  subject: Harbour office
  passages:
  - by: callum
    text: You're a wee bit green. Was it lumpy?
  - by: theo
    text: A bit. I'll be fine in a minute. Can I show you the booking page?
  - by: callum
    text: Aye, on you go.
  - by: theo
    text: You choose the sailing, then the vehicle, and it works out the deck space by length.
  - by: morag
    text: What about livestock trailers? And the bin lorry goes free on a Tuesday, that's historic.
  - by: theo
    text: You can set up any category you want. Would you say that the current system's costing you customers?
  - by: morag
    text: It's an island, Theo. They've not much choice.
  - by: callum
    text: What we're after is something that keeps selling when the link to the mainland drops, and that knows a resident from a tourist. Do those two and the rest is decoration.
  - by: theo
    text: It does both. The handhelds keep their own copy.
  - by: callum
    text: Are they waterproof? Properly, I mean, not just splashproof?
  - by: theo
    text: A metre for half an hour.
  - by: morag
    text: The harbour's deeper than that. You should know the crowd we're with now have offered to upgrade us for nothing, and we're weighing that up against yourselves.
  - by: theo
    text: Understood. When's my boat back?
  - by: callum
    text: Ten past two, if she goes.
- id: e3
  kind: email
  at: 2026-04-02
  subject: 'Re: Proposal'
  passages:
  - by: morag
    text: Theo, proposal received. Callum and I will visit your customer at Oban on the 21st, write our recommendation that week, and the trustees will choose at their meeting on 6 May. Page 3 has a photograph of somebody else's boat. The summer timetable is attached as you asked; note that the late sailing only runs on Fridays and on the night of the agricultural show.
- id: e4
  kind: slack
  at: 2026-04-03
  subject: Sales channel
  passages:
  - by: theo
    text: Does anyone have a photo of the right ferry? Also I've told them in the proposal that online booking will lift revenue by twelve percent, which came from the marketing deck, so if anybody knows where marketing got it I would love to hear. I need to warn Oban that they've got visitors coming, and that the visitors will probably try to drop a handheld in the sea.
- id: e5
  kind: email
  at: 2026-04-08
  subject: Oban arrangements
  passages:
  - by: theo
    text: Morag, you're expected at eleven. Ask for Sheila at the ticket hall, who will give you both a hi-vis vest and lunch. A corrected page 3 is attached, with apologies to the vessel.
  - by: morag
    text: That's the right boat. She has been painted since.
  - by: callum
    text: Tell Sheila I don't eat fish, which I know is a poor show for a man in my line of work. We'll be coming off the early boat, so if there's somewhere to leave two bags and a wet jacket that would be grand.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
    - event: e2
      quote: What we're after is something that keeps selling when the link to the mainland drops, and that knows a resident from a tourist.
    - event: e2
      quote: Do those two and the rest is decoration.
  meddpicc_decision_process:
    signal: green
    evidence:
    - event: e3
      quote: Callum and I will visit your customer at Oban on the 21st, write our recommendation that week, and the trustees will choose at their meeting on 6 May.
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
    - event: e2
      quote: You should know the crowd we're with now have offered to upgrade us for nothing, and we're weighing that up against yourselves.
