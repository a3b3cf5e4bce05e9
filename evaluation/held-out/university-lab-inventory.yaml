# Invented deal. Model-written and model-labelled.
name: "University of Strathmere, chemical inventory"
industry: "Higher education"
people:
  fiona: {name: Fiona Geddes, email: f.geddes@strathmere.example, side: buyer}
  imran: {name: Imran Qureshi, email: i.qureshi@strathmere.example, side: buyer}
  beth: {name: Beth Calloway, email: beth@reagently.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-10-05
    subject: "Barcode labels"
    passages:
      - {by: imran, text: "Hello Beth, the test labels came. One has spent the week in acetone and another in the minus eighty, and both still scan, to the disappointment of my students. Do they come in a size that would go round a 2 ml vial? We're on the third floor of the Black Building, which is white."}
      - {by: beth, text: "They do, and I'll pop a roll in the post. Please thank the students for their efforts. See you on the 13th."}
  - id: e2
    kind: meeting
    at: 2026-10-13
    subject: "School of Chemistry"
    passages:
      - {by: fiona, text: "Sorry, sorry, exam board ran over. We were arguing about the marking criteria for a poster. Have I missed the biscuits?"}
      - {by: imran, text: "There's a pink wafer."}
      - {by: fiona, text: "Then I have. Carry on."}
      - {by: beth, text: "I was just showing the search. You draw the structure, and it tells you which cupboard."}
      - {by: fiona, text: "Oh, that's quite fun. Do benzene. No, do something horrible."}
      - {by: beth, text: "While that runs, what would you be assessing a system on?"}
      - {by: imran, text: "We haven't really pinned it down, I suppose something about working with the campus login, and possibly the fire service reports, but the safety office may have other ideas."}
      - {by: beth, text: "And we usually see duplicate orders fall by a quarter. Would that be a number you'd put in a case?"}
      - {by: fiona, text: "I wouldn't, no. We don't track that, there's no baseline and no target, and I'm not going to invent a saving to make a form look nice."}
      - {by: imran, text: "Can it do sub-locations? So, fridge, then shelf, then the ice cream tub on the shelf."}
      - {by: beth, text: "As deep as you like. You just stick a label on the tub."}
      - {by: imran, text: "And the safety data sheets, are those, does it fetch them or do we upload?"}
      - {by: beth, text: "It fetches them by catalogue number. You can attach a paper too, if it's something you've made yourselves."}
      - {by: fiona, text: "I've a paper that's been with the reviewers for eleven months, you can attach that. Is that the fire alarm? No, it's Tuesday, it's the test. Give it a second. There."}
      - {by: beth, text: "Right, where was I."}
      - {by: beth, text: "Fair enough. Are you seeing anyone else?"}
      - {by: imran, text: "Someone in Biology mentioned ShelfChem, and I think they may have had a demo, though I couldn't swear it's for the same thing."}
      - {by: beth, text: "And timing?"}
      - {by: fiona, text: "It goes to the resources committee on the fourth of November and they'll say yes or no on the day. Oh look, it's found some. Why have we got two litres of that? Imran, whose is room 3.12?"}
      - {by: imran, text: "That's the demo data, Fiona."}
      - {by: fiona, text: "Oh, thank heavens."}
  - id: e3
    kind: note
    at: 2026-10-14
    subject: "Campus visit"
    passages:
      - {by: beth, text: "Visitor parking needs a code from reception, get it in advance next time. Left the handheld scanner with Imran, serial ending 4471. If they ever rolled out to all five schools it would be our biggest site in Scotland, but that is only me daydreaming on the train."}
  - id: e4
    kind: email
    at: 2026-10-29
    subject: "Committee"
    passages:
      - {by: fiona, text: "Dear Beth, please disregard the date I gave you. The resources committee has been dissolved in the Principal's reorganisation, and nothing has been set up in its place. There is at present no route by which this could be decided, nor any timetable for creating one. Imran says that he still has your scanner and has been using it on his lunch. He will be at a conference in Ghent until the 9th.\n\nProfessor Fiona Geddes\nDeputy Head of School and Equality Champion\nThe University of Strathmere is a registered charity."}
labels:
  meddpicc_metrics:
    signal: red
    evidence:
      - {event: e2, quote: "We don't track that, there's no baseline and no target, and I'm not going to invent a saving to make a form look nice."}
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: yellow
    evidence:
      - {event: e2, quote: "We haven't really pinned it down, I suppose something about working with the campus login, and possibly the fire service reports, but the safety office may have other ideas."}
  meddpicc_decision_process:
    signal: red
    evidence:
      - {event: e4, quote: "The resources committee has been dissolved in the Principal's reorganisation, and nothing has been set up in its place."}
      - {event: e4, quote: "There is at present no route by which this could be decided, nor any timetable for creating one."}
  meddpicc_paper_process: null
  meddpicc_identify_pain: null
  meddpicc_champion: null
  meddpicc_competition:
    signal: yellow
    evidence:
      - {event: e2, quote: "Someone in Biology mentioned ShelfChem, and I think they may have had a demo, though I couldn't swear it's for the same thing."}
