# Invented deal. Model-written and model-labelled.
name: Hoteles Casa Almendro, guest messaging
industry: Hospitality
people:
  pilar:
    name: Pilar Ortega
    email: pilar@casaalmendro.example
    side: buyer
  xavi:
    name: Xavi Roca
    email: xavi@casaalmendro.example
    side: buyer
  grace:
    name: Grace Dunn
    email: grace@lobbyline.example
    side: seller
events:
- id: e1
  kind: email
  at: 2026-02-02
  subject: Information
  passages:
  - by: xavi
    text: 'Hello Grace,


      I saw your product at a hotel in Lisbon where I stayed for a wedding, and I was curious. We are five small
      hotels on the coast and one in the mountains. Could you show it to me and a colleague? Mornings are better.
      Excuse my English.


      Xavi Roca

      Front Office, Sitges


      Winner, Readers'' Choice for best breakfast. Book direct and save 10%.'
- id: e2
  kind: meeting
  at: 2026-02-09
  subject: First look
  passages:
  - by: grace
    text: So the guest gets a message the day before, and they can just answer it like they'd text a friend.
  - by: pilar
    text: In which languages?
  - by: grace
    text: Thirty or so. Your staff write in Spanish and it's translated both ways.
  - by: xavi
    text: Catalan?
  - by: grace
    text: Catalan too. I guess your front desk is drowning in phone calls, and that's hurting your reviews?
  - by: pilar
    text: No, honestly, we have no problem there, the desk copes very well and the guests like to ring. We are only
      looking to see what exists.
  - by: grace
    text: Sure. Hotels like yours add about twelve euros a stay in upgrades.
  - by: pilar
    text: Mm. What is that green dot?
  - by: grace
    text: That means the guest has read it.
  - by: xavi
    text: Can it send a map? The mountain hotel, everybody gets lost, the satnav takes them to a farm. The farmer
      is used to it now, he sells them cheese.
  - by: grace
    text: Maps, photos, PDFs, anything.
  - by: pilar
    text: And at night, who answers?
  - by: grace
    text: You can set an automatic reply, or route it to whoever's on duty.
  - by: xavi
    text: If one day we were a big chain with a call centre, I suppose we would make a tender and compare everybody,
      but, well, we are six hotels.
  - by: grace
    text: Six lovely hotels, I looked at the pictures. Is that pool on the roof?
  - by: pilar
    text: It is, but the photographer was very generous with the lens.
  - by: grace
    text: Shall I set up a test number so you can play?
  - by: xavi
    text: Yes, why not.
- id: e3
  kind: note
  at: 2026-02-09
  subject: Almendro
  passages:
  - by: grace
    text: Pilar's title is Director General, so I would guess she is the budget holder, but the subject never came
      up. Xavi laughed at my jokes. Test number created with Spanish and Catalan switched on. They close two of
      the hotels until Easter for painting. Remember that their lunch runs until four.
- id: e4
  kind: email
  at: 2026-02-12
  subject: Test number
  passages:
  - by: xavi
    text: 'Grace, the number has arrived and my first message also. A small question: can I put the photo of the
      hotel in place of the grey circle? I tried with one from our website but it says that the file is too heavy.
      Tomorrow I work the night, so I will have time to press all the buttons.'
- id: e5
  kind: email
  at: 2026-02-23
  subject: 'Re: How is the test going?'
  passages:
  - by: xavi
    text: 'Hello Grace,


      I sent some messages to myself and the translation is good, although it turned the name of our restaurant
      into The Drunk Prawn, which is correct but we do not usually say it. I have been off with a pain in my back
      from moving the terrace furniture. Pilar says that we will stay with the telephone and the notebook as always,
      she sees no reason to change. You can close the test number when you like.


      If you come to Sitges for holidays, write to me and I will find you a room away from the street. Avoid the
      week of carnival unless you do not need to sleep.


      Un saludo,

      Xavi'
- id: e6
  kind: email
  at: 2026-02-24
  subject: 'Re: Re: How is the test going?'
  passages:
  - by: grace
    text: Thanks Xavi, and I hope your back mends soon. There is a list of words never to translate, under Settings,
      and I have added the restaurant in case you look again. The number will switch itself off on Friday.
labels:
  meddpicc_metrics: null
  meddpicc_economic_buyer: null
  meddpicc_decision_criteria: null
  meddpicc_decision_process: null
  meddpicc_paper_process: null
  meddpicc_identify_pain:
    signal: red
    evidence:
    - event: e2
      quote: No, honestly, we have no problem there, the desk copes very well and the guests like to ring.
  meddpicc_champion: null
  meddpicc_competition:
    signal: red
    evidence:
    - event: e5
      quote: Pilar says that we will stay with the telephone and the notebook as always, she sees no reason to change.
