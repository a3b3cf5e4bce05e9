# Invented deal. Model-written and model-labelled.
name: Copperline Restaurants
industry: Restaurants
people:
  tony:
    name: Tony Marchetti
    email: tony@copperline-restaurants.example
    side: buyer
  keisha:
    name: Keisha Ward
    email: keisha@copperline-restaurants.example
    side: buyer
  brian:
    name: Brian Yates
    email: brian@vendor.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-08-10
  subject: Inventory app
  passages:
  - by: keisha
    text: Brian, we can do Tuesday at 2:30, between lunch and dinner. Come to the Elm Street location and ask for me at the host stand. Tony may or may not sit down. We're nine restaurants and a commissary kitchen. Please don't bring cookies, the pastry chef takes it personally.
- id: e2
  kind: meeting
  at: 2026-08-18
  subject: Back booth
  passages:
  - by: brian
    text: So you walk the cooler with your phone and count in the order that things sit on the shelf.
  - by: keisha
    text: Can it do half cases? Like if there's half a case of limes?
  - by: brian
    text: Halves, pounds, eaches, whatever you like.
  - by: tony
    text: Who's this? Oh, the app. Keep going, I'm listening. Hey, that's table six's, don't let it sit.
  - by: brian
    text: Most groups find that they're throwing away four points of food cost. That must be hurting you too.
  - by: tony
    text: It's not, my food cost's the best it's been in twenty years, I got no problem for you to solve.
  - by: keisha
    text: Does it read the invoices from the fish guy? He writes them by hand.
  - by: brian
    text: It has a good try, and a person checks whatever it can't read.
  - by: tony
    text: Nobody can read the fish guy. You eat yet? Somebody get him the meatballs.
  - by: brian
    text: Thank you. Tony, would a purchase like this be your decision?
  - by: tony
    text: Every dollar that goes out of here, I okay it, and on this I haven't made up my mind. That's my produce truck, excuse me.
- id: e3
  kind: note
  at: 2026-08-18
  subject: Visit
  passages:
  - by: brian
    text: Meatballs were outstanding. I put their savings at 180,000 dollars on the slide, using the industry average. Keisha was friendly and took notes. They came second in a citywide pizza competition and are still sore about it, so do not mention the place across the river.
- id: e4
  kind: email
  at: 2026-08-27
  subject: 'Re: Trial'
  passages:
  - by: brian
    text: Keisha, I can switch on a free month for one location whenever you like. Would you be up for leading the charge on this with Tony?
  - by: keisha
    text: I'm going to pass on that, I pick my battles with him and this isn't one I'm taking on. You did leave your sample scale here, and the bar has been using it for coffee beans. We're closed on Labor Day for the staff picnic, but any other afternoon is fine for picking it up.
- id: e5
  kind: email
  at: 2026-09-03
  subject: Scale
  passages:
  - by: brian
    text: The bar can keep it, I have a trunk full of them. It takes two of the flat batteries, and the tare button sticks if it gets syrup on it. I've booked a table for my parents' anniversary on the 19th, under my own name, and I'm not expecting any favors.
  - by: keisha
    text: I moved you to the good booth anyway. Any allergies?
  - by: brian
    text: My mother can't have walnuts, and my father claims to be allergic to kale but isn't. Thank you, that's very kind.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
    - event: e2
      quote: Every dollar that goes out of here, I okay it, and on this I haven't made up my mind.
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: red
    evidence:
    - event: e2
      quote: It's not, my food cost's the best it's been in twenty years, I got no problem for you to solve.
  meddpicc_champion:
    signal: red
    evidence:
    - event: e4
      quote: I'm going to pass on that, I pick my battles with him and this isn't one I'm taking on.
  meddpicc_competition: null
