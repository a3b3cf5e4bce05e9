# Invented deal. Model-written and model-labelled.
name: "Karrabin Resources, driver fatigue system"
industry: "Mining"
people:
  bec: {name: Bec Lawson, email: bec.lawson@karrabin.example, side: buyer}
  doug: {name: Doug Maric, email: doug.maric@karrabin.example, side: buyer}
  tane: {name: Tane Walker, email: tane@alertband.example, side: seller}
events:
  - id: e1
    kind: email
    at: 2026-07-06
    subject: "Flights and induction"
    passages:
      - {by: bec, text: "Tane, you're on the Tuesday charter, 5:40 from the general aviation terminal, 10 kg soft bag only. Do the online induction first or they won't let you off the plane. It takes about an hour and the quiz is a pain in the neck. Long sleeves, and bring a fly net unless you enjoy protein."}
  - id: e2
    kind: meeting
    at: 2026-07-14
    subject: "Site office"
    passages:
      - {by: doug, text: "Shut the door, mate, the dust gets in. You find the mess all right?"}
      - {by: tane, text: "Found it twice. Thanks for making the time."}
      - {by: doug, text: "Didn't have much choice. Bec's been in my ear about you lot every morning for six weeks, she's even got the union delegate onside."}
      - {by: bec, text: "I've put my name on this one, Doug, and I'm not letting it go."}
      - {by: tane, text: "What started it?"}
      - {by: doug, text: "Bloke nodded off at four in the morning in a loaded truck and put it through the windrow, and it's dumb luck I wasn't ringing his wife. Regulator's given us a notice and they'll park the night shift if it happens again. So. That's, yeah. That's that."}
      - {by: tane, text: "I'm glad he's okay. This is the band, it just clips inside the hard hat, here."}
      - {by: doug, text: "Lighter than I thought. What's it do when you sweat on it?"}
      - {by: tane, text: "Nothing, you can hose it. Charges on a rack in the crib room."}
      - {by: bec, text: "Does it come in a bigger size? We've got a fitter called Melon."}
      - {by: doug, text: "He's not called Melon 'cause of his head, it's 'cause he's from Chinchilla."}
      - {by: bec, text: "It's a bit because of his head."}
      - {by: doug, text: "What's the buzz like? Give us a go. Oh, strewth. Yeah, no, you'd notice that. Is that the top setting?"}
      - {by: tane, text: "That's the middle one. There's a beep as well but you can, um, most sites turn the beep off, it sounds too much like the reversing alarm."}
      - {by: bec, text: "And if two people swap hats?"}
      - {by: tane, text: "They tap their card on the rack when they pick it up, so it follows the card. Blue light means it's paired."}
      - {by: doug, text: "Blue light. Right. And the other thing she asked, the big heads."}
      - {by: tane, text: "There's an extender. Would this need to go to Perth for the money?"}
      - {by: doug, text: "Nah. Safety capital's mine up to two million and this is well inside it, so if I say go, it goes. And I'm saying the money's there."}
      - {by: bec, text: "We've still got those in-cab camera people coming next week, remember."}
      - {by: doug, text: "Yeah, righto. What time's the blast? Two? You'll want to see that, Tane, stand behind Bec."}
  - id: e3
    kind: note
    at: 2026-07-14
    subject: "At the airstrip"
    passages:
      - {by: tane, text: "Plane is late, so typing this under a wing. Crib room has four spare power points and no shelf. Site radio is channel 12. My induction card lasts for a year."}
  - id: e4
    kind: slack
    at: 2026-07-15
    subject: "Back from site"
    passages:
      - {by: tane, text: "Home, and everything I own is now orange. Need twenty hat extenders from the storeroom if anyone knows which shelf. Also my expense app won't accept a receipt from a wet mess, any ideas?"}
  - id: e5
    kind: email
    at: 2026-07-27
    subject: "Where things are at"
    passages:
      - {by: bec, text: "Hi Tane. The camera mob came and went, the crews hated being filmed, and Doug has told them thanks but no thanks. It's just you now. I gather there's some sort of vendor onboarding and maybe a privacy review before a PO can be cut, but I haven't found out who runs it or how long it takes. I'm off swing from Thursday and camping with no reception, back on the 6th. The photo of you and the goanna is on the noticeboard."}
      - {by: tane, text: "Great news, thanks Bec. For the record, the goanna started it. The extenders went in today's freight, addressed to the main store. Enjoy the break."}
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer:
    signal: green
    evidence:
      - {event: e2, quote: "Safety capital's mine up to two million and this is well inside it, so if I say go, it goes."}
      - {event: e2, quote: "And I'm saying the money's there."}
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process:
    signal: yellow
    evidence:
      - {event: e5, quote: "I gather there's some sort of vendor onboarding and maybe a privacy review before a PO can be cut, but I haven't found out who runs it or how long it takes."}
  meddpicc_identify_pain:
    signal: green
    evidence:
      - {event: e2, quote: "Bloke nodded off at four in the morning in a loaded truck and put it through the windrow, and it's dumb luck I wasn't ringing his wife."}
      - {event: e2, quote: "Regulator's given us a notice and they'll park the night shift if it happens again."}
  meddpicc_champion:
    signal: green
    evidence:
      - {event: e2, quote: "Bec's been in my ear about you lot every morning for six weeks, she's even got the union delegate onside."}
      - {event: e2, quote: "I've put my name on this one, Doug, and I'm not letting it go."}
  meddpicc_competition:
    signal: green
    evidence:
      - {event: e5, quote: "The camera mob came and went, the crews hated being filmed, and Doug has told them thanks but no thanks."}
      - {event: e5, quote: "It's just you now."}
