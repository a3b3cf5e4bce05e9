# Invented deal. Model-written and model-labelled.
name: "Two Herons Brewing, keg leasing"
industry: "Craft brewing"
people:
  mo: {name: Mo Gallagher, email: mo@twoherons.example, side: buyer}
  june: {name: June Park, email: june@twoherons.example, side: buyer}
  dev: {name: Dev Anand, email: dev@kegcircle.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-04-20
    subject: "Nice meeting you at the festival"
    passages:
      - {by: dev, text: "Mo, thanks for the pour on Saturday, and congratulations on the medal. Supreme Champion for a mild is quite something. You mentioned that you were desperately short of kegs, so I wondered if I could drop by. Breweries of your size typically free up $40,000 in cash by leasing."}
      - {by: mo, text: "yeah we're dying here, had to turn down two bars last week for lack of steel. come thursday, we're canning so wear earplugs. the dog is friendly, the cat is not"}
  - id: e2
    kind: meeting
    at: 2026-04-23
    subject: "At the brewery"
    passages:
      - {by: mo, text: "Watch the hose. Watch the, yep, that one. You want anything? It's ten thirty, so, a small one?"}
      - {by: dev, text: "I'm driving, but thanks. What's in the big tank?"}
      - {by: mo, text: "Kolsch. It's a slow process, it just sits there being cold for a month, I kind of envy it. That one's a sour, don't touch the valve."}
      - {by: dev, text: "So ours are standard half barrels and sixtels, same coupler you use now. We drop them clean on a pallet."}
      - {by: mo, text: "Can we put our sticker on?"}
      - {by: dev, text: "A collar or a wrap, just no paint."}
      - {by: mo, text: "Okay, 'cause June spent like a year on that heron. It's got individual feathers."}
      - {by: dev, text: "It's a great heron. And you're the founder and CEO, so I'm talking to the right guy?"}
      - {by: mo, text: "I mean it says that on the card. June's dad put up the money for this place and I'm pretty sure anything with a monthly payment has to get past him, but we've never actually tested it."}
      - {by: dev, text: "Would he want to see a payback inside a year, do you think?"}
      - {by: mo, text: "Couldn't tell you, he mostly talks about his boat. Hang on. Tyler! Lids! Sorry. It runs out of lids and just keeps going, it's like a horror movie."}
      - {by: dev, text: "How fast does that thing go?"}
      - {by: mo, text: "Thirty-five cans a minute when it's in a good mood. We got it off a kombucha place that went under, so for the first month everything kind of tasted like, you know. Health. You want to see the barrel room? It's a shipping container. We call it the barrel room."}
      - {by: dev, text: "Maybe on the way out. Is that the cat?"}
      - {by: mo, text: "That's the Chief Financial Officer, yeah. Don't make eye contact."}
      - {by: dev, text: "Anyone else been by?"}
      - {by: mo, text: "Somebody from Barrelback left a price sheet, and I might call them, might not, I haven't read it. I think it's under that table leg, actually."}
  - id: e3
    kind: note
    at: 2026-04-23
    subject: "Visit"
    passages:
      - {by: dev, text: "Loading door is only eight feet, so the small truck. No dock, but they have a forklift. Bought a four-pack for the office and a hat. Mo answers texts faster than email, and never before nine."}
  - id: e4
    kind: email
    at: 2026-05-06
    subject: "Re: Quote for 300 kegs"
    passages:
      - {by: june, text: "Hi Dev, I do the books and the labels here, and Mo forwarded your quote. Slightly embarrassing update. Our distributor found 260 of our kegs behind a wall of seltzer in their warehouse, so the shortage Mo told you about doesn't exist anymore. We have more than we can fill and honestly nothing is hurting. I did have a question out of curiosity: who prints your collars? The paper is much nicer than ours and doesn't go soggy. Also you're welcome at our anniversary party on the 30th, there will be a taco truck."}
      - {by: dev, text: "Ha, glad they turned up. The collars are from a shop in Duluth, and I'll dig out the name. I wouldn't miss the tacos."}
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: yellow
    evidence:
      - {event: e2, quote: "June's dad put up the money for this place and I'm pretty sure anything with a monthly payment has to get past him, but we've never actually tested it."}
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: red
    evidence:
      - {event: e4, quote: "Our distributor found 260 of our kegs behind a wall of seltzer in their warehouse, so the shortage Mo told you about doesn't exist anymore."}
      - {event: e4, quote: "We have more than we can fill and honestly nothing is hurting."}
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
      - {event: e2, quote: "Somebody from Barrelback left a price sheet, and I might call them, might not, I haven't read it."}
