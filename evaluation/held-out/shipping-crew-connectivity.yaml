# Invented deal. Model-written and model-labelled.
name: "Nordhav Tankers, crew internet"
industry: "Maritime shipping"
people:
  sigrid: {name: Sigrid Aune, email: sigrid.aune@nordhav.example, side: buyer}
  manny: {name: Manuel Dizon, email: manuel.dizon@nordhav.example, side: buyer}
  alex: {name: Alex Moreau, email: alex@deepsignal.example, side: seller}
events:
  - id: e1
    kind: meeting
    at: 2026-05-12
    subject: "Crewing department"
    passages:
      - {by: alex, text: "Where are you today, Manny?"}
      - {by: manny, text: "Manila, it's nine at night, so if you hear karaoke that's the neighbour, not me. He only knows one song."}
      - {by: alex, text: "Noted. Sigrid said you'd be the one to explain the background."}
      - {by: manny, text: "Yes, so. The first thing a good second engineer asks me now is can he video call his kids, and I say no, and he signs with someone else. We had a ship sit in Fujairah because I could not find officers for her."}
      - {by: sigrid, text: "The antenna, how heavy is it? The captain on the Freya will ask, he asks this about everything."}
      - {by: alex, text: "Seven kilos. It bolts to the rail on the monkey island, two people, one afternoon."}
      - {by: sigrid, text: "Monkey island, you have been reading."}
      - {by: alex, text: "I have a glossary taped to my monitor. I said boat once to a superintendent and he, well, he hasn't called back."}
      - {by: manny, text: "Is there a login for each person, or one password on the wall of the mess?"}
      - {by: alex, text: "Each person, and it follows them from ship to ship. There's a little page that shows how much they've used, and the master can pause it for drills."}
      - {by: manny, text: "The cook will use it all. He watches other cooks."}
      - {by: alex, text: "There's a daily cap."}
      - {by: sigrid, text: "And it doesn't mind ice?"}
      - {by: alex, text: "It heats itself. The gulls love it."}
      - {by: sigrid, text: "What will settle it for us is coverage all the way round the Cape, and that crew traffic is physically separate from the bridge network. If you can't show the separation, the rest is of no interest."}
      - {by: alex, text: "We can, I'll send the diagram. Suppose I could get you ten percent off, would you sign this month?"}
      - {by: sigrid, text: "Suppose I had a pony. Send the diagram."}
      - {by: manny, text: "Sorry, he has started the song. I will mute."}
  - id: e2
    kind: email
    at: 2026-05-15
    subject: "Diagram and dimensions"
    passages:
      - {by: alex, text: "Sigrid, Manny, the network diagram and bracket drawings are attached. The cable run can be up to fifty metres. I've also included the white paper on rain fade, which is duller than it sounds. Enjoy the seventeenth of May, and I hope the weather holds for the parade."}
      - {by: sigrid, text: "Thank you. It rained, as is traditional. The drawing opens upside down on my machine, but I have managed.\n\nSigrid Aune, Fleet IT\nAll fixtures are subject to contract and owners' board approval. Nordhav accepts no liability for viruses."}
  - id: e3
    kind: note
    at: 2026-05-26
    subject: "Phone call with Sigrid"
    passages:
      - {by: alex, text: "Ten minutes, she was on the ferry. She thinks there will be a trial on one vessel and then some kind of management review, perhaps after the summer, but has no dates. She expects their insurer's cyber questionnaire to come before any contract, though she has not seen it and is unsure what else purchasing will want. She is at her cabin for all of July. Asked me to stop sending calendar invites in French."}
  - id: e4
    kind: email
    at: 2026-06-03
    subject: "From the officers' conference"
    passages:
      - {by: manny, text: "Hi Alex, greetings from Cebu. I gave up my own speaking slot to present your system to the fleet directors, and told them this is the one we should have. The technical director is the doubter, so I am having breakfast with him tomorrow and will tell you exactly what he says. Do you have the brochure in a smaller file? The hotel wifi is, ironically, very bad. I am bringing dried mango for the Bergen office and can put some aside for you."}
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria:
    signal: green
    evidence:
      - {event: e1, quote: "What will settle it for us is coverage all the way round the Cape, and that crew traffic is physically separate from the bridge network."}
      - {event: e1, quote: "If you can't show the separation, the rest is of no interest."}
  meddpicc_decision_process:
    signal: yellow
    evidence:
      - {event: e3, quote: "She thinks there will be a trial on one vessel and then some kind of management review, perhaps after the summer, but has no dates."}
  meddpicc_paper_process:
    signal: yellow
    evidence:
      - {event: e3, quote: "She expects their insurer's cyber questionnaire to come before any contract, though she has not seen it and is unsure what else purchasing will want."}
  meddpicc_identify_pain:
    signal: green
    evidence:
      - {event: e1, quote: "The first thing a good second engineer asks me now is can he video call his kids, and I say no, and he signs with someone else."}
      - {event: e1, quote: "We had a ship sit in Fujairah because I could not find officers for her."}
  meddpicc_champion:
    signal: green
    evidence:
      - {event: e4, quote: "I gave up my own speaking slot to present your system to the fleet directors, and told them this is the one we should have."}
      - {event: e4, quote: "The technical director is the doubter, so I am having breakfast with him tomorrow and will tell you exactly what he says."}
  meddpicc_competition: null
