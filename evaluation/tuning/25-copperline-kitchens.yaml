# Invented deal. Model-written and model-labelled.
name: Copperline Kitchens, food safety logs
industry: Restaurants
people:
  andre:
    name: Andre Boudreaux
    email: andre@copperlinekitchens.example
    side: buyer
  kim:
    name: Kim Sato
    email: kim@copperlinekitchens.example
    side: buyer
  lacey:
    name: Lacey Ford
    email: lacey@tempnote.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-06-08
  subject: 'Re: Checking in'
  passages:
  - by: kim
    text: 'Hi Lacey,


      Andre forwarded me your note. We can give you half an hour on the 16th, between lunch and dinner service,
      at the Magazine Street location. Come through the kitchen door and watch the step. I am copying our general
      inbox so that it gets on the calendar.


      Kim Sato

      Executive Vice President, Brand and Culture'
- id: e2
  kind: meeting
  at: 2026-06-16
  subject: In the kitchen
  passages:
  - by: andre
    text: Behind you, hot. Okay. Stand by the flour, you're safe there.
  - by: lacey
    text: Thanks. So this probe talks to the tablet, you stick it in and the reading's logged.
  - by: andre
    text: How long's it take to settle?
  - by: lacey
    text: Three seconds. I bet the paper logs are a nightmare, and you're failing inspections over them?
  - by: andre
    text: Let me try it on the gumbo. One seventy-one. Huh. Does it go in the dishwasher?
  - by: lacey
    text: The tip does, the handle doesn't.
  - by: andre
    text: It'll end up in the dishwasher.
  - by: kim
    text: What colors does the case come in?
  - by: lacey
    text: Blue or yellow. Most chains save ten hours a week per store, so for you that'd be about ninety thousand
      a year.
  - by: kim
    text: We do everything in copper, is why I ask.
  - by: lacey
    text: I could ask about a sticker. And Kim, I assume you'd sign, being the EVP?
  - by: kim
    text: Oh, hang on, that's the photographer, I have to let him in. We're shooting the fall menu.
  - by: andre
    text: She's got him doing the pain perdu. You ever had it? It's French toast but we charge more.
  - by: lacey
    text: I haven't. So, the tablet also does checklists, opening and closing.
  - by: andre
    text: In Spanish and Vietnamese?
  - by: lacey
    text: Both. With pictures.
  - by: andre
    text: Okay. Somebody get that timer. My sous chef's off at an oyster shucking competition, he's defending champion,
      so I'm doing two jobs today.
  - by: lacey
    text: I'll get out of your way. Can I leave the probe?
  - by: andre
    text: Put it on the shelf, over the, yeah. Take a biscuit with you.
- id: e3
  kind: note
  at: 2026-06-16
  subject: Copperline
  passages:
  - by: lacey
    text: Great energy, I feel this one will close by August. Nothing was said about money, timing or other products
      because we ran out of time. Eleven locations, all with walk-ins. Ask marketing whether a copper sticker is
      possible. Best biscuit of my life.
- id: e4
  kind: email
  at: 2026-06-22
  subject: Beeping
  passages:
  - by: andre
    text: Lacey, the probe beeps every so often from up on the shelf and the dishwasher thinks it's the smoke alarm.
      Is there a button for that? I held down the round one and now it's in Celsius. No hurry. We're closed Monday
      to get the hoods cleaned, and after that I'm at the Uptown store till Thursday.
- id: e5
  kind: email
  at: 2026-06-30
  subject: Your thermometer
  passages:
  - by: kim
    text: 'Hi Lacey,


      I am sorry to report that the handle went through the dishwasher. It has been in a tub of rice since Saturday
      and now shows the letter E. Let us know whether you would like it mailed back or whether we should recycle
      it.


      You are in the background of one of the menu photos, next to the flour. Would you sign the attached release
      so that we can use it? Our lawyer insists on one for everybody.


      Kim


      Now booking holiday parties. Ask about our budget-friendly lunch packages.'
- id: e6
  kind: email
  at: 2026-07-01
  subject: 'Re: Your thermometer'
  passages:
  - by: lacey
    text: Hi Kim, no harm done, and please recycle it. The release is signed and attached, and I am honored to appear
      beside the flour. I will be back in town in the last week of July and can bring another probe, with a large
      label on the handle. Please congratulate the sous chef if he won.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition: null
