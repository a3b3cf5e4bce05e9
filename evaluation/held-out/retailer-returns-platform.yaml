# Invented deal. Model-written and model-labelled.
name: "Maple & Thread, returns platform"
industry: "Apparel retail"
people:
  carys: {name: Carys Bowen, email: carys@mapleandthread.example, side: buyer}
  leo: {name: Leo Santangelo, email: leo@mapleandthread.example, side: buyer}
  noor: {name: Noor Siddiqui, email: noor@sendback.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-08-24
    subject: "Sandbox store"
    passages:
      - {by: noor, text: "Hi Carys, your sandbox is live with about two hundred of your products loaded. The cardigans imported as \"Unknown Object\", which we're looking into. Use any order number starting with 9 to try a return. I've copied Leo as you asked."}
      - {by: carys, text: "Thanks! Unknown Object is honestly a fair description of that cardigan. We're shooting the holiday catalog all week, so I'm covered in fake snow and slow to reply."}
  - id: e2
    kind: meeting
    at: 2026-09-02
    subject: "Working session"
    passages:
      - {by: noor, text: "So the shopper picks a reason, and if it's size, we offer the next size before we offer the refund."}
      - {by: carys, text: "Can we change the wording? We don't say oops. It's like a whole brand thing, there's a document."}
      - {by: noor, text: "Every string. Do you have a goal in mind for exchanges?"}
      - {by: carys, text: "Ballpark, we'd love to get from like one in ten returns being an exchange to maybe one in four, but finance hasn't looked at that and I kind of made it up in the shower."}
      - {by: leo, text: "Is the label a PDF or a QR thing? My mother doesn't own a printer, she's my test for everything."}
      - {by: noor, text: "Either. She can just show her phone at the counter."}
      - {by: leo, text: "She'd show them the back of it, but okay."}
      - {by: noor, text: "What does the road from here look like?"}
      - {by: leo, text: "We do reference calls the week of the fourteenth, Carys and I fill in the scorecard on the twenty-first, and the exec team picks on the twenty-eighth. That date's locked, because the site freezes in October. It's between you and re-upping with Boomerang Post, and right now I'd call it a coin flip."}
      - {by: noor, text: "Appreciate the candor. Carys, can I count on you to be our champion in that room?"}
      - {by: carys, text: "Oh, um, can we come back to that? My laptop's on three percent. Leo, do you have the, no, the other kind. The flat one."}
      - {by: leo, text: "That's for my razor."}
  - id: e3
    kind: slack
    at: 2026-09-03
    subject: "Maple & Thread"
    passages:
      - {by: noor, text: "Cardigan bug was an ampersand in the category name, fix goes out tonight. They also want the button in a color called Oat. I have asked for a hex code and received a photo of a sweater."}
  - id: e4
    kind: email
    at: 2026-09-09
    subject: "Your question"
    passages:
      - {by: carys, text: "Noor, I dodged you the other day and that wasn't fair. I'm not going to advocate for you, or for anyone, because I backed the last tool we bought and it cost me a lot here. You should assume no one on our side is making your case. The hex code is D8CBB3. The fixed cardigans look great."}
  - id: e5
    kind: email
    at: 2026-09-11
    subject: "Terms"
    passages:
      - {by: leo, text: "Noor, I sent your order form to counsel early to save time. She has refused the three-year auto-renewal and the right to reuse shopper data, and has stopped her review until both come out. As written, we can't sign it. Separately, the second reference's phone number has a digit missing. Have a good weekend.\n\nLeo Santangelo, Ecommerce Operations\nFall is here! Take 20% off outerwear through Sunday."}
  - id: e6
    kind: note
    at: 2026-09-14
    subject: "Loose ends"
    passages:
      - {by: noor, text: "Sent Leo the right number, it ends in 07. Oat is now in the sandbox theme, though white text on it is hard to read, so I switched the button label to charcoal. Their warehouse is in Reno, not Portland as our records say. Need to fix that, and the spelling of Santangelo. Carys is out on the 18th for her sister's wedding."}
labels:
  meddpicc_metrics:
    signal: yellow
    evidence:
      - {event: e2, quote: "Ballpark, we'd love to get from like one in ten returns being an exchange to maybe one in four, but finance hasn't looked at that and I kind of made it up in the shower."}
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process:
    signal: green
    evidence:
      - {event: e2, quote: "We do reference calls the week of the fourteenth, Carys and I fill in the scorecard on the twenty-first, and the exec team picks on the twenty-eighth."}
      - {event: e2, quote: "That date's locked, because the site freezes in October."}
  meddpicc_paper_process:
    signal: red
    evidence:
      - {event: e5, quote: "She has refused the three-year auto-renewal and the right to reuse shopper data, and has stopped her review until both come out."}
      - {event: e5, quote: "As written, we can't sign it."}
  meddpicc_identify_pain: null
  meddpicc_champion:
    signal: red
    evidence:
      - {event: e4, quote: "I'm not going to advocate for you, or for anyone, because I backed the last tool we bought and it cost me a lot here."}
      - {event: e4, quote: "You should assume no one on our side is making your case."}
  meddpicc_competition:
    signal: yellow
    evidence:
      - {event: e2, quote: "It's between you and re-upping with Boomerang Post, and right now I'd call it a coin flip."}
